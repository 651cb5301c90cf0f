"""Properties that hold for every game, at every player count."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.scenes import played, registry
from voice_game.core import Chance, End, IllegalChoice, Question

every_game = pytest.mark.parametrize(
    ("game", "players"), [(game, players) for game in registry().games for players in (2, 3, 4)]
)
seeded = given(seed=st.integers(0, 2**32), chooser=st.randoms(use_true_random=True))
few = settings(max_examples=8)


def playthrough(game, players, seed, chooser):
    match = played(game, players=players, seed=seed)
    for _ in range(5000):
        yield match
        pending = match.pending
        if isinstance(pending, End):
            return
        drawn = isinstance(pending, Chance)
        match = match.draw() if drawn else match.choose(chooser.choice(pending.options).value)
    raise AssertionError("the game did not end")


def airport_pieces(before, after, rules):
    cards = [*after.stacks, *(card for won in after.won for card in won)]
    assert Counter(cards) == Counter(rules.start(after.turns.players).stacks)
    present = [*after.waiting, *after.arriving, *(p for plane in after.planes for p in plane)]
    assert len(set(present)) == len(present) == len(after.stacks)
    assert all(len(plane) <= 3 for plane in after.planes)


def pigeon_pieces(before, after, rules):
    assert len(after.buses) == len(after.turns.players)
    assert all(0 <= space < 24 for space in (*after.buses, after.pigeon))
    assert all(
        old <= new <= set(rules.board.stores)
        for old, new in zip(before.tokens, after.tokens, strict=True)
    )
    assert sum(map(len, after.tokens)) - sum(map(len, before.tokens)) <= 1


# A game with pieces of its own adds its check here.
CONSERVED = {"airport": airport_pieces, "pigeon": pigeon_pieces}


@every_game
@few
@seeded
def test_play_ends_with_the_best_score_among_the_winners(game, players, seed, chooser):
    *_, last = playthrough(game, players, seed, chooser)
    end = last.pending
    assert len(end.scores) == players
    assert end.winners
    assert all(end.scores[winner] == max(end.scores.values()) for winner in end.winners)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game", CONSERVED)
@few
@seeded
def test_pieces_are_conserved(game, players, seed, chooser):
    matches = list(playthrough(game, players, seed, chooser))
    for before, after in pairwise(matches):
        CONSERVED[game](before.state, after.state, after.rules)


@every_game
@few
@seeded
def test_illegal_choices_are_refused(game, players, seed, chooser):
    for match in playthrough(game, players, seed, chooser):
        pending = match.pending
        illegal = {"nonsense", ""}
        if isinstance(pending, Question):
            illegal |= pending.refused.keys() - {option.value for option in pending.options}
        if not isinstance(pending, Chance):
            with pytest.raises(IllegalChoice):
                match.draw()
        for value in illegal:
            with pytest.raises(IllegalChoice):
                match.choose(value)


@every_game
@few
@seeded
def test_replay_gives_the_same_state(game, players, seed, chooser):
    matches = list(playthrough(game, players, seed, chooser))
    for match in (chooser.choice(matches), matches[-1]):
        assert registry().games[game].replay(match.record).state == match.state


@every_game
@few
@seeded
def test_questions_have_distinct_names_and_advice_on_every_option(game, players, seed, chooser):
    for match in playthrough(game, players, seed, chooser):
        if isinstance(question := match.pending, Question):
            assert len({option.term for option in question.options}) == len(question.options) > 1
            assert sorted(match.rules.advice(match.state)) == sorted(
                o.value for o in question.options
            )


@every_game
@few
@seeded
def test_other_choices_never_change_the_draws(game, players, seed, chooser):
    def draws():
        *_, last = playthrough(game, players, seed, chooser)
        kinds = {}
        for step in last.record.steps:
            if step.source == "chance":
                kinds.setdefault(step.kind, []).append(step.value)
        return kinds

    one, other = draws(), draws()
    for kind in one.keys() & other.keys():
        assert all(a == b for a, b in zip(one[kind], other[kind], strict=False))


@every_game
@few
@seeded
def test_undo_returns_to_the_question_before_the_last_choice(game, players, seed, chooser):
    asked = None
    for match in playthrough(game, players, seed, chooser):
        assert match.undo() == asked
        asked = match if isinstance(match.pending, Question) else asked


@every_game
@few
@seeded
def test_last_round_gives_nobody_more_than_one_turn(game, players, seed, chooser):
    match = chooser.choice(list(playthrough(game, players, seed, chooser))[:-1]).call_last_round()
    turns = Counter()
    while not isinstance(pending := match.pending, End):
        if isinstance(pending, Chance):
            turns[pending.player] += pending.prompted
            match = match.draw()
        else:
            match = match.choose(pending.options[0].value)
    assert max(turns.values(), default=0) <= 1


@every_game
def test_a_record_with_an_impossible_step_does_not_replay(game, players):
    record = played(game, players=players).draw().record
    forged = replace(record, steps=(replace(record.steps[0], value="seven"),))
    with pytest.raises(IllegalChoice):
        registry().games[game].replay(forged)
