"""Joining in, ways to play, seats, names and feelings."""

import pytest

from tests.support.scenes import SCENES, Family, until
from voice_game.core import Seat
from voice_game.dialogue.conversation import step
from voice_game.dialogue.inputs import SpeechFinished
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State


def at_a_moment(game="pigeon", players=4):
    return until(State.JOINING_IN, Family(game=game, players=players, join_in=True), "you pick")


def to_the_end(family):
    asks = []
    while not family.turn.end:
        asks.append(family.ask)
        family.say(family.ask.choices[-1])
    return asks


@pytest.mark.parametrize("game", ["airport", "pigeon"])
@pytest.mark.parametrize("said", ["no", "raaar", "", "yes", "spin", "roll", "you pick", "done"])
def test_any_shout_or_none_goes_on_and_makes_no_move(game, said):
    family = at_a_moment(game)
    record = family.record
    assert family.ask.choices and family.say(said).speech
    assert (family.record, family.turn.chose) == (record, None)
    assert family.ask.kind in ("roll", "choice")


def test_the_pigeon_answers_a_mischievous_yes():
    family = at_a_moment()
    while family.ask.choices != ("no",):
        family.say(family.ask.choices[-1])
    replies = {step(family.context, typed(family.ask, said))[1].lines for said in ("no", "yes", "")}
    assert len(replies) == 3


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_joining_in_changes_nothing_in_the_game(game):
    quiet, loud = (Family(game=game, players=3, join_in=on) for on in (False, True))
    assert "join_in" not in {ask.kind for ask in to_the_end(quiet)}
    assert sum(ask.kind == "join_in" for ask in to_the_end(loud)) >= 6
    assert quiet.record == loud.record


def test_a_moment_is_led_by_the_child_who_has_waited_longest():
    family, asked, moments = Family(game="pigeon", players=4, join_in=True), {}, 0
    for turn in range(120):
        ask, children = family.ask, ("red", "blue", "green", "yellow")
        if ask.kind == "join_in":
            longest = min(children, key=lambda child: asked.get(child, -1))
            assert ask.player in (None, longest) and longest.capitalize() in family.speech
            moments += 1
        asked |= dict.fromkeys([ask.player] if ask.player else children, turn)
        if family.say(ask.choices[-1]).turn.end:
            break
    assert moments > 5


def test_stop_is_obeyed_at_a_moment_and_less_talking_ends_them():
    assert (at_a_moment().say("stop").speech, at_a_moment().say("stop").state) == ("", State.PAUSED)
    assert at_a_moment().say("i feel sick").turn.command == "needs_grown_up"
    assert "join_in" not in {ask.kind for ask in to_the_end(at_a_moment().say("less talking"))}


def test_no_moment_comes_between_an_answer_and_a_stop():
    family = Family(game="airport", players=4, join_in=True)
    for _ in range(40):
        if family.ask.kind == "join_in":
            family.say("")
            continue
        family.say(f"{family.ask.choices[-1]} and then stop")
        assert not any(line.role == "question" for line in family.turn.lines)
        family.say("keep going")


def test_a_game_stays_saved_through_its_last_moments():
    family = Family(game="airport", players=2, join_in=True)
    while not family.context.latest_play.end:
        family.say(family.ask.choices[-1])
    assert family.ask.kind == "join_in" and not family.turn.end
    assert family.take(SpeechFinished()).memory.saves
    assert family.say("stop").turn.end


@pytest.mark.parametrize(
    ("said", "rules"),
    [
        *(
            ("a quick game", "quick"),
            ("let's be a team", "team"),
            ("could we play a short one", "quick"),
        ),
        *(("can we all be on the same team please", "team"), ("quick", "quick")),
    ],
)
def test_a_way_to_play_can_be_asked_for_with_no_more_questions(said, rules):
    early = Family().say(said, "pigeon", "two", "red", "blue")
    late = Family(game="pigeon", players=2).say(said)
    for family in (early, late):
        assert (family.record.components["rules"], family.ask.kind) == (rules, "roll")
    assert late.record.seed == 1


def test_a_game_and_its_rules_in_one_breath():
    family = Family(players=("Ana", "Ben")).say("a quick game of pigeon")
    assert (family.record.game, family.record.components["rules"]) == ("pigeon", "quick")


def test_changing_the_rules_of_a_game_under_way_is_confirmed():
    family = Family(game="pigeon", players=2).say("spin", "team game", "yes")
    assert family.record.steps and family.state is State.CONFIRMING
    assert family.say("team game").context.play.rules == "team"


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_a_child_alone_in_a_team_game_has_no_rival_and_plays_again_the_same_way(game):
    family = Family(game=game, players=1, rules="team")
    assert family.record.seats == (Seat("red"),)
    to_the_end(family)
    assert family.turn.rules == "team" and family.turn.end.won is not None
    assert family.say("play again").record.components["rules"] == "team"


