import random
from dataclasses import replace

import pytest

from tests.support.matches import new_match, playthrough
from tests.support.scenes import Family, played
from voice_game.core import End, Question
from voice_game.games.pigeon import events
from voice_game.games.pigeon.state import Walk

ALL = frozenset({"bunny", "hot_dog", "license", "key"})


def position(*values, buses=(1, 7), held=(), theirs=(), rules="classic", **state):
    """Red to spin; then the spins and choices."""
    match = new_match(f"pigeon/{rules}", len(buses))
    tokens = (frozenset(held), *[frozenset(theirs)] * (len(buses) - 1))
    start = replace(match.state, buses=buses, tokens=tokens, **state)
    return played(replace(match, state=start), *values)


def names(match):
    return {option.value: option.term for option in match.pending.options}


def test_the_board():
    board = position().rules.board
    assert board.goals == {"depot": 0, "bunny": 4, "hot_dog": 10, "license": 16, "key": 22}
    assert [i for i, kind in enumerate(board.kinds) if kind == "switch"] == [6, 18]
    assert (board.kinds.index("lose_turn"), len(board.kinds)) == (12, 24)


def test_buses_begin_on_their_start_and_the_pigeon_at_the_depot():
    state = played("pigeon", players=4).state
    assert (state.buses, state.pigeon) == ((1, 7, 13, 19), 0)


def test_the_spinner_is_half_bus_and_half_pigeon():
    assert sorted(position().pending.outcomes) == [
        f"{p} {n}" for p in ("bus", "pigeon") for n in (3, 4, 5)
    ]


@pytest.mark.parametrize(("direction", "space"), [("forward", 5), ("back", 21)])
def test_a_bus_moves_either_way(direction, space):
    match = position("bus 4", direction, held={"bunny", "key"})
    assert (match.state.buses, match.pending.player) == ((space, 7), "blue")


@pytest.mark.parametrize(("direction", "space"), [("forward", 5), ("back", 19)])
def test_the_pigeon_moves_either_way(direction, space):
    state = position("pigeon 5", direction).state
    assert (state.pigeon, state.buses) == (space, (1, 7))


@pytest.mark.parametrize("spin", ["bus 3", "bus 5"])
def test_a_needed_store_stops_the_bus_even_in_passing(spin):
    match = position(spin, "forward")
    assert (match.state.buses[0], match.state.tokens[0], match.pending.player) == (
        4,
        {"bunny"},
        "blue",
    )


def test_a_store_already_visited_is_an_ordinary_space():
    assert position("bus 4", "forward", held={"bunny"}).state.buses[0] == 5


def test_the_depot_without_all_four_is_an_ordinary_space():
    assert position("bus 3", "back", buses=(3, 7), held=ALL - {"license"}).pending.player == "blue"
    assert position("bus 4", "back", buses=(3, 7), held=ALL - {"license"}).state.buses[0] == 23


def test_the_depot_with_all_four_wins_at_once_even_in_passing():
    assert position("bus 5", "back", held=ALL).pending == End(("red",), {"red": 4, "blue": 0})


@pytest.mark.parametrize(("start", "twin"), [(23, 14), (5, 20), (11, 2), (17, 8)])
def test_a_ticket_goes_to_the_one_of_its_colour_and_does_not_chain(start, twin):
    match = position("bus 3", "forward", "ticket", buses=(start, 7))
    assert (match.state.buses[0], match.pending.player) == (twin, "blue")


def test_a_ticket_is_optional():
    assert position("bus 3", "forward", "stay", buses=(5, 7)).state.buses[0] == 8


@pytest.mark.parametrize("start", [5, 11, 17])
def test_ticket_switch_and_lose_a_turn_need_an_exact_landing(start):
    match = position("bus 4", "forward", buses=(start, 7))
    assert (match.pending.kind, match.pending.player, match.state.jammed) == ("spin", "blue", set())


def switching(*values, others=(13,), held=("bunny",), **more):
    return position("bus 5", "forward", *values, buses=(1, *others), held=held, **more)


