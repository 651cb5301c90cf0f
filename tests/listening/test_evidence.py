"""Close calls between an answer and its refusal, which synthetic voices give only now and then."""

import pytest

from tests.support.scenes import SCENES
from voice_game.listening.evidence import Evidence, Hypothesis, weigh
from voice_game.listening.expectation import expectation


def guess(scene, readings, narrow=(), spoken_s=1.4):
    decode = [Hypothesis(*reading) for reading in readings]
    evidence = Evidence([[Hypothesis(*word)] for word in narrow], decode, decode, spoken_s)
    return weigh(evidence, expectation(SCENES[scene]().ask))


@pytest.mark.parametrize("refusal", ["don't go to the forest", "never go to the forest"])
@pytest.mark.parametrize(("behind", "sure"), [(1, False), (8, True)])
def test_a_sentence_is_checked_when_its_refusal_is_close_behind(refusal, behind, sure):
    heard = guess("destination", [("go to the forest", 100), (refusal, 100 - behind)])
    assert (heard.text, heard.sure) == ("go to the forest", sure)


def test_a_bare_answer_does_not_outvote_the_no_before_it():
    heard = guess("action", [("no fly", 100), ("fly", 96)], [("fly", 96)] * 3, spoken_s=0.6)
    assert heard.text == "no fly"
