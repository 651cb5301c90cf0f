"""The decider's rules, on candidates with made-up chances."""

import math
from collections import defaultdict

import pytest

from tests.support.scenes import SCENES
from voice_game.dialogue.stakes import choose
from voice_game.listening import decider
from voice_game.listening.features import Features, Look
from voice_game.registry import senses

WEIGHTS = defaultdict(float, fit=1.0)


def at(scene):
    return senses(True).expectation(SCENES[scene]().ask)


def look(scene, chances, seconds=0.6, voiced=20.0, own=()):
    rest = 1 - sum(chances.values())
    rows = [
        (text, Features(fit=math.log(p / rest), own=text in own)) for text, p in chances.items()
    ]
    return Look(at(scene), round(seconds * 50), voiced, 30.0, rows)


def decide(*given, **named):
    return decider.decide(look(*given, **named), WEIGHTS)


def verdict(heard):
    return "ignore" if not (heard and heard.intent.key) else "act" if heard.sure else "check"


@pytest.mark.parametrize(
    ("scene", "said", "verdicts"),
    [
        ("roll", "roll", ["ignore", "act", "act", "act"]),
        ("action", "load", ["ignore", "check", "act", "act"]),
        ("action", "goodbye", ["ignore", "check", "act", "act"]),
        ("action", "start over", ["ignore", "ignore", "check", "act"]),
        ("action", "stop", ["ignore", "act", "act", "act"]),
    ],
)
def test_what_a_mistake_would_cost_picks_between_acting_checking_and_ignoring(
    scene, said, verdicts
):
    assert [verdict(decide(scene, {said: p}).heard) for p in (0.1, 0.4, 0.75, 0.97)] == verdicts


@pytest.mark.parametrize(("request_chance", "taken"), [(0.4, "load"), (0.6, "joke")])
def test_a_doubtful_request_gives_way_to_a_doubtful_answer(request_chance, taken):
    expected = at("action")
    chances = [(expected.read("joke"), request_chance), (expected.read("load"), 0.3)]
    assert choose(chances, expected.ask)[0].text == taken


def test_wordings_of_one_meaning_add_up():
    found = look("destination", {"the woods": 0.2, "forest": 0.3, "beach": 0.25})
    assert decider.probabilities(found, WEIGHTS) == pytest.approx({"forest": 0.5, "beach": 0.25})


@pytest.mark.parametrize(
    ("seconds", "voiced", "kind"), [(0.6, 20, "MISS"), (0.6, 0, None), (3, 20, "TALK")]
)
def test_only_what_may_be_an_attempt_is_a_miss(seconds, voiced, kind):
    heard = decide("action", {"load": 0.01}, seconds, voiced).heard
    assert (heard and heard.intent.kind.name) == kind


def test_the_less_sure_it_is_the_longer_it_waits():
    cases = [("load", 0.99), ("load", 0.75), ("load", 0.38), ("i want", 0.99)]
    pauses = [decide("action", {said: p}).pause_s for said, p in cases]
    assert pauses == sorted(set(pauses))


def test_a_doubtful_stop_is_obeyed_as_soon_as_a_sure_one():
    assert {decide("action", {"stop": p}).pause_s for p in (0.5, 0.99)} == {decider.CLEAR_PAUSE_S}


@pytest.mark.parametrize(("refusal", "outcome"), [(0.1, "check"), (0.01, "act")])
def test_a_refusal_close_behind_has_the_answer_checked(refusal, outcome):
    chances = {"go to the forest": 0.85, "don't go to the forest": refusal}
    assert verdict(decide("destination", chances).heard) == outcome


@pytest.mark.parametrize(
    ("other", "taken"), [("stop", "stop"), ("i feel sick", "i feel sick"), ("joke", "load")]
)
def test_a_learnt_word_outvotes_anything_but_stop_and_a_call_for_help(other, taken):
    assert decide("action", {"load": 0.97, other: 0.02}, own=["load"]).heard.text == taken


@pytest.mark.parametrize("with_vosk", [True, False])
def test_the_shipped_weights_are_for_these_features_and_they_are_few(with_vosk):
    assert tuple(senses(with_vosk).weights) == Features._fields and len(Features._fields) <= 16
