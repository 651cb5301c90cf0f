"""The games on offer, and the ways to play each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.core import Match, Record, Rules
from voice_game.language.catalogue import Catalogue

# The host itself reaches for these three. A game may have others.
CLASSIC, QUICK, TEAM = "classic", "quick", "team"


@dataclass(frozen=True)
class Game:
    rules: Callable[[Mapping[str, Any]], Rules[Any]]
    components: Mapping[str, Any]
    catalogue: Catalogue
    variants: Mapping[str, Mapping[str, Any]]
    """The components for each way to play: classic, and perhaps others."""
    suggested: str | None = None
    """The way to play that is offered to a family that names none."""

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

    @property
    def ways(self) -> list[str]:
        return [*dict.fromkeys(way for game in self.games.values() for way in game.variants)]

    def games_with(self, way: str) -> list[str]:
        return [name for name, game in self.games.items() if way in game.variants]
