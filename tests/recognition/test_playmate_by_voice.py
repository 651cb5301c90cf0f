"""Names, feelings and shouts in synthetic voices and car noise, through the real listener."""

import pytest

from tests.support.scenes import Family, until
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import say_aloud
from voice_game.dialogue.states import State


def aloud(family, text, vosk, voice="man"):
    return say_aloud(family, in_car(spoken(text, voice)), vosk)


def names(family):
    return [seat.name for seat in family.record.seats]


@pytest.mark.parametrize("alone", [False, True], ids=["with Vosk", "the ear alone"])
def test_a_name_that_is_no_stand_in_is_made_out_and_said_back(vosk, alone):
    vosk = None if alone else vosk
    family = aloud(Family(game="airport", players=2), "blue is jessica", vosk)
    if alone and family.turn.offered:
        family.say("yes")
    assert names(family) == [None, "Jessica"] and "Blue is Jessica" in family.speech


def test_a_name_that_is_said_again_at_once_is_not_heard_the_same_wrong_way(vosk):
    family = Family(game="airport", players=2).say("red is Lena")
    assert names(aloud(Family(game="airport", players=2), "red is lena", vosk))[0] == "Lena"
    assert names(aloud(family, "red is lena", vosk))[0] not in (None, "Lena")


@pytest.mark.parametrize("alone", [False, True], ids=["with Vosk", "the ear alone"])
@pytest.mark.parametrize("frame", ["{} and {}", "{} and {}, she's six and he's three"])
def test_a_first_sitting_hears_names_and_reads_them_back(vosk, frame, alone):
    family = aloud(Family(game="airport"), frame.format("Sophie", "Lucas"), None if alone else vosk)
    assert "Sophie and Lucas?" in family.speech and not family.context.activity.names
    assert family.say("yes").context.activity.names == ("Sophie", "Lucas")


@pytest.mark.parametrize(
    ("said", "count"), [("two", 2), ("just me", 1), ("mummy", None), ("lock the door", None)]
)
def test_a_number_or_other_talk_at_a_first_sitting_names_nobody(vosk, said, count):
    setup = aloud(Family(game="airport"), said, vosk).context.activity
    assert (setup.count, setup.names) == (count, ())


@pytest.mark.parametrize(
    "said", ["red is my favorite", "blue is winning", "blue is cheating", "blue is mine", "roll"]
)
def test_other_talk_names_nobody(vosk, said):
    for voice in ("man", "child"):
        assert names(aloud(Family(game="airport", players=2), said, vosk, voice)) == [None, None]


@pytest.mark.parametrize(
    ("said", "command"), [("my tummy hurts", "needs_grown_up"), ("that's not fair", "upset")]
)
def test_a_feeling_is_heard_and_makes_no_move(vosk, said, command):
    family = Family(game="airport", players=2).say("roll")
    record = family.record
    assert aloud(family, said, vosk, "child").turn.command == command
    assert family.record == record


@pytest.mark.parametrize("said", ["no no no", "roar", "spin"])
def test_any_shout_counts_and_none_is_a_move(vosk, said):
    family = until(State.JOINING_IN, Family(game="pigeon", players=3, join_in=True), "you pick")
    record = family.record
    assert aloud(family, said, vosk, "child").heard_something
    assert family.record == record and family.state is State.ASKING


def test_a_child_who_only_babbles_finishes_a_game_with_her_sibling(vosk):
    family, babble = (
        Family(game="pigeon", players=2, rules="quick"),
        in_car(spoken("gaba doo", "child")),
    )
    for _ in range(80):
        if family.ask.player == "blue":
            say_aloud(family, babble, vosk)
        else:
            family.say(family.ask.choices[-1])
        assert not family.ask.resting
        if family.turn.end:
            return
    pytest.fail("the game did not end")
