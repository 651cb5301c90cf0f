"""Choices that a child can picture, a race that is told, and stories that go on."""

from functools import cache

import pytest

from tests.support.scenes import registry
from tests.support.simulation import evenings, simulate

STANDINGS = {"leading", "close_race", "level_race"}


@cache
def games(game, rules):
    return [simulate(game, 2 + seed % 3, seed, "random", rules=rules) for seed in range(6)]


def turns(game, rules="classic"):
    return [turn for one in games(game, rules) for turn in one.turns]


def words(turn):
    return " ".join(line.text for line in turn.lines)


@pytest.mark.parametrize("rules", ["classic", "quick", "team"])
def test_no_dud_is_offered_and_nobody_sends_the_pigeon_after_herself(rules):
    for turn in (*turns("pigeon", rules), *turns("airport", rules)):
        assert "go home" not in turn.ask.choices and turn.ask.player not in turn.ask.choices
        best = turn.ask.choices[-1]
        assert not {"traffic jam", "long way"} & ({*turn.ask.choices} - {best}), words(turn)


def test_a_ticket_or_a_switch_says_where_it_leads():
    tickets = [turn for turn in turns("pigeon") if "ticket" in turn.ask.choices]
    switches = [turn for turn in turns("pigeon") if "switch" in turn.ask.choices]
    assert tickets and all("A ticket jumps you" in words(turn) for turn in tickets)
    assert switches and all("spot is" in words(turn) for turn in switches)


def test_animals_for_one_place_are_pointed_out():
    assert any("can share your" in words(turn) for turn in turns("airport"))


@pytest.mark.parametrize("rules", ["classic", "quick"])
def test_airport_tells_the_standing_and_everyone_gets_to_fly(rules):
    for one in games("airport", rules):
        told = [event for event in one.events if event.key() in STANDINGS]
        assert (2 if rules == "classic" else 0) <= len(told) <= 4
        assert all(event.total for event in told)
        flown = {event.player for event in one.events if event.key() in ("flew", "night_flight")}
        assert flown == set(one.end.scores)


@pytest.mark.parametrize(("game", "rules"), [("airport", "classic"), ("pigeon", "chase")])
def test_whoever_did_not_win_gets_a_kind_word(game, rules):
    for one in games(game, rules):
        after_the_verdict = words(one.turns[-1]).partition("Hooray for")[2]
        for colour in one.end.scores.keys() - {*one.end.winners}:
            assert colour.title() in after_the_verdict


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_a_team_feels_a_loss_coming(game):
    played = (simulate(game, 2, seed, "random", rules="team") for seed in range(200))
    lost = next(one for one in played if not one.end.won)
    told = " ".join(words(turn) for turn in lost.turns[-16:-1])
    assert "hop" in told or "more turns" in told


def test_the_twentieth_chase_still_has_a_scheme_of_its_own():
    *earlier, last = evenings("pigeon", 2, 1, 20, rules="chase", join_in=True)
    heard = {sentence for one in earlier for sentence in one.sentences}
    schemes = registry().games["pigeon"].catalogue.tales["scheme"]
    steps = [step.removeprefix("> ") for step in schemes[19][1:-1]]
    assert len({*steps} & {*last.sentences} - heard) >= 7
