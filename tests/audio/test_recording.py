"""A sound file gives the same sound however it was written, or the limit that it passed."""

import tracemalloc

import numpy as np
import pytest
import soundfile

from tests.support.speakers import in_car, spoken
from voice_game.audio import recording
from voice_game.audio.channels import BestChannel
from voice_game.audio.samples import BLOCK
from voice_game.problem import Problem

RATE = 16_000


@pytest.fixture
def word():
    return in_car(spoken("forest"), snr_db=30).astype(np.float32)


def sides(word, fault):
    buzz = 0.4 * np.sign(np.sin(np.arange(len(word)) / 50, dtype=np.float32))
    bad = {"inverted": -word, "buzzing": buzz, "dead": 0 * word}[fault]
    return np.column_stack([bad, word])


@pytest.mark.parametrize("fault", ["inverted", "buzzing", "dead"])
def test_the_better_channel_is_heard_in_a_file_and_from_a_microphone(word, fault, tmp_path):
    soundfile.write(tmp_path / "a.wav", both := sides(word, fault), RATE, "FLOAT")
    assert np.allclose(np.abs(recording.read(tmp_path / "a.wav", RATE)), np.abs(word), atol=1e-3)
    microphone, pieces = BestChannel(), np.split(both, range(BLOCK, len(both), BLOCK))
    live = np.concatenate([microphone.pick(piece) for piece in pieces])
    assert np.allclose(np.abs(live[RATE:]), np.abs(word[RATE:]))


@pytest.mark.parametrize("form", ["no sizes", "floats at 16-bit scale"])
def test_a_wav_as_other_programs_write_it(word, form, tmp_path):
    if form == "no sizes":
        soundfile.write(path := tmp_path / "a.wav", word, RATE, "PCM_16")
        data = path.read_bytes()
        path.write_bytes(data[:4] + bytes(4) + data[8:40] + bytes(4) + data[44:])
    else:
        soundfile.write(path := tmp_path / "a.wav", word * 2**15, RATE, "FLOAT")
    assert np.allclose(recording.read(path, RATE), word, atol=1e-3)


def test_a_large_file_is_read_in_blocks(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros((10 * 192_000, 8), np.int16), 192_000)
    tracemalloc.start()
    recording.read(tmp_path / "a.wav", RATE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "a.wav").stat().st_size


@pytest.mark.parametrize(
    ("shape", "rate", "limit"),
    [((100, 9), RATE, "9 channels"), ((100, 1), 2000, "sample rate"), ((500_000, 1), 4000, "120")],
)
def test_a_refusal_names_the_limit_that_was_passed(shape, rate, limit, tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(shape), rate)
    with pytest.raises(Problem, match=limit):
        recording.read(tmp_path / "a.wav", RATE)
