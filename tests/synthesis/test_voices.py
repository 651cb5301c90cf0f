import signal
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.speakers import in_car
from voice_game.audio import samples
from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE
from voice_game.cli import equipment
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.turn import Ask
from voice_game.problem import Problem
from voice_game.registry import load_registry, senses
from voice_game.synthesis import synthesiser
from voice_game.synthesis.renderer import DiskCache, Renderer
from voice_game.synthesis.synthesiser import Sentence, Synthesiser, Synthesisers


def at_16k(audio):
    return samples.resample(audio, SPEAKING_RATE, LISTENING_RATE)


def pitch_hz(audio):
    """The median over the loud frames, by autocorrelation."""
    frames = np.lib.stride_tricks.sliding_window_view(audio, 640)[::160]
    loud = frames[frames.std(axis=1) > frames.std(axis=1).max() / 2]
    alike = np.fft.irfft(np.abs(np.fft.rfft(loud, 1280)) ** 2)
    return 16_000 / np.median(32 + alike[:, 32:230].argmax(axis=1))


@pytest.mark.parametrize("kind", ["neural", "system"])
def test_each_voice_is_intelligible_and_the_character_sounds_different(vosk, kind):
    with closing(equipment.voices(kind)) as speakers:
        host, _ = speakers.render(Sentence("I want the elephant."))
        character, _ = speakers.render(Sentence("I want the elephant.", character=True))
        slow, _ = speakers.render(Sentence("I want the elephant.", speed=0.7))
        assert speakers.current.kind == kind
    menu = vocabulary_for(["monkey", "elephant", "penguin"], load_registry())
    # The ear has learnt to pass over the host's voice, so Vosk is the judge.
    decoding = vosk.begin(senses(True).expectation(Ask("choice", None, (), menu)))
    decoding.feed(in_car(at_16k(host), snr_db=35))
    assert "elephant" in decoding.finish()[0].text
    assert abs(np.log(pitch_hz(at_16k(character)) / pitch_hz(at_16k(host)))) > 0.1
    assert len(slow) > 1.1 * len(host)


@pytest.mark.parametrize("name", ["[[h@l'oU]] Bo", "<break time='9s'/> Bo", "$(reboot) `Bo`"])
def test_markup_in_a_name_never_reaches_a_voice(name):
    assert not set(synthesiser.speakable(name)) & set("[]<>$`(")
    with closing(Synthesiser("system")) as voice:
        assert len(voice.render(Sentence(name))) < 4 * SPEAKING_RATE


def test_a_name_in_another_script_does_not_break_the_voice():
    with closing(Synthesiser("system")) as voice:
        assert len(voice.render(Sentence("Zoë and 小明, your turn.")))


@pytest.mark.parametrize("fault", ["import time; time.sleep(600)", "import os; os.abort()"])
def test_a_voice_that_hangs_or_crashes_is_replaced_by_the_other(fault, monkeypatch):
    monkeypatch.setattr(synthesiser, "RENDER_TIMEOUT_S", 3)
    broken, warnings = Synthesiser("neural"), []
    broken.command = [sys.executable, "-c", fault]
    with closing(Synthesisers([broken, Synthesiser("system")], warnings.append)) as speakers:
        assert speakers.render(Sentence("Hello."))[1] == "system"
    assert warnings == ["The neural voice failed, so the system one speaks."]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_a_voice_that_was_killed_or_frozen_is_started_again(number, monkeypatch):
    with closing(equipment.voices("neural")) as speakers:
        speakers.render(Sentence("Hello."))
        monkeypatch.setattr(synthesiser, "RENDER_TIMEOUT_S", 4)
        speakers.current.start().send_signal(number)
        assert speakers.render(Sentence("Hello again."))[1] == "neural"


def test_a_voice_that_kept_failing_is_tried_again_after_a_rest(monkeypatch):
    now, flaky = [1000.0], Synthesiser("neural")
    monkeypatch.setattr(synthesiser, "time", SimpleNamespace(monotonic=lambda: now[0]))
    flaky.command = [sys.executable, "-c", ""]
    with closing(Synthesisers([flaky, Synthesiser("system")], print)) as speakers:
        speakers.render(Sentence("One."))
        flaky.command = Synthesiser("system").command
        assert speakers.render(Sentence("Two."))[1] == "system"
        now[0] += synthesiser.FIRST_REST_S
        assert speakers.render(Sentence("Three."))[1] == "neural"


def test_a_voice_that_is_only_slow_is_kept(monkeypatch):
    monkeypatch.setattr(synthesiser, "RENDER_TIMEOUT_S", 2)
    starved = (
        "import runpy, sys, time\n"
        "for _ in range(25): time.sleep(0.2); sum(range(1_000_000))\n"
        "sys.argv[1:] = ['system']\n"
        "runpy.run_module('voice_game.synthesis.worker', run_name='__main__')"
    )
    slow = Synthesiser("neural")
    slow.command = [sys.executable, "-c", starved]
    with closing(slow):
        assert len(slow.render(Sentence("Hello."))) > 0


def test_without_espeak_the_message_names_it(tmp_path, monkeypatch):
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    (tmp_path / "espeak-ng-data").mkdir()
    renderer = Renderer(Synthesisers([Synthesiser("system")], print), DiskCache(tmp_path))
    with closing(renderer), pytest.raises(Problem, match="apt install espeak-ng"):
        renderer.get(Sentence("Hello."), wait=True)


def test_a_cached_sentence_needs_no_voice(tmp_path):
    with closing(
        Renderer(Synthesisers([Synthesiser("system")], print), DiskCache(tmp_path))
    ) as renderer:
        first = renderer.get(Sentence("Hello."), wait=True)
    mute = Synthesiser("system")
    mute.close()
    with closing(Renderer(Synthesisers([mute], print), DiskCache(tmp_path))) as renderer:
        assert np.allclose(renderer.get(Sentence("Hello.")), first, atol=1e-4)


def test_the_cache_is_bounded_and_ignores_a_damaged_entry(tmp_path):
    cache = DiskCache(tmp_path / "cache", limit=10_000)
    for key in range(30):
        cache.put(str(key), samples.silence(1000))
    files = list((tmp_path / "cache").iterdir())
    assert 0 < sum(file.stat().st_size for file in files) <= 10_000
    for file in files:
        file.write_bytes(file.read_bytes()[:-2])
    assert [cache.get(str(key)) for key in range(30)] == [None] * 30
