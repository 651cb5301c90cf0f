"""The chase: its rules, and how it is told."""

import pytest

from tests.support import program
from tests.support.matches import new_match
from tests.support.scenes import Family, played
from tests.support.simulation import simulate

SMALL, BIG = "bunny key 1 2 close", "pizza key 4 5 back"


def chase(*values, players=2):
    return played(new_match("pigeon/chase", players), *values)


def test_the_far_store_has_more_and_brings_the_pigeon():
    assert (chase(SMALL, "near").state.loads, chase(SMALL, "near").state.chased) == ((1, 0), None)
    assert (chase(SMALL, "far").state.loads, chase(SMALL, "far").state.chased) == ((2, 0), "red")
    assert chase(SMALL, "far", SMALL, "far").state.chased == "blue"


@pytest.mark.parametrize(
    ("escape", "load"), [(["hide"], 3), (["dash", "away"], 7), (["dash", "caught"], 1)]
)
def test_whoever_is_chased_has_a_way_out(escape, load):
    match = chase(SMALL, "far", SMALL, "near", BIG, *escape)
    assert (match.state.loads[0], match.state.chased) == (load, None)


def test_after_a_round_with_nobody_to_chase_he_picks_the_leader():
    assert chase(BIG, "near", SMALL, "near").state.chased == "red"


def test_a_full_bus_ends_the_game_when_everyone_has_had_as_many_turns():
    for seed in range(5):
        game = simulate("pigeon", 3, seed, rules="chase")
        assert game.match.state.turns.taken % 3 == 0
        assert [event.key() for event in game.events].count("filled") == 1


def test_it_is_suggested_first_unless_the_game_was_named_at_the_start():
    by_voice = Family().say("pigeon", "two", "red", "blue")
    assert by_voice.ask.choices == ("long game", "chase game")
    assert by_voice.say("chase game").context.play.rules == "chase"
    script = Family(game="pigeon").say("two", "red", "blue")
    assert (script.ask.kind, script.context.play.rules) == ("roll", "classic")
    assert "chase game" in script.speech


def test_asking_for_a_chase_at_the_airport_changes_the_game_and_keeps_the_save():
    family = Family(game="airport", players=2).say("roll", "a chase game", "chase game")
    assert (family.context.play.game, family.context.play.rules) == ("pigeon", "chase")
    assert family.memory.saves["airport"].begun


def test_airport_refuses_a_chase_with_the_reason(home):
    done = program.run(home, "--text", "--game", "airport", "--rules", "chase")
    assert done.returncode == 2 and "airport has no chase" in done.stderr
