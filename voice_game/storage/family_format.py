"""Who played last, how often each line has been said, and each child's things, as versioned JSON.

Version 1 has no children. In version 2 a child has `helped` in place of `level`.
"""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from voice_game.core import COLOURS, Seat
from voice_game.dialogue.child import EASY, HARD, MOST_WORDS, Child, OwnWord, Postcard, key
from voice_game.dialogue.memory import Memory, named_party
from voice_game.dialogue.request import MINUTES
from voice_game.listening.phonemes import ALPHABET
from voice_game.storage.medium import Files, Trouble, unused

FAMILY, VERSION = "family.json", 3
_KEYS, _CHILD_KEYS = (
    {"version", "party", "names", "told", "children", "first", "trip_s"},
    {"helped", "level", "met", "words", "offered_a_warm_up"},
)
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Family(NamedTuple):
    memory: Memory
    notices: tuple[tuple[str, str], ...] = ()
    aside: str | None = None
    """Where the file must move before it is next written, since not all of it could be read."""
    trouble: Trouble | None = None
    """Why it must not be written at all."""


def encode(memory: Memory) -> bytes:
    family = {
        "version": VERSION,
        "party": [[seat.colour, seat.name] for seat in memory.party],
        "names": memory.preferences.names,
        "told": dict(memory.told),
        "first": memory.first,
        "trip_s": memory.trip_s,
        "children": {
            child.name: {
                "level": child.asked_level,
                "met": [*map(astuple, child.met)],
                "words": [[word.term, " ".join(word.sounds), word.trust] for word in child.words],
                "offered_a_warm_up": child.offered_a_warm_up,
            }
            for child in memory.children.values()
        },
    }
    return json.dumps(family).encode()


def read(files: Files, memory: Memory, where: Callable[[str], str]) -> Family:
    """Adds what the file holds to `memory`, which has the settings."""
    data = files.get(FAMILY, b"")
    memory = replace(memory, party=named_party(memory.preferences.names))
    if isinstance(data, Trouble):
        return Family(memory, (("family_unreadable", str(data)),), trouble=data)
    if not data.strip():
        return Family(memory)
    try:
        family = json.loads(data)
        if family.get("version", 1) > VERSION:
            advice = f"{where(FAMILY)} is from a newer voice-game. Upgrade to open it."
            return Family(
                memory, (("family_unreadable", advice),), trouble=Trouble("unknown", advice)
            )
        memory = _decoded(family, memory)
        keys = (
            {*family} - _KEYS,
            *({*kept} - _CHILD_KEYS for kept in family.get("children", {}).values()),
        )
        if not any(keys):
            return Family(memory)
        cause = f"it has the unknown key {min(set().union(*keys))[:40]!r}"
    except _DAMAGE as error:
        cause = str(error) if isinstance(error, ValueError) else "it is not a family file"
    aside = unused(f"{FAMILY}.damaged", files)
    advice = f"{where(FAMILY)} is damaged ({cause}), and is kept as {where(aside)}."
    return Family(
        memory, (("family_damaged", f"{advice} Mend it, and give it its name back."),), aside
    )


def _decoded(family: Any, memory: Memory) -> Memory:
    """With the last party, unless the settings' names have changed since."""
    names, seats, children = memory.preferences.names, dict(family["party"]), dict[str, Child]()
    for name, kept in family.get("children", {}).items():
        # Release 2.0.0 took "maya" and "Maya" for two children.
        twin, child = children.get(key(name), None), _child(name, kept)
        twin = twin or child
        level = twin.asked_level if child.asked_level is None else child.asked_level
        children[key(name)] = replace(twin, asked_level=level).having_met(*child.met)
    sound = all(colour in COLOURS and name in (None, *names) for colour, name in seats.items())
    same = seats and sound and tuple(family["names"]) == names
    return replace(
        memory,
        party=tuple(Seat(*seat) for seat in seats.items()) if same else memory.party,
        told=Counter({line: max(0, int(times)) for line, times in family["told"].items()}),
        children=children,
        first=str(family.get("first", "")),
        trip_s=max(0, min(int(family.get("trip_s", 0)), 60 * MINUTES[-1])),
    )


def _child(name: str, kept: Any) -> Child:
    level = EASY if kept.get("helped") else kept.get("level")
    if level not in (None, *range(EASY, HARD + 1)):
        raise ValueError(f"{level!r} is no level")
    cards = (
        Postcard(str(game), str(term), abs(int(n)), bool(came))
        for game, term, n, came in kept["met"]
    )
    words = [
        OwnWord(str(term), (*said.split(),), max(1, int(n)))
        for term, said, n in kept.get("words", ())
    ]
    if any({*"".join(word.sounds)} - {*ALPHABET} for word in words):
        raise ValueError("a word has a letter that is no phoneme")
    offered = bool(kept.get("offered_a_warm_up"))
    return Child(name, None, level, tuple(cards), tuple(words[-MOST_WORDS:]), offered)
