"""What the host knows before a word is said, and what it remembers for next time."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core import COLOURS, Match, Record, Rules, Seat
from voice_game.language.catalogue import Catalogue

VOLUMES = range(1, 11)
SPEEDS = range(1, 8)
AGES = range(1, 121)
MINUTES = range(1, 181)
CLASSIC, QUICK, TEAM, CHASE = WAYS_TO_PLAY = ("classic", "quick", "team", "chase")
# Up to this age a child gets more help, and from that one, more to work out.
YOUNG, OLDER = 4, 6
# Whoever has not played for longest makes way, so that the family file stays small.
MOST_CHILDREN = 24


@dataclass(frozen=True)
class Game:
    rules: Callable[[Mapping[str, Any]], Rules[Any]]
    components: Mapping[str, Any]
    catalogue: Catalogue
    variants: Mapping[str, Mapping[str, Any]]
    """The components for each way to play: classic, and perhaps others."""

    def replay(self, record: Record) -> Match:
        return Match.replay(self.rules(record.components), record)

    def can_replay(self, record: Record) -> bool:
        try:
            self.replay(record)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            return False
        return True


@dataclass(frozen=True)
class Registry:
    """The games on offer, and the prompts for choosing among them."""

    catalogue: Catalogue
    games: Mapping[str, Game]

    @property
    def catalogues(self) -> list[Catalogue]:
        return [self.catalogue, *(game.catalogue for game in self.games.values())]


@dataclass(frozen=True)
class Request:
    """What was settled on the command line."""

    seed: int
    game: str | None = None
    players: int | tuple[str, ...] | None = None
    start: Literal["ask", "new", "resume"] = "ask"
    always_on: bool = False
    rules: str | None = None
    join_in: bool = False
    opponent: Literal["gentle", "best"] = "gentle"
    ages: tuple[int, ...] = ()
    """In the order of the players."""
    minutes: int | None = None
    bedtime: bool = False
    scripted: bool = True
    """Whether the answers may be fixed in advance, so that no new question may be added."""
    reloaded: bool = False
    """The sitting was only interrupted, so whoever was asleep still is."""


@dataclass(frozen=True)
class Preferences:
    names: tuple[str, ...] = ()
    volume: int = 7
    speed: int = 4
    talk: Literal["normal", "less"] = "normal"
    ages: Mapping[str, int] = field(default_factory=dict, hash=False)
    """By name, or by colour for a child who has none."""


@dataclass(frozen=True)
class Postcard:
    """From somebody whom a child has met."""

    game: str
    term: str
    chapter: int
    arrived: bool = False


@dataclass(frozen=True)
class Child:
    helped: bool = False
    """Whether a grown-up has asked for it to be easier."""
    met: tuple[Postcard, ...] = ()
    """One for each, the latest last."""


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

    @property
    def everyone(self) -> list[str]:
        """Every name that is stored anywhere."""
        records = (*self.saves.values(), *self.shelf)
        seated = (seat.name for record in records for seat in record.seats if seat.name)
        chosen = self.preferences
        return [*dict.fromkeys([*chosen.names, *chosen.ages, *self.children, *seated])]

    def child(self, name: str) -> Child:
        return self.children.get(name, Child())

    def is_young(self, seat: Seat) -> bool:
        name = known_as(seat)
        return self.child(name).helped or self.preferences.ages.get(name, OLDER) <= YOUNG

    def is_older(self, seat: Seat) -> bool:
        return self.preferences.ages.get(known_as(seat), 0) >= OLDER and not self.is_young(seat)

    def knowing(self, name: str, **changes: Any) -> Self:
        others = [(other, child) for other, child in self.children.items() if other != name]
        known = [*others, (name, replace(self.child(name), **changes))]
        return replace(self, children=dict(known[-MOST_CHILDREN:]))

    def having_met(self, name: str, card: Postcard) -> Self:
        others = (x for x in self.child(name).met if (x.game, x.term) != (card.game, card.term))
        return self.knowing(name, met=(*others, card))

    def aged(self, ages: Mapping[str, int]) -> Self:
        """A new age takes the place of any help that was asked for without one."""
        before = self.preferences.ages
        memory = self.preferring(ages={**before, **ages})
        for name in ages.keys() & self.children.keys():
            if ages[name] != before.get(name):
                memory = memory.knowing(name, helped=False)
        return memory

    def renaming(self, old: str, new: str) -> Self:
        """What was known of a colour, or under a misheard name, goes with the child."""
        ages, children = self.preferences.ages, self.children
        moved_ages = {new if name == old else name: age for name, age in ages.items()}
        moved = {new if name == old else name: child for name, child in children.items()}
        memory = self.preferring(ages=ages if new in ages else moved_ages)
        return replace(memory, children=children if new in children else moved)

    def forgetting(self, name: str) -> Self:
        chosen = self.preferences
        return replace(
            self.preferring(
                names=tuple(other for other in chosen.names if other != name),
                ages={other: age for other, age in chosen.ages.items() if other != name},
            ),
            party=tuple(seat for seat in self.party if known_as(seat) != name),
            children={other: child for other, child in self.children.items() if other != name},
            saves={game: record.without_name(name) for game, record in self.saves.items()},
            shelf=tuple(record.without_name(name) for record in self.shelf),
        )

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
        names = tuple(seat.name for seat in party if seat.name)
        return replace(self.preferring(names=names) if names else self, party=party)


def known_as(seat: Seat) -> str:
    return seat.name or seat.colour


def named_party(names: tuple[str, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(colour, name) for colour, name in zip(COLOURS, names, strict=False))
