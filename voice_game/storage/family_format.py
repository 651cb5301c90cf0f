"""Who played last, and how often each line has been said, as versioned JSON."""

import json
from collections import Counter

from voice_game.core import COLOURS, Seat
from voice_game.dialogue.memory import Memory, named_party

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def encode(memory: Memory) -> bytes:
    family = {
        "version": 1,
        "party": [[seat.colour, seat.name] for seat in memory.party],
        "names": memory.preferences.names,
        "told": dict(memory.told),
    }
    return json.dumps(family).encode()


def decode(data: bytes, names: tuple[str, ...]) -> tuple[tuple[Seat, ...], Counter[str]]:
    """The last party, unless the settings' `names` have changed since, and what it was told.

    Losing this costs a few repeated lessons, so damage passes in silence, as does no data.
    """
    try:
        family = json.loads(data)
        told = Counter({key: max(0, int(times)) for key, times in family["told"].items()})
        seats = dict(family["party"])
        unchanged = tuple(family["names"]) == names
        sound = all(c in COLOURS and name in (None, *names) for c, name in seats.items())
    except _DAMAGE:
        return named_party(names), Counter()
    if seats and unchanged and sound:
        return tuple(Seat(*seat) for seat in seats.items()), told
    return named_party(names), told
