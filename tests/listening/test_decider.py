"""The decider on made-up evidence, with made-up weights for its rules and fitted ones for calls."""

import json
import math

import pytest

from tests.support.scenes import SCENES
from voice_game.dialogue.stakes import choose
from voice_game.listening import decider
from voice_game.listening.decider import Forest, Weights
from voice_game.listening.endpointer import Measure, Paused
from voice_game.listening.evidence import Decodes, Evidence, Hypothesis, Opinion, Written
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import Look
from voice_game.listening.judging import BRISK_S, SLOW_S, wants_second_opinion
from voice_game.registry import decider_weights


def evidence(readings, narrow=(), seconds=0.6, **opinions):
    quiet, voice = (Measure(0, 0, 0),) * 8, (Measure(30, 30, 1),) * round(seconds * 50)
    decode = [Hypothesis(*reading) for reading in readings]
    narrows = [[Hypothesis(*word) for word in narrow]] * 2 if narrow else []
    best = max(opinions, key=lambda text: opinions[text].score, default=None)
    written = best and Written(best, opinions[best].score, -5)
    return Evidence(
        Paused(quiet, voice, quiet),
        Decodes(narrows, decode, decode),
        opinions=opinions,
        written=written,
    )


def decide(found, expected, weights):
    return decider.decide(Look.at(found, expected), weights)


def probabilities(found, expected, weights):
    return decider.probabilities(Look.at(found, expected), weights)


def at(scene):
    return Expectation(SCENES[scene]().ask)


def believing(chance, attempt=1.0, said=""):
    """A "stop" is always a candidate, and is not believed unless it was said."""
    odds = math.log(chance / (1 - chance))
    stop = [0, 0.5, 0, -50 * (said != "stop")]
    return Weights(Forest(["stop"], [odds, stop]), Forest([], [attempt]))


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
    chances = (0.1, 0.4, 0.75, 0.97)
    heard = [decide(evidence([(said,)]), at(scene), believing(p, said=said)).heard for p in chances]
    assert list(map(verdict, heard)) == verdicts


@pytest.mark.parametrize(("request_chance", "taken"), [(0.4, "load"), (0.6, "joke")])
def test_a_doubtful_request_gives_way_to_a_doubtful_answer(request_chance, taken):
    expected = at("action")
    chances = [(expected.read("joke"), request_chance), (expected.read("load"), 0.3)]
    assert choose(chances, expected.ask)[0].text == taken


def test_wordings_of_one_meaning_add_up():
    found = evidence([("the woods", 9), ("beach", 5)], [("forest", 5)])
    chances = probabilities(found, at("destination"), believing(0.5))
    forest = next(p for text, p in chances.items() if text in ("forest", "the woods"))
    assert forest == pytest.approx(2 * chances["beach"])


@pytest.mark.parametrize(
    ("seconds", "attempt", "kind"), [(0.6, 1, "MISS"), (0.6, -1, None), (3, -1, "TALK")]
)
def test_only_what_may_be_an_attempt_is_a_miss(seconds, attempt, kind):
    found = evidence([("[unk]",)], seconds=seconds)
    heard = decide(found, at("action"), believing(0.01, attempt)).heard
    assert (heard and heard.intent.kind.name) == kind


def test_the_less_sure_it_is_the_longer_it_waits():
    cases = [("load", 0.99), ("load", 0.75), ("load", 0.38), ("i want", 0.99)]
    pauses = [decide(evidence([(s,)]), at("action"), believing(p)).pause_s for s, p in cases]
    assert pauses == sorted(set(pauses))


def test_a_doubtful_stop_is_obeyed_as_soon_as_a_sure_one():
    found = evidence([("stop",)])
    pauses = {decide(found, at("action"), believing(p, said="stop")).pause_s for p in (0.5, 0.99)}
    assert pauses == {decider.CLEAR_PAUSE_S}


def test_a_slow_device_asks_for_the_second_opinion_less_and_then_never():
    decisions = [decider.Decision(None, certainty, 1) for certainty in (0.999, 0.9, 0.4)]
    delays = (0, (BRISK_S + SLOW_S) / 2, SLOW_S)
    asked = [
        sum(wants_second_opinion(d, evidence([]), delay) for d in decisions) for delay in delays
    ]
    assert asked == [2, 1, 0]


def test_a_refusal_close_behind_has_the_answer_checked():
    def outcome(behind):
        found = evidence(
            [("go to the forest", 100), ("don't go to the forest", 100 - behind)], seconds=1.1
        )
        return verdict(decide(found, at("destination"), decider_weights("vosk")).heard)

    assert (outcome(0.5), outcome(10)) == ("check", "act")


def test_the_second_opinion_settles_a_close_call_either_way():
    def winner(fly, load):
        close = [("fly", 50), ("load", 49.8)]
        found = evidence(close, close, fly=Opinion(fly, 0, -1, -12), load=Opinion(load, 0, -1, -12))
        return decide(found, at("action"), decider_weights("vosk_moonshine")).heard.text

    assert (winner(-1, -14), winner(-14, -1)) == ("fly", "load")


def test_weights_for_a_feature_that_no_longer_exists_are_refused():
    with pytest.raises(ValueError, match="fit-decider"):
        Forest(["renamed"], [])


def test_evidence_survives_json():
    found = evidence([("fly", 50)], [("load", 3)], fly=Opinion(-1, -2, -3, -4))
    assert Evidence.from_json(json.loads(json.dumps(vars(found)))) == found
