"""Matches played straight against the rules, with no dialogue."""

from tests.support.scenes import registry
from voice_game.core import COLOURS, Chance, End, Record, Seat


def replayed(record):
    return registry().games[record.game].replay(record)


def new_match(game, players=2, seed=1):
    """`game` may name a variant, as in "airport/team"."""
    name, _, variant = game.partition("/")
    components = registry().games[name].variants[variant or "classic"]
    return replayed(Record(name, components, seed, tuple(map(Seat, COLOURS[:players]))))


def playthrough(start, players, seed, chooser):
    """Every match on the way to the end, from a match or a game's name, choosing at random."""
    match = new_match(start, players, seed) if isinstance(start, str) else start
    for _ in range(5000):
        yield match
        pending = match.pending
        if isinstance(pending, End):
            return
        drawn = isinstance(pending, Chance)
        match = match.draw() if drawn else match.choose(chooser.choice(pending.options).value)
    raise AssertionError("the game did not end")