def test_a_switch_swaps_positions_only():
    state = switching("blue", theirs={"key"}).state
    assert (state.buses, state.tokens) == ((13, 6), ({"bunny"}, {"key"}))


def test_a_switch_is_optional():
    assert switching("stay").state.buses == (6, 13)


def test_a_bus_on_the_same_space_is_not_offered():
    assert set(names(switching(others=(6, 13)))) == {"green", "stay"}
    assert switching(others=(6,)).pending.kind == "spin"


def test_switching_to_a_needed_store_collects_for_the_mover_alone():
    assert switching("blue", others=(16,)).state.tokens == ({"bunny", "license"}, set())


def test_switching_to_the_depot_with_all_four_wins():
    assert switching("blue", others=(0,), held=ALL).pending.winners == ("red",)


@pytest.mark.parametrize("space", [8, 12, 18])
def test_a_switch_never_chains(space):
    match = switching("blue", others=(space,))
    assert (match.pending.kind, match.pending.player, match.state.jammed) == ("spin", "blue", set())


def test_lose_a_turn_skips_exactly_one():
    match = position("bus 3", "back", "pigeon 3", "forward", buses=(15, 7))
    assert match.pending.player == "blue"
    assert played(match, "pigeon 3", "back").pending.player == "red"


def test_when_everyone_loses_a_turn_play_goes_on():
    assert position("bus 3", "back", "bus 3", "back", buses=(15, 15)).pending.player == "red"


def test_the_pigeon_sends_every_other_bus_there_to_its_start_with_its_tokens():
    state = position("pigeon 5", "forward", buses=(5, 5, 5), theirs={"key"}).state
    assert (state.buses, state.pigeon, state.tokens[1]) == ((5, 7, 13), 5, {"key"})


def test_the_pigeon_passing_a_bus_does_nothing():
    assert position("pigeon 5", "forward", buses=(1, 3)).state.buses == (1, 3)


def test_a_bus_landing_on_the_pigeon_does_nothing():
    assert position("bus 4", "forward", buses=(5, 7), pigeon=9).state.buses == (9, 7)


@pytest.mark.parametrize("start", [1, 3, 5, 9])
def test_the_pigeon_on_a_special_space_does_nothing(start):
    match = position("pigeon 3", "forward", pigeon=start)
    assert (match.state.pigeon, match.pending.player) == (start + 3, "blue")
    assert (match.state.jammed, match.state.tokens) == (set(), (set(), set()))


def test_buses_may_share_a_space():
    assert position("bus 4", "forward", buses=(5, 9)).state.buses == (9, 9)


def test_after_the_last_round_the_most_tokens_wins():
    match = position(theirs={"key", "bunny"}).call_last_round()
    end = played(match, "bus 3", "forward", "pigeon 3", "back").pending
    assert end == End(("blue",), {"red": 1, "blue": 2})


def test_a_way_is_named_by_where_it_leads():
    assert names(position("bus 3")) == {"forward": "bunny", "back": "key"}


def test_with_one_goal_left_the_far_way_is_the_long_way():
    assert names(position("bus 4", held=ALL)) == {"forward": "long_way", "back": "depot"}


def test_a_way_that_loses_a_turn_says_so():
    assert names(position("bus 3", buses=(15, 7)))["back"] == "lose_turn"


def test_with_several_buses_to_switch_with_the_host_asks_which():
    answers = "spin/key/spin/key/spin/hot dog/spin/license/spin/bunny/spin/switch"
    family = Family(game="pigeon", players=3, seed=137).say(*answers.split("/"))
    assert "switched" not in family.events
    assert set(family.ask.choices) == {"red", "stay"} and "Red's spot is" in family.speech
    assert family.say("blue").events[0] == "switched"


def test_staying_is_offered_even_when_three_switches_are_better():
    match = switching(others=(1, 2, 3), held=ALL)
    assert match.advice().index("stay") == match.pending.spoken - 1


