import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sayings import FURTHER, USUAL
from tests.support.scenes import SCENES, Family, registry
from tests.support.simulation import BABBLE, simulate
from voice_game.dialogue.states import State


def test_a_miss_makes_the_question_two_way_and_a_second_has_the_host_pick():
    family = SCENES["two destinations"]()
    best = family.ask.choices[-1]
    assert len(family.say(BABBLE).ask.choices) == 2
    family.say(BABBLE)
    assert (family.turn.chose, family.turn.events[0].place) == (None, best)


def test_silence_from_everybody_gets_two_prompts_then_a_quiet_pause():
    family = SCENES["action"]().say("blue is too shy to talk")
    assert [family.say("").ask.kind for _ in range(3)] == ["choice", "choice", "paused"]
    assert family.say("", BABBLE, "what", "").speech == ""
    assert family.say("keep going").ask.choices == ("load", "fly")


def test_an_aside_is_not_answered_and_endless_talk_ends_in_a_pause():
    family = SCENES["roll"]()
    assert family.say("my sock fell off").speech == ""
    assert family.say(*["my sock fell off"] * 8).ask.kind == "paused"
    assert family.record.steps == ()


def test_a_round_with_nothing_understood_asks_the_grown_ups_and_then_pauses():
    family = Family(game="pigeon", players=2).say(*[BABBLE] * 8)
    assert "Grown-ups, are we still playing?" in family.speech
    steps = family.record.steps
    assert family.say(*[BABBLE] * 20).ask.kind == "paused"
    assert family.record.steps == steps


@pytest.mark.parametrize("game", registry().games)
def test_a_child_who_is_never_understood_finishes_with_a_sibling_and_scores(game):
    for seed in range(4):
        assert simulate(game, 2, seed, mute="blue").turns[-1].end.scores["blue"] > 0


def test_a_doubtful_answer_is_confirmed_first():
    family = SCENES["destination"]().say("beach", sure=False)
    assert (family.ask.kind, family.turn.chose, family.events) == ("confirm", None, [])
    assert family.say("yes").turn.events[0].place == "beach"


def test_a_wrong_guess_can_be_denied_or_put_right():
    assert SCENES["destination"]().say("beach", sure=False).say("no").ask.kind == "choice"
    for said in ("forest", "no the forest", "no forest"):
        family = SCENES["destination"]().say("beach", sure=False).say(said)
        assert family.turn.events[0].place == "forest"
    assert SCENES["destination"]().say("beach", sure=False).say("no beach").events == []


def test_a_doubtful_goodbye_does_not_end_the_game():
    assert SCENES["roll"]().say("goodbye", sure=False).say("yes").ask.kind == "confirm"


def test_an_answer_that_is_not_allowed_is_explained_and_costs_no_turn():
    family = SCENES["destination"]().say("mountain")
    assert "Nobody on your plane is going to the mountain." in family.speech
    assert family.ask.player == "red"


def test_two_answers_in_one_breath():
    assert SCENES["two passengers"]().say("the pig and the duck").events == ["loaded", "loaded"]
    assert SCENES["passenger"]().say("the pig and the duck").ask.choices == ("pig", "duck")
    assert SCENES["two destinations"]().say("beach and then the city").events.count("flew") == 2


def test_answering_ahead_skips_the_next_question():
    assert SCENES["action"]().say("go to the forest").turn.events[1].place == "forest"


def test_a_repeated_roll_does_not_spill_over():
    assert SCENES["roll"]().say("roll roll roll").events.count("rolled") == 1


def test_the_same_seed_and_answers_give_the_same_game():
    assert simulate("airport", 3, 5).transcript() == simulate("airport", 3, 5).transcript()


anything = st.one_of(
    st.text(max_size=30), st.just(""), st.sampled_from([said for _, said, _ in USUAL + FURTHER])
)


@settings(max_examples=150)
@given(st.sampled_from(list(SCENES)), st.lists(st.tuples(anything, st.booleans()), max_size=25))
def test_arbitrary_text_never_crashes_or_traps_the_dialogue(scene, utterances):
    family = SCENES[scene]()
    for text, sure in utterances:
        if family.say(text, sure=sure).state is State.ENDED:
            return
    for _ in range(120):
        if family.ask.kind == "roll":
            family.say("last round")
        if family.say(family.ask.choices[-1]).turn.end:
            return
    raise AssertionError(f"stuck at: {family.speech}")


def test_the_host_never_picks_what_may_have_been_refused():
    assert SCENES["passenger"]().say("no cat", "no cat").turn.events[0].passenger == "pig"


def test_a_hint_can_be_agreed_to():
    assert SCENES["passenger"]().say("i don't know", "okay").turn.chose == "cat"


def test_no_new_game_starts_unless_someone_asks():
    family = Family(game="pigeon", players=2).say("last round", *["you pick"] * 4)
    assert "Red has" in family.say("who won").speech
    assert (family.say(BABBLE, BABBLE).ask.kind, family.memory.saves) == ("paused", {})


def test_the_last_round_can_be_called_off():
    assert SCENES["roll"]().say("last round", "not the last round").record.steps == ()
