"""A child's own word, learnt from real sound through the listener and the dialogue."""

from dataclasses import replace

from tests.support.scenes import SCENES, Family
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import say_aloud


def test_one_correction_teaches_her_word_and_stop_still_stops(vosk):
    first = SCENES["passenger"]()
    saves = first.memory.saves
    say_aloud(first, in_car(spoken("nooni", "child"), 1, 20), vosk)
    assert first.turn.chose != "rabbit"
    first.say(f"{'no ' * bool(first.turn.chose)}she said rabbit")

    def again(said, seed):
        family = Family(replace(first.memory, saves=saves), start="resume")
        return say_aloud(family, in_car(spoken(said, "child"), seed, 15), vosk).turn

    assert again("nooni", 2).chose == "rabbit"
    assert (again("cat", 3).chose, again("stop", 4).command) == ("cat", "pause")
