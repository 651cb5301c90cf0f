"""Who played last, how often each line has been said, and keepsakes, as versioned JSON."""

import json
from collections import Counter
from dataclasses import astuple
from typing import Any

from voice_game.core import COLOURS, Seat
from voice_game.dialogue.memory import Child, Memory, Postcard, named_party

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def encode(memory: Memory) -> bytes:
    family = {
        "version": 2,
        "party": [[seat.colour, seat.name] for seat in memory.party],
        "names": memory.preferences.names,
        "told": dict(memory.told),
        "children": {
            name: {"helped": child.helped, "met": [*map(astuple, child.met)]}
            for name, child in memory.children.items()
        },
    }
    return json.dumps(family).encode()


def decode(
    data: bytes, names: tuple[str, ...]
) -> tuple[tuple[Seat, ...], Counter[str], dict[str, Child]]:
    """The last party, unless the settings' `names` have changed since, and the rest.

    Version 1 has no children. Damage passes in silence, since nobody could mend it.
    """
    try:
        family = json.loads(data)
        told = Counter({key: max(0, int(times)) for key, times in family["told"].items()})
        seats = dict(family["party"])
        children = {name: _child(**kept) for name, kept in family.get("children", {}).items()}
        unchanged = tuple(family["names"]) == names
        sound = all(c in COLOURS and name in (None, *names) for c, name in seats.items())
    except _DAMAGE:
        return named_party(names), Counter(), {}
    if seats and unchanged and sound:
        return tuple(Seat(*seat) for seat in seats.items()), told, children
    return named_party(names), told, children


def _child(helped: bool, met: list[Any]) -> Child:
    cards = (Postcard(str(game), str(term), abs(int(n)), bool(came)) for game, term, n, came in met)
    return Child(bool(helped), tuple(cards))
