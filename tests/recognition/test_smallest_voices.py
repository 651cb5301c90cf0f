"""Overlaps, drawn-out words, thinking aloud and whole sentences, through the real listener."""

import numpy as np
import pytest

from tests.support.scenes import SCENES, Family
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import say_aloud
from voice_game.audio import samples
from voice_game.audio.samples import LISTENING_RATE, silence


def test_a_parents_stop_over_a_childs_answer_is_obeyed(vosk):
    commands = []
    for answer in ("pig", "cat", "duck", "horse", "elephant"):
        stop = np.concatenate([silence(2400), 1.5 * spoken("stop", "man")])
        both = samples.mixed(spoken(answer, "child"), stop)
        commands.append(say_aloud(SCENES["passenger"](), in_car(both), vosk).turn.command)
    assert commands == ["pause"] * 5


@pytest.mark.parametrize("pause_s", [1.0, 2.5])
def test_a_child_who_thinks_aloud_never_plays_what_she_turned_down(vosk, pause_s):
    pause = silence(round(pause_s * LISTENING_RATE))
    audio = np.concatenate([spoken("not the", "man"), pause, spoken("pig", "man")])
    family = say_aloud(SCENES["passenger"](), in_car(audio, snr_db=20), vosk)
    assert "pig" in family.context.play.match.state.waiting


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("please keep the game to about twelve minutes", "set_timer"),
        ("i have banged my elbow and it really stings", "needs_grown_up"),
        ("do you know any funny jokes about chickens", "joke"),
    ],
)
def test_a_sentence_that_no_grammar_lists_is_written_down(vosk, said, command):
    family = Family(game="airport", players=("Leo", "Maya")).say("roll")
    turn = say_aloud(family, in_car(spoken(said, "man"), snr_db=20), vosk).turn
    assert command in (turn.command, turn.offered)


@pytest.mark.parametrize(("said", "taken"), [("elephant", "elephant"), ("say it again", "repeat")])
def test_with_no_vosk_model_the_ear_listens_alone(said, taken):
    turn = say_aloud(SCENES["passenger"](), in_car(spoken(said, "child")), None).turn
    assert taken in (turn.chose, turn.command)


def test_a_seated_childs_name_is_spelt_as_she_spells_it(vosk):
    family = Family(game="airport", players=("Leo", "Maya"))
    said = in_car(spoken("which animals has maya met so far", "man"), 0, 30)
    say_aloud(family, said, vosk)
    assert "Maya hasn't" in family.speech
