import random

import numpy as np
import pytest
import soundfile

from voice_game.audio import effects, recording, samples, sound_card
from voice_game.audio.playlist import Clip, Playlist
from voice_game.problem import Problem
from voice_game.synthesis.synthesiser import SPEECH_RMS


def clip(value, length, hold=None, tag=""):
    return Clip(np.full(length, value, np.float32), length if hold is None else hold, tag)


@pytest.mark.parametrize("block", [1, 3, 12])
def test_clips_follow_overlap_and_pause_whatever_the_block_size(block):
    playlist = Playlist(100)
    for each in (clip(1, 4, hold=2), clip(2, 3, hold=5), clip(4, 2)):
        playlist.add(each)
    played = np.concatenate([playlist.pull(block) for _ in range(12 // block)])
    assert played.tolist() == [1, 1, 3, 3, 2, 0, 0, 4, 4, 0, 0, 0]
    assert not playlist.busy


def test_a_cut_fades_out_and_spares_other_clips():
    playlist = Playlist(300)
    for each in (
        clip(1, 100, tag="question"),
        clip(1, 100, tag="question"),
        clip(2, 2, tag="news"),
    ):
        playlist.add(each)
    playlist.pull(5)
    playlist.cut(lambda tag: tag == "question")
    assert playlist.pull(6).tolist() == [1, 0.5, 0, 2, 2, 0]


def test_the_win_is_the_longest_and_loudest_sound_and_matches_the_voice():
    win = effects.sound(effects.WIN)
    others = [effects.sound(name) for name in effects.NAMES if name != effects.WIN]
    assert len(win) > 3 * samples.SPEAKING_RATE > max(map(len, others))
    assert SPEECH_RMS <= samples.power(win) ** 0.5 < 1.5 * SPEECH_RMS
    assert np.abs(win).max() <= 0.86


@pytest.mark.parametrize("name", [name for name in effects.NAMES if name != effects.WIN])
def test_sounds_are_short_gentle_and_quieter_than_the_voice(name):
    sound = effects.sound(name)
    assert len(sound) < (2.5 if name == "lullaby" else 1) * samples.SPEAKING_RATE
    assert 0.01 < samples.power(sound) ** 0.5 < SPEECH_RMS / 2
    assert np.abs(sound).max() <= 0.301


@pytest.mark.parametrize(("speed", "wrong"), [(1, False), (48 / 44.1, True), (0.5, True)])
def test_a_stream_that_changes_rate_or_stalls_is_noticed(speed, wrong, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(sound_card, "monotonic", lambda: now[0])
    pace = sound_card.Pace()
    for _ in range(1000):
        now[0] += 0.02
        pace.tick(0.02 * speed)
    assert pace.wrong is wrong
    now[0] += sound_card.STALL_S + 0.1
    assert pace.wrong


@pytest.mark.parametrize("rate", [16_000, 22_050, 44_100, 48_000])
def test_each_block_from_a_device_can_be_listened_to_at_once(rate):
    stream = sound_card.Resampled(rate)
    for _ in range(200):
        stream.add(np.ones(round(rate * samples.BLOCK_S), np.float32))
        assert len(stream.waiting) >= samples.BLOCK
        block = stream.take(samples.BLOCK)
    assert block == pytest.approx(1, abs=0.01)


def test_a_damaged_sound_file_is_read_or_refused_clearly(tmp_path):
    path, chance = tmp_path / "answer.wav", random.Random(0)
    soundfile.write(path, np.sin(np.arange(800) / 5), 8000)
    whole, refused = path.read_bytes(), 0
    for trial in range(400):
        data = bytearray(whole[:trial] if trial < 60 else whole)
        for _ in range(3 if trial >= 60 else 0):
            data[chance.randrange(60)] = chance.randrange(256)
        path.write_bytes(data)
        try:
            assert np.isfinite(recording.read(path, 16_000)).all()
        except Problem as problem:
            refused += "Give a WAV file" in str(problem)
    assert 50 < refused < 400


def test_an_overlong_file_is_refused(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros(8000 * (recording.MAX_FILE_S + 1)), 8000)
    with pytest.raises(Problem, match="too long"):
        recording.read(tmp_path / "long.wav", 16_000)
