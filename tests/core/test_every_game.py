"""Properties that hold for every game and variant, at every player count."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.matches import new_match, playthrough, replayed
from tests.support.scenes import registry
from voice_game.core import COLOURS, Chance, End, IllegalChoice, Question, Seat

TABLES = [
    (f"{game}/{variant}", players)
    for game, box in registry().games.items()
    for variant in box.variants
    for players in {"classic": (2, 3, 4), "quick": (2, 4), "team": (1, 3), "chase": (2, 4)}[variant]
]
every_game = pytest.mark.parametrize(("game", "players"), TABLES)
seeded = given(seed=st.integers(0, 2**32), chooser=st.randoms(use_true_random=True))
few = settings(max_examples=5)


def airport_pieces(before, after, rules):
    cards = [*after.stacks, *(card for won in after.won for card in won)]
    assert Counter(cards) == Counter(rules.start(after.turns.players).stacks)
    present = [*after.waiting, *after.arriving, *(p for plane in after.planes for p in plane)]
    assert len(set(present)) == len(present)
    assert after.boarded <= rules.parts.tickets
    # Whoever gets no ticket goes home.
    assert len(present) == len(after.stacks) or after.boarded == rules.parts.tickets < 16
    assert all(len(plane) <= 3 for plane in after.planes)


def chase_pieces(before, after, rules):
    gains = [new - old for old, new in zip(before.loads, after.loads, strict=True)]
    assert min(after.loads) >= 0 and -1 <= gains.pop(before.turns.seat) <= 5 and not any(gains)
    assert after.chased in (None, *after.turns.players)


def pigeon_pieces(before, after, rules):
    assert len(after.buses) == len(after.turns.players)
    assert all(0 <= space < len(rules.board.kinds) for space in (*after.buses, after.pigeon))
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
    assert last.variant == game.partition("/")[2]
    if last.variant == "team" or last.record.components.get("together"):
        assert end.winners == {True: tuple(end.scores), False: ()}[end.won]
    else:
        assert end.won is None
        assert {end.scores[winner] for winner in end.winners} == {max(end.scores.values())}


@pytest.mark.parametrize(
    ("game", "players"), [t for t in TABLES if t[0].split("/")[0] in CONSERVED]
)
@few
@seeded
def test_pieces_are_conserved(game, players, seed, chooser):
    matches = list(playthrough(game, players, seed, chooser))
    for before, after in pairwise(matches):
        check = chase_pieces if after.variant == "chase" else CONSERVED[after.record.game]
        check(before.state, after.state, after.rules)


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
        assert replayed(match.record).state == match.state


@every_game
@few
@seeded
def test_questions_have_distinct_names_and_advice_on_every_option(game, players, seed, chooser):
    for match in playthrough(game, players, seed, chooser):
        if isinstance(question := match.pending, Question):
            assert len({option.term for option in question.options}) == len(question.options) > 1
            for advice in (match.rules.advice(match.state), match.advice(), match.advice(True)):
                assert sorted(advice) == sorted(option.value for option in question.options)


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
    record = new_match(game, players).draw().record
    forged = replace(record, steps=(replace(record.steps[0], value="seven"),))
    with pytest.raises(IllegalChoice):
        replayed(forged)


@pytest.mark.parametrize(("game", "players"), [table for table in TABLES if table[1] < 4])
@few
@seeded
def test_a_late_player_goes_last_and_can_be_replayed_and_undone(game, players, seed, chooser):
    seat = Seat(COLOURS[players], "Dad")
    matches = list(playthrough(game, players, seed, chooser))
    for match in (matches[0], chooser.choice(matches), matches[-1]):
        if not match.can_join:
            with pytest.raises(IllegalChoice):
                match.join(seat)
            continue
        joined = match.join(seat)
        assert joined.pending.player == match.pending.player
        assert joined.undo() == match
        *_, last = playthrough(joined, players, seed, chooser)
        assert tuple(last.pending.scores) == COLOURS[: players + 1]
        assert last.record.seats[-1] == seat
        assert replayed(last.record).state == last.state
