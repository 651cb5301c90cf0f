"""The page's rows, one for each child. An age belongs to a name, and never to a row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from voice_game.dialogue.child import key
from voice_game.dialogue.memory import Memory, named_party
from voice_game.storage.names import checked_ages, checked_names, listed_names, tidied


def filled_in(memory: Memory, rows: Sequence[Mapping[str, str]], known: Collection[str]) -> Memory:
    """Or ValueError, saying what to change.

    Each row has a `name`, an `age`, and the name that it `was` shown with. `known` has the keys of
    the children who were there before the typing began. Any other name may be half typed.
    """
    rows = [row for row in rows if tidied(row["name"])]
    names = checked_names([row["name"] for row in rows])
    if any(listed_names(name)[1:] or any(map(str.isdigit, name)) for name in names):
        raise ValueError("give each child a row, with only her name under Name")
    ages = {}
    for name, row in zip(names, rows, strict=True):
        moved = row["was"] and key(name) != key(row["was"])
        if not (moved and (key(row["was"]) in known or key(name) in known)) and (
            row["age"] or row["was"]
        ):
            ages[name] = _age(row["age"])
    half_typed = {*map(key, memory.preferences.names)} - {*known, *map(key, names)}
    children = {name: child for name, child in memory.children.items() if name not in half_typed}
    party = memory.party if names == memory.preferences.names else named_party(names)
    memory = replace(memory.preferring(names=names), party=party, children=children)
    return memory.aged(ages)


def _age(text: str) -> int | None:
    try:
        [age] = checked_ages(text) if tidied(text) else [None]
    except ValueError:
        raise ValueError("give an age in whole years, such as 3") from None
    return age
