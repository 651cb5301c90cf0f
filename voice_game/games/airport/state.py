"""Airport's pieces, and where they are."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from voice_game.core import Turns


class Components:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.seats: int = data["seats"]
        self.die: tuple[str, ...] = tuple(data["die"])
        self.cards: tuple[int, ...] = tuple(data["cards"])
        self.souvenirs: dict[str, str] = {p["name"]: p["souvenir"] for p in data["places"]}
        self.wishes: dict[str, str] = {
            passenger: place["name"]
            for place in data["places"]
            for passenger in place["passengers"]
        }
        self.tickets: int = data.get("tickets", len(self.wishes))
        self.bedtime: tuple[int, ...] = tuple(data.get("bedtime", ()))


class Phase(Enum):
    ROLL = auto()
    ACTION = auto()
    LOAD = auto()
    FLY = auto()
    SOUVENIR = auto()


@dataclass(frozen=True)
class Card:
    place: str
    pictures: int


@dataclass(frozen=True)
class Day:
    """Counted in turns."""

    length: int
    gone: int = 0

    @property
    def time(self) -> str:
        if self.gone == self.length - 1:
            return "last_turn"
        if 0 < self.length - self.gone <= 3:
            return "dusk"
        return ("morning", "lunchtime", "afternoon", "sunset", "bedtime")[
            4 * self.gone // self.length
        ]


@dataclass(frozen=True)
class State:
    turns: Turns
    waiting: tuple[str, ...]
    planes: tuple[tuple[str, ...], ...]
    stacks: tuple[Card, ...]
    won: tuple[tuple[Card, ...], ...]
    phase: Phase = Phase.ROLL
    loads: int = 0
    flights: int = 0
    """`loads` and `flights` are what the dice still allow this turn."""
    optional: bool = False
    """The second half of a 2 may be declined."""
    arriving: tuple[str, ...] = ()
    """Passengers who have got off and not yet given a card."""
    landed: int = 0
    """How many got off at the latest stop."""
    standings: int = 0
    """How many of the points at which the race is told have been passed."""
    day: Day | None = None
    """Only a team plays against the clock."""

    @property
    def plane(self) -> tuple[str, ...]:
        return self.planes[self.turns.seat]

    @property
    def delivered(self) -> int:
        return sum(map(len, self.won))

    @property
    def boarded(self) -> int:
        return self.delivered + len(self.arriving) + sum(map(len, self.planes))

    @property
    def scores(self) -> dict[str, int]:
        totals = (sum(card.pictures for card in cards) for cards in self.won)
        return dict(zip(self.turns.players, totals, strict=True))