def test_the_team_game_is_offered_after_tears():
    family = Family(game="pigeon", players=2).say("i never win")
    assert "team game" in family.speech and "team game" not in family.say("not fair").speech
    to_the_end(family)
    assert family.ask.choices[-1] == "team game"
    assert family.say("team game").context.play.rules == "team"


def test_the_host_plays_gently_until_it_is_asked_to_try():
    def hosts_moves(*first, **request):
        family = Family(game="pigeon", players=1, **request).say(*first)
        to_the_end(family)
        return [step.value for step in family.record.steps if step.source == "host"]

    best, gentle = hosts_moves(opponent="best"), hosts_moves()
    assert best != gentle
    assert hosts_moves("please try your best") == best
    assert hosts_moves("go easy on me") == gentle


@pytest.mark.parametrize(
    ("said", "seat"),
    [
        ("daddy wants to play", Seat("green", "Daddy")),
        ("can Zanele join in", Seat("green", "Zanele")),
        ("my brother wants to play too", Seat("green")),
        ("yellow wants to play", Seat("yellow")),
        ("add a player please", Seat("green")),
    ],
)
def test_anyone_can_join_late_and_that_can_be_undone(said, seat):
    family = Family(game="airport", players=2).say("roll").insist(said)
    assert family.record.seats[2:] == (seat,) and family.ask.player == "red"
    assert family.memory.party[-1] == seat
    assert len(family.say("undo").record.seats) == len(family.memory.party) == 2
    assert seat.colour in {ask.player for ask in to_the_end(family.insist(said))}


def test_a_child_who_is_only_waiting_gets_no_second_seat():
    family = Family(game="airport", players=("Ana", "Ben"))
    assert (
        len(family.say("i want to play", "no", "keep going", "Ben wants to play").record.seats) == 2
    )
    assert "seats are taken" in Family(game="pigeon", players=4).say("mum wants to play").speech


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Red is Maya", ["Maya", None]),
        ("blue is oluwaseun", [None, "Oluwaseun"]),
        ("um, Zoë is blue", [None, "Zoë"]),
        ("my name is Mary-Lou", ["Mary-Lou", None]),
        ("I'm Leo", ["Leo", None]),
        ("red is maya, blue is daddy", ["Maya", "Daddy"]),
        ("red is Kitty and blue is Will please", ["Kitty", "Will"]),
        *(
            (f"red is {word}", [None, None])
            for word in ("winning", "naughty", "next", "slow", "[unk]")
        ),
        *((f"i'm {word}", [None, None]) for word in ("freezing", "hot", "three", "peckish")),
    ],
)
def test_naming_a_seat(said, names):
    family = Family(game="airport", players=2).say("roll").insist(said)
    assert [seat.name for seat in family.record.seats] == names
    assert all(name in family.speech for name in names if name) and len(family.record.steps) == 1


@pytest.mark.parametrize(
    ("mend", "name"),
    [
        ("no, Mia", "Mia"),
        ("not Maya, Mia", "Mia"),
        ("no red is Mia", "Mia"),
        ("that's wrong", None),
    ],
)
def test_a_wrong_name_is_easy_to_mend(mend, name):
    family = Family(game="pigeon", players=2).say("red is maya", mend)
    assert family.record.seats[0].name == family.memory.party[0].name == name


def test_the_colour_still_works_and_the_name_is_remembered():
    family = Family(game="pigeon", players=2).say("blue is maya", "skip blue")
    assert family.record.seats[1] == Seat("blue", "Maya", "stand_in")
    assert "Maya" in Family(Memory(party=family.memory.party), game="airport").speech


def test_a_name_can_come_with_the_colour():
    family = Family(rules="classic").say("pigeon", "two", "maya is green", "red", "i'm leo")
    assert family.record.seats[0].colour == "green"
    family = Family(rules="classic").say("pigeon", "two", "green", "i'm maya", "leo is red")
    assert family.record.seats == (Seat("green", "Maya"), Seat("red", "Leo"))


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize(
    "said", ["mummy, i think i'm going to be sick", "that's scary", "i need the loo"]
)
def test_a_child_in_need_is_pointed_to_the_grown_up_and_the_game_waits(scene, said):
    family = SCENES[scene]()
    choices = family.ask.choices
    assert "grown-up" in family.say(said).speech
    assert (family.turn.command, family.ask.kind) == ("needs_grown_up", "paused")
    assert family.say("keep going").ask.choices == choices


@pytest.mark.parametrize(
    "said", ["that's not fair", "this is boring", "Blue is crying", "i'm so bored"]
)
def test_a_cross_or_bored_child_gets_a_kind_word_and_the_question_again(said):
    family = SCENES["way"]()
    choices = family.ask.choices
    assert (family.say(said).turn.command, family.ask.choices) == ("upset", choices)


@pytest.mark.parametrize(
    "said", ["i'm not scared", "the baby is crying", "do you need a wee", "grandma is sick"]
)
def test_other_peoples_feelings_are_left_to_the_family(said):
    assert SCENES["way"]().say(said).speech == ""
