"""Poor microphones, and sounds that are not for the host."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.cabin import CONDITIONS, staged
from tests.support.scenes import SCENES
from tests.support.speakers import in_car, spoken
from voice_game.audio.samples import BLOCK, LISTENING_RATE, silence
from voice_game.language.intent import Kind
from voice_game.recognition.overhearing import Overhearing

NEWS = (
    "heavy traffic is building on the northern bypass after an earlier accident and drivers "
    "should expect long delays throughout the evening while the weather stays cold and wet"
)


def listen(vosk, *sounds, kind="choice"):
    listener = Overhearing(vosk, replace(SCENES["destination"]().ask, kind=kind))
    audio = np.concatenate(sounds)
    blocks = audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK)
    found = [listener.feed(block, silence(BLOCK)) for block in blocks]
    return [heard for heard in found if heard], listener.hearing


def wail(seconds=3.0):
    """Like a baby's: high, harsh and gliding, in breaths of a second and a half."""
    times = np.arange(round(seconds * LISTENING_RATE)) / LISTENING_RATE
    phase = 2 * np.pi * np.cumsum(480 + 60 * np.sin(4 * times)) / LISTENING_RATE
    tone = sum(np.sin(n * phase) / n**0.5 for n in range(1, 9))
    return (0.05 * tone * (times % 1.8 < 1.5)).astype(np.float32)


def under(condition, said, seed=0):
    sound = {"baby": wail(), "radio": spoken(NEWS, "scot")}.get(condition)
    return staged(spoken(said, "woman"), CONDITIONS[condition], sound, np.random.default_rng(seed))[
        0
    ]


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("condition", sorted(CONDITIONS.keys() - {"cabin"}))
def test_an_answer_gets_through(vosk, condition, alone):
    heard, _ = listen(None if alone else vosk, under(condition, "forest"))
    assert [h.intent.option.value for h in heard if h.sure and h.intent.key] == ["forest"]


@pytest.mark.parametrize(
    ("condition", "tips"),
    [
        ("car", ()),
        ("faint", ("microphone_faint",)),
        ("clipped", ("microphone_clipping",)),
        ("hands_free", ("microphone_narrow",)),
    ],
)
def test_a_poor_microphone_earns_one_tip(vosk, condition, tips):
    _, listener = listen(vosk, *[under(condition, "forest", seed=1)] * 4)
    assert listener.tips.due == tips


def test_a_radio_makes_no_move_and_no_miss_and_earns_a_tip(vosk):
    heard, listener = listen(vosk, in_car(np.tile(spoken(NEWS, "scot"), 3), snr_db=20))
    assert {h.intent.kind for h in heard} <= {Kind.TALK}
    assert listener.tips.due == ("too_much_talk",)


def test_crying_is_no_miss_but_a_strange_word_is(vosk):
    assert listen(vosk, in_car(wail()))[0] == []
    [heard], _ = listen(vosk, in_car(spoken("umbrella", "man")))
    assert heard.intent.kind is Kind.MISS


@pytest.mark.parametrize("seconds", [0.4, 1.5])
def test_any_shout_joins_in(vosk, seconds):
    assert len(listen(vosk, in_car(wail(seconds)), kind="join_in")[0]) == 1
