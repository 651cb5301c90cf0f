"""What the host knows before a word is said, and what it remembers for next time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from voice_game.core import COLOURS, Match, Record, Rules, Seat
from voice_game.language.catalogue import Catalogue

VOLUMES = range(1, 11)
SPEEDS = range(1, 8)


@dataclass(frozen=True)
class Game:
    rules: type[Rules[Any]]
    components: Mapping[str, Any]
    catalogue: Catalogue

    def replay(self, record: Record) -> Match:
        return Match.replay(self.rules(record.components), record)


@dataclass(frozen=True)
class Registry:
    """The games on offer, and the prompts for choosing among them."""

    catalogue: Catalogue
    games: Mapping[str, Game]

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Request:
    """What was settled on the command line."""

    seed: int
    game: str | None = None
    players: int | tuple[str, ...] | None = None
    start: Literal["ask", "new", "resume"] = "ask"
    always_on: bool = False


@dataclass(frozen=True)
class Preferences:
    names: tuple[str, ...] = ()
    volume: int = 7
    speed: int = 4
    talk: Literal["normal", "less"] = "normal"


@dataclass
class Memory:
    preferences: Preferences = field(default_factory=Preferences)
    saves: dict[str, Record] = field(default_factory=dict)
    """Games in progress, the most recently played last."""
    party: tuple[Seat, ...] = ()
    """The children who played last."""
    told: Counter[str] = field(default_factory=Counter)
    """How often each line has been said."""


def named_party(names: tuple[str, ...]) -> tuple[Seat, ...]:
    return tuple(Seat(colour, name) for colour, name in zip(COLOURS, names, strict=False))
