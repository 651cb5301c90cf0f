"""Learning how a child talks, from given sounds. `test_own_words_by_voice` hears real ones."""

import random
from dataclasses import replace

import pytest

from tests.support.scenes import SCENES, Family, played
from voice_game.dialogue import warm_up
from voice_game.dialogue.child import MOST_WORDS, Child
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import UNKNOWN
from voice_game.listening.phonemes import ALPHABET
from voice_game.storage import family_format

BABA = ("bVbV", "babV")


def sound(family, text=UNKNOWN, sounds=BABA, sure=True):
    return family.take(replace(typed(family.ask, text), sounds=sounds, sure=sure))


def learnt(family, child="red"):
    return {*family.memory.child(child).ways_of_saying}


@pytest.fixture
def family():
    """Red is asked: pig, or cat?"""
    return SCENES["passenger"]()


def test_a_check_that_is_answered_yes_teaches_and_one_answered_no_does_not(family):
    sound(family, "pig", sure=False)
    assert (learnt(family.copy().say("yes")), learnt(family.say("no"))) == ({"pig"}, set())


@pytest.mark.parametrize("said", ["she said rabbit", "she means the rabbit", "he wants the rabbit"])
def test_a_grown_up_says_what_she_meant(family, said):
    assert learnt(sound(family).say(said)) == {"rabbit"}


def test_somebody_elses_bare_answer_teaches_nothing(family):
    assert learnt(sound(sound(family), "rabbit", ("rAtIt",))) == set()


def test_a_sound_that_is_repeated_and_then_understood_is_learnt(family):
    assert learnt(sound(sound(family), "rabbit", ("bVbI",))) == {"rabbit"}


def test_a_duck_that_was_taken_for_a_joke_is_learnt_after_one_correction(family):
    assert learnt(sound(family, "joke", ("Jok",)).say("she said duck")) == {"duck"}


def test_what_the_host_picks_teaches_nothing_until_it_is_put_right(family):
    sound(sound(family))
    assert "loaded" in family.events and learnt(family) == set()
    assert learnt(family.say("no, the duck")) == {"duck"}


def test_oops_unlearns(family):
    assert learnt(sound(family).say("she said rabbit", "oops")) == set()


def test_a_word_that_keeps_being_corrected_fades():
    child = Child("red").saying("pig", BABA).saying("pig", BABA)
    family = Family(
        Memory(saves={"airport": played("airport", "load_1 load_1").record}).knowing(child),
        start="resume",
    )
    for left in ({"pig"}, set()):
        assert learnt(sound(family, "pig").say("oops")) == left


def test_her_words_count_only_on_her_turns_and_are_forgotten_with_her(family):
    sound(family).say("she said rabbit")
    assert (family.ask.player, family.ask.own_words) == ("blue", {})
    while family.ask.player != "red":
        family.say(family.ask.choices[-1])
    assert family.ask.own_words == {"rabbit": BABA}
    assert b"bVbV" not in family_format.encode(family.memory.forgetting("red"))


def test_four_childrens_words_stay_small_and_survive_the_file():
    chance, memory = random.Random(1), Memory()
    for name in ("Ana", "Ben", "Leo", "Maya"):
        child = Child(name)
        for _ in range(300):
            sounds = tuple("".join(chance.choices(ALPHABET, k=12)) for _ in range(6))
            child = child.saying(f"term_{chance.randrange(40)}", sounds)
        assert len(child.words) == MOST_WORDS
        memory = memory.knowing(child)
    data = family_format.encode(memory)
    assert len(data) < 25_000
    assert (
        family_format.read({"family.json": data}, Memory(), str).memory.children == memory.children
    )


def test_the_warm_up_keeps_only_what_came_twice_and_reports_without_a_name():
    family = Family(Memory().aged({"Leo": 3}), warm_up="Leo")
    for nth in range(16):
        animal = family.context.exchange.held.moment.right
        steady = animal != "pig" or nth < 8
        sound(family, animal if nth >= 8 and steady else UNKNOWN, BABA if steady else ("kIS",))
    assert family.ask is None and "zero the first time, and seven the second" in family.speech
    assert len(learnt(family, "Leo")) == 7 and "pig" not in learnt(family, "Leo")
    report = warm_up.report(family.context, "a phone")
    assert "cat: missed, then understood" in report and "Age: 3" in report and "Leo" not in report


def test_a_request_ends_a_warm_up_and_the_game_goes_on():
    family = Family(game="airport", players=("Maya", "Leo"), ages=(6, 3)).insist("warm up")
    assert family.ask.kind == "quiz" and "Leo" in family.speech
    assert family.say("whose turn is it").ask.kind == "quiz"
    assert family.say("tell me a joke").ask.kind == "roll"


def test_the_warm_up_is_offered_once_and_only_for_the_youngest():
    family, speech = Family(game="airport", players=("Maya", "Leo"), ages=(6, 3)), ""
    while not family.turn.end:
        speech += sound(family, family.ask.choices[-1], ("rol",)).speech
    assert (speech.count("how Leo says things"), speech.count("how Maya")) == (1, 0)


def test_a_warm_up_that_is_broken_off_keeps_no_sound_that_came_once():
    family = Family(game="airport", players=("Maya", "Leo"), ages=(6, 3)).insist("warm up")
    assert learnt(sound(sound(family)).say("stop"), "Leo") == set()


@pytest.mark.parametrize("vital", ["stop", "pee pee"])
def test_a_sound_that_stopped_the_game_is_never_learnt_as_an_answer(family, vital):
    sound(family, vital).say("keep going")
    assert learnt(sound(family, "rabbit")) == set()


def test_two_different_words_are_not_taken_for_one_that_was_repeated(family):
    sound(family, sounds=("pibi", "pIbi", "ibi", "bIbi"))
    assert learnt(sound(family, "rabbit", ("tIdi", "sIdi", "tIli", "bIdi"))) == set()


@pytest.mark.parametrize("said", ["she said pig", "no she said pig", "pig"])
def test_a_word_that_was_taken_for_a_need_is_played_once_it_is_named_and_not_learnt(family, said):
    sound(family, "i need a wee", ("pipi",)).say(said)
    assert (family.turn.chose, family.turn.command, learnt(family)) == ("pig", None, set())
    assert "loaded" in family.events


@pytest.mark.parametrize("before", [("stop",), ("i need a wee", "")])
def test_in_any_other_pause_the_awaited_answer_makes_no_move(family, before):
    assert family.say(*before, "she said pig").ask.kind == "choice" and not family.events
