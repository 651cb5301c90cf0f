import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from tests.support.hops import Hops
from tests.support.matches import new_match, replayed
from tests.support.scenes import played
from voice_game.core import Chance, IllegalChoice, Match, Record, Seat, Step

EVERY_GAME = pytest.mark.parametrize("game", ["airport", "pigeon"])


def long_record(turns):
    steps = (Step("chance", "toss", "1"), Step("child", "hop", "big")) * turns
    return Record("hops", {"pond": 10**9}, 1, (Seat("red"), Seat("blue")), steps)


def replay(record):
    return Match.replay(Hops(record.components), record)


def play(record):
    match = replay(replace(record, steps=()))
    for step in record.steps:
        match = match.take(step)
    return match


@pytest.mark.parametrize("way", [replay, play])
def test_memory_grows_in_step_with_a_games_length(way):
    def peak(turns):
        tracemalloc.start()
        way(long_record(turns))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) < 5 * peak(500)


def test_a_very_long_game_replays_undoes_and_is_freed_on_a_small_stack():
    program = """
import threading
from tests.core.test_match import long_record, replay
def run():
    print(len(replay(long_record(15_000)).undo().undo().record.steps))
threading.stack_size(512 * 1024)
threading.Thread(target=run).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.strip() == b"29997"


def test_rules_with_none_of_the_additions_still_play():
    match = replay(long_record(1)).draw()
    assert (match.variant, match.can_join) == ("classic", False)
    assert match.advice() == match.advice(gentle=True) == ["big", "little"]


def test_advice_needs_a_question():
    with pytest.raises(IllegalChoice):
        new_match("airport").advice()


@EVERY_GAME
def test_who_may_join(game):
    match = new_match(game)
    assert match.can_join
    assert not match.call_last_round().can_join
    assert not new_match(game, players=4).can_join
    for colour in ("red", "pink"):
        with pytest.raises(IllegalChoice):
            match.join(Seat(colour))


@EVERY_GAME
def test_a_player_who_joins_in_a_later_round_comes_after_everyone_else(game):
    match, order = new_match(game), []
    while match.state.turns.taken < 3:
        match = (
            match.draw() if isinstance(match.pending, Chance) else match.choose(match.advice()[0])
        )
    turns = match.join(Seat("yellow")).state.turns
    for _ in range(4):
        order, turns = [*order, turns.player], turns.next()
    assert order == ["blue", "yellow", "red", "blue"]


def test_a_join_is_not_an_answer_and_must_match_the_seats():
    with pytest.raises(IllegalChoice):
        played("airport", "load_1 load_1").take(Step("join", value="cat"))
    record = new_match("pigeon").join(Seat("green")).record
    with pytest.raises(IllegalChoice):
        replayed(replace(record, seats=(*record.seats[:2], Seat("yellow"))))


def test_undo_keeps_a_name_that_was_given_since():
    match = played("airport", "load_1 load_1", "cat")
    seats = (Seat("red", "Maya"), Seat("blue"))
    assert match.with_seats(seats).undo().record.seats == seats