@pytest.mark.parametrize(
    ("buses", "named"),
    [
        ((12, 7, 17), {"forward": "blue", "back": "green"}),
        ((19, 7), {"forward": "blue", "back": "red"}),
        ((6, 7), {"forward": "blue", "back": "away"}),
    ],
)
def test_a_shoo_is_named_by_whom_he_would_creep_toward(buses, named):
    match = position("pigeon 3", buses=buses)
    assert names(match) == named
    assert played(match, "forward").events[1] == events.RightBehind("blue", "hopeful")


def test_a_shoo_still_takes_the_stores_and_away_as_before():
    forward, back = position("pigeon 3", buses=(19, 7)).pending.options
    assert {"bunny", "away"} <= set(forward.also)
    assert set(back.also) == {"back", "key"}


def test_a_way_says_whether_this_spin_gets_there():
    styles = {o.term: o.style for o in position("bus 3", held={"key"}).pending.options}
    assert styles == {"bunny": "get", "license": "place"}
    assert {option.style for option in position("bus 3").pending.options} == {"plain"}
    assert position("bus 3", held=ALL - {"hot_dog", "bunny"}).pending.options[1].style == "far"


@pytest.mark.parametrize(("start", "nearness"), [(4, "next"), (0, "near"), (22, "far")])
def test_one_spin_away_is_said_only_when_any_bus_spin_would_do(start, nearness):
    match = position("bus 3", "forward", buses=(start, 7), held=ALL - {"hot_dog"})
    assert match.events[-1].nearness == nearness


def test_his_moods_build_to_one_tantrum():
    matches = playthrough("pigeon", 3, 1, random.Random(1))
    moods = [e.mood for m in matches for e in m.events if isinstance(e, events.MoodChanged)]
    assert moods == ["sneaky", "grumpy", "worn_out"]


def test_a_gentle_host_never_moves_the_childs_bus():
    could = 0
    for seed in range(12):
        for match in playthrough("pigeon", 2, seed, random.Random(seed)):
            if isinstance(question := match.pending, Question) and question.player == "blue":
                could += question.kind in ("catch", "switch")
                gently = match.choose(match.advice(gentle=True)[0])
                assert gently.state.buses[0] == match.state.buses[0]
    assert could > 10


def test_a_gentle_host_drives_well_unless_it_is_ahead():
    def agrees(theirs):
        match = position("bus 3", held={"key"}, theirs=theirs)
        return match.advice(gentle=True) == match.advice()

    assert (agrees({"key"}), agrees(())) == (True, False)


def test_comfort_is_something_true():
    match = position(theirs={"key"})
    comforts = [match.rules.report(match.state, "comfort", p)[0] for p in ("red", "blue")]
    assert comforts == [events.GladOfBus("red"), events.GladOfTokens("blue", ("key",))]


def test_in_a_quick_game_any_two_things_open_the_depot():
    assert position("bus 3", "back", rules="quick", held={"key"}).pending.player == "blue"
    match = position("bus 3", "back", rules="quick", held={"key", "license"})
    assert match.pending.winners == ("red",)


def test_a_team_shares_what_it_finds_and_any_bus_brings_it_home():
    assert position("bus 4", "forward", rules="team", theirs={"bunny"}).state.buses[0] == 5
    end = position("bus 3", "back", rules="team", held=ALL, theirs={"pizza", "umbrella"}).pending
    assert (end.won, end.winners) == (True, ("red", "blue"))


def test_the_host_moves_a_teams_pigeon_until_he_gets_his_ride():
    match = position("pigeon 4", rules="team", walk=Walk(7))
    assert (match.pending.kind, match.pending.player) == ("spin", "blue")
    match = played(match, "pigeon 3")
    assert match.events[-1] == events.WalkReached("there")
    assert (match.pending.won, match.pending.winners) == (False, ())


@pytest.mark.parametrize(("gone", "won"), [(10, True), (80, False)])
def test_a_team_that_stops_early_wins_if_it_is_ahead(gone, won):
    match = position(rules="team", held=ALL, walk=Walk(100, gone)).call_last_round()
    assert played(match, "pigeon 3", "pigeon 3").pending.won is won
