"""What the host remembers of a family from one sitting to the next."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core import COLOURS, Record, Seat
from voice_game.dialogue.child import MOST_WORDS, Child, key, known_as, rebased

VOLUMES = range(1, 11)
SPEEDS = range(1, 8)
# Whoever has not played for longest makes way, so that the family file stays small.
MOST_CHILDREN = 24


@dataclass(frozen=True)
class Preferences:
    names: tuple[str, ...] = ()
    volume: int = 7
    speed: int = 4
    talk: Literal["normal", "less"] = "normal"


@dataclass(frozen=True)
class Memory:
    preferences: Preferences = field(default_factory=Preferences)
    saves: Mapping[str, Record] = field(default_factory=dict)
    """Games in progress, the most recently played last."""
    party: tuple[Seat, ...] = ()
    """The children who played last."""
    told: Counter[str] = field(default_factory=Counter)
    """How often each line has been said."""
    shelf: tuple[Record, ...] = ()
    """Unfinished games that others have displaced, the latest last."""
    children: Mapping[str, Child] = field(default_factory=dict)
    """By the `key` of each name."""
    first: str = ""
    """The colour whose turn it is to start a game."""
    trip_s: int = 0
    """What is left of a trip that is under way."""
    forgotten: tuple[str, ...] = field(default=(), compare=False)
    """Never stored. It tells the store whom to erase from files that the host has not seen."""

    @property
    def everyone(self) -> list[str]:
        """Every child who is stored anywhere."""
        records = (*self.shelf, *self.saves.values())
        seated = (seat.name for record in records for seat in record.seats if seat.name)
        names = (*seated, *(c.name for c in self.children.values()), *self.preferences.names)
        return [*{key(name): name for name in dict.fromkeys(names)}.values()]

    @property
    def ages(self) -> dict[str, int]:
        return {child.name: child.age for child in self.children.values() if child.age}

    def child(self, name: str) -> Child:
        return self.children.get(key(name), Child(name))

    def knowing(self, child: Child) -> Self:
        others = [
            (other, kept) for other, kept in self.children.items() if other != key(child.name)
        ]
        room = max(MOST_CHILDREN, len(self.children))
        return replace(self, children=dict([*others, (key(child.name), child)][-room:]))

    def aged(self, ages: Mapping[str, int | None]) -> Self:
        """A new age takes the place of any level that was asked for."""
        memory = self
        for name, age in ages.items():
            if (child := self.child(name)).age != age:
                memory = memory.knowing(replace(child, age=age, asked_level=None))
        return memory

    def with_stored_ages(self, ages: Mapping[str, int]) -> Self:
        """A parent may edit them, so they are kept in the settings, apart from the rest of her."""
        aged = {key(name): replace(self.child(name), age=age) for name, age in ages.items()}
        return replace(self, children={**self.children, **aged})

    def renaming(self, old: str, new: str) -> Self:
        """Her things go with her. If `new` is known already, they are added to that child's."""
        moved, own = self.child(old), self.child(new)
        level = moved.asked_level if own.asked_level is None else own.asked_level
        child = replace(moved, name=own.name, age=own.age or moved.age, asked_level=level)
        return self._calling(old, new).knowing(
            replace(child, words=(*moved.words, *own.words)[-MOST_WORDS:]).having_met(*own.met)
        )

    def forgetting(self, name: str) -> Self:
        party = tuple(seat for seat in self.party if key(known_as(seat)) != key(name))
        return replace(self._calling(name, None), party=party, forgotten=(*self.forgotten, name))

    def rebased(self, before: Self, after: Self) -> Self:
        """With whatever changed from `before` to `after` in the settings and the children."""
        children = dict(self.children)
        for name in before.children.keys() - after.children.keys():
            children.pop(name, None)
        for name, child in after.children.items():
            if child != before.children.get(name):
                old = before.child(child.name)
                children[name] = children.pop(name, old).rebased(old, child)
        changed = {
            name: vars(after)[name]
            for name in ("party", "first", "trip_s")
            if vars(before)[name] != vars(after)[name]
        }
        preferences = rebased(self.preferences, before.preferences, after.preferences)
        return replace(self, preferences=preferences, children=children, **changed)

    def keeping(self, record: Record, displacing: Record | None = None) -> Self:
        """Saves a game. A different one in its place goes to the shelf, once this one has begun.

        Games differ by their seeds. With `--seed` they may not, and `displacing` tells them apart.
        """
        old = self.saves.get(record.game)
        shelf = tuple(shelved for shelved in self.shelf if shelved != record)
        if old and old.begun and old != record and (old == displacing or old.seed != record.seed):
            if not record.begun:
                return self
            shelf = (*(shelved for shelved in shelf if shelved != old), old)
        others = {game: saved for game, saved in self.saves.items() if game != record.game}
        return replace(self, saves={**others, record.game: record}, shelf=shelf)

    def without(self, record: Record) -> Self:
        return replace(self, saves={g: saved for g, saved in self.saves.items() if saved != record})

    def preferring(self, **changes: Any) -> Self:
        return replace(self, preferences=replace(self.preferences, **changes))

    def with_party(self, party: tuple[Seat, ...]) -> Self:
        """The order stays as the family first gave it, and one child alone displaces nobody."""
        party = self.party if {*party} == {*self.party} else party
        names = tuple(seat.name for seat in party if seat.name)
        alone = not party[1:] and {*names} < {*self.preferences.names}
        memory = replace(self.preferring(names=names) if names and not alone else self, party=party)
        for name in names:
            memory = memory.knowing(replace(memory.child(name), name=name))
        return memory

    def _calling(self, old: str, new: str | None) -> Self:
        names = (new if key(name) == key(old) else name for name in self.preferences.names)
        return replace(
            self.preferring(names=tuple(filter(None, names))),
            party=renamed(self.party, old, new),
            children={other: child for other, child in self.children.items() if other != key(old)},
            saves={game: with_name(saved, old, new) for game, saved in self.saves.items()},
            shelf=tuple(with_name(shelved, old, new) for shelved in self.shelf),
        )


def renamed(seats: Iterable[Seat], old: str, new: str | None) -> tuple[Seat, ...]:
    return tuple(replace(s, name=new) if s.name and key(s.name) == key(old) else s for s in seats)


def with_name(record: Record, old: str, new: str | None) -> Record:
    return replace(record, seats=renamed(record.seats, old, new))


def named_party(names: tuple[str, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(colour, name) for colour, name in zip(COLOURS, names, strict=False))
