from collections import Counter
from itertools import pairwise

import pytest

from voice_game.language.catalogue import Catalogue
from voice_game.narration.deck import card
from voice_game.narration.narrator import Line, Narrator, within_attention_span

PROMPTS = {
    "say": {
        "plain": ["One.", "Two.", "Three."],
        "lesson": {"say": "Long.", "brief": "Short.", "teach": "Once."},
        "joking": {"say": "News.", "extra": ["> Ha. Ha.", "> Ho."]},
        "leaving": "Off! | ~{who}:1",
        "arriving": "+{who}:2",
        "begging": "Oh! | ?plea | Next.",
    },
    "lines": {"leader": "{player}", "everyone": "{player} and everyone"},
    "tales": {"cat": [["Why one.", "End one."], ["Why two.", "End two."]]},
    "moments": {
        "plea": {
            "say": "no",
            "setup": ["> Please, {other}.", "> Pretty please."],
            "ask": "{who}, can he?",
            "shout": "> Bother.",
            "yes": "> Really?",
            "without": "No.",
        },
        "roar": {"say": "roar", "big": True, "ask": "Roar!", "shout": "Wow."},
    },
}
FULL = [Line("word " * 33)]


@pytest.fixture
def told():
    return Counter()


@pytest.fixture
def narrator(told):
    return Narrator(Catalogue(None, PROMPTS), told, {"red": "+plain | ?{x}"}, "game.")


def said(lines):
    return " ".join(line.text for line in lines)


@pytest.mark.parametrize("size", [2, 3, 4, 9])
def test_every_card_is_dealt_before_any_again_and_none_twice_running(size):
    dealt = [card("deck", size, n) for n in range(40 * size)]
    passes = [tuple(dealt[start : start + size]) for start in range(0, len(dealt), size)]
    assert all(sorted(one) == list(range(size)) for one in passes)
    assert all(a != b for a, b in pairwise(dealt))
    assert len(set(passes)) > 2 or size == 2


def test_a_new_narrator_goes_on_where_the_last_left_off(narrator, told):
    narrator.say("plain")
    assert said(Narrator(narrator.catalogue, told, {}, "game.").say("plain")) == "Two."


def test_a_lesson_comes_once_and_the_line_gets_brief(narrator):
    heard = [said(narrator.say("lesson")) for _ in range(5)]
    assert heard == ["Long. Once.", "Long.", "Short.", "Short.", "Short."]


def test_an_extra_that_does_not_fit_goes_back_on_the_deck(narrator, told):
    assert said(narrator.say("joking")) == "News."
    assert said(within_attention_span(FULL + narrator.say("joking"), told)[1:]) == "News."
    narrator.say("joking")
    assert said(within_attention_span(narrator.say("joking"), told)) == "News. Ha. Ha."


def test_only_as_many_extras_go_as_must(narrator, told):
    lines = [
        Line("word " * 30),
        *narrator.say("leaving", who="cat"),
        *narrator.say("leaving", who="cat"),
    ]
    assert said(within_attention_span(lines, told)[1:]) == "Off! Why one. Off!"


def test_less_talking_uses_up_no_extras(narrator):
    narrator.terse = True
    assert said(narrator.say("leaving", who="cat")) == "Off!"
    narrator.terse = False
    assert said(narrator.say("leaving", who="cat")) == "Off! Why one."


def test_a_tale_ends_as_it_began_and_only_if_its_beginning_was_heard(narrator, told):
    within_attention_span(FULL + narrator.say("leaving", who="cat"), told)
    assert narrator.say("arriving", who="cat") == []
    for ending in ("End one.", "End two."):
        narrator.say("leaving", who="cat")
        assert said(narrator.say("arriving", who="cat")) == ending
        assert narrator.say("arriving", who="cat") == []


def test_a_moment_is_only_marked_until_it_is_taken(narrator):
    lines = narrator.say("begging", other="blue")
    assert said(within_attention_span(lines)) == "Oh! Next."
    (moment,) = {line.moment for line in lines} - {None}
    assert (moment.say, moment.big) == ("no", False)
    assert said(narrator.without(moment)) == "No."
    invitation = narrator.invite(moment, "green", everyone=True)
    assert said(invitation) == "Please, blue. Green and everyone, can he?"
    assert [line.role for line in invitation] == ["news", "question"]


def test_a_name_in_an_invitation_is_only_text(narrator):
    moment = narrator.say("begging", other="blue")[1].moment
    assert narrator.invite(moment, "red", everyone=False)[-1].text == "+plain | ?{x}, can he?"


def test_a_yes_counts_as_a_shout_unless_it_has_its_own_answer(narrator):
    plea, roar = narrator.catalogue.moments.values()
    hows = ("shout", "yes", "silence")
    assert [said(narrator.respond(plea, how)) for how in hows] == ["Bother.", "Really?", ""]
    assert [said(narrator.respond(roar, how)) for how in hows] == ["Wow.", "Wow.", ""]
