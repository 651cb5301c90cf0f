"""Who played last, and how often each line has been said."""

import json
from collections import Counter
from pathlib import Path

from voice_game.core import COLOURS, Seat
from voice_game.dialogue.memory import Memory, named_party
from voice_game.storage.files import read_bounded, write_atomically

MAX_FAMILY_BYTES = 200_000
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def write(path: Path, memory: Memory) -> None:
    family = {
        "version": 1,
        "party": [[seat.colour, seat.name] for seat in memory.party],
        "names": memory.preferences.names,
        "told": memory.told,
    }
    write_atomically(path, json.dumps(family).encode())


def load(path: Path, names: tuple[str, ...]) -> tuple[tuple[Seat, ...], Counter[str]]:
    """Losing this file costs a few repeated lessons, so damage passes in silence."""
    try:
        family = json.loads(read_bounded(path, MAX_FAMILY_BYTES))
        told = Counter({key: max(0, int(times)) for key, times in family["told"].items()})
        seats = dict(family["party"])
        unchanged = tuple(family["names"]) == names
        sound = all(c in COLOURS and name in (None, *names) for c, name in seats.items())
    except (OSError, *_DAMAGE):
        return named_party(names), Counter()
    if seats and unchanged and sound:
        return tuple(Seat(*seat) for seat in seats.items()), told
    return named_party(names), told
