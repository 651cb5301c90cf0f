"""What the host knows before a word is said, and what it remembers for next time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core import COLOURS, Match, Record, Rules, Seat
from voice_game.language.catalogue import Catalogue

VOLUMES = range(1, 11)
SPEEDS = range(1, 8)
CLASSIC, QUICK, TEAM = WAYS_TO_PLAY = ("classic", "quick", "team")


@dataclass(frozen=True)
class Game:
    rules: type[Rules[Any]]
    components: Mapping[str, Any]
    catalogue: Catalogue
    variants: Mapping[str, Mapping[str, Any]]
    """The components for each way to play: classic, and perhaps quick and team."""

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


@dataclass(frozen=True)
class Request:
    """What was settled on the command line."""

    seed: int
    game: str | None = None
    players: int | tuple[str, ...] | None = None
    start: Literal["ask", "new", "resume"] = "ask"
    always_on: bool = False
    rules: str = CLASSIC
    join_in: bool = False
    opponent: Literal["gentle", "best"] = "gentle"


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


def named_party(names: tuple[str, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(colour, name) for colour, name in zip(COLOURS, names, strict=False))
