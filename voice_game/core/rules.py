"""What a game is: a few pure functions over frozen state.

No English lives here or in a game. A *term* is an identifier such as `hot_dog`; the prompt
files say how it is spoken and which phrases mean it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

COLOURS = ("red", "blue", "green", "yellow")

StateT = TypeVar("StateT")
T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    """Something that happened, or a fact. Fields hold terms, numbers, or tuples of those."""

    @classmethod
    def key(cls) -> str:
        """The class name in snake case, which names the event in prompts and in the log."""
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


@dataclass(frozen=True)
class Meeting(Event):
    """An event that leaves a child with a keepsake: somebody who has a tale, and will write."""

    player: str
    passenger: str


@dataclass(frozen=True)
class Option:
    """One legal answer."""

    value: str
    term: str
    """What the host calls it."""
    also: tuple[str, ...] = ()
    """Other terms that pick it."""
    ahead: tuple[str, ...] = ()
    """Terms that pick it and answer the next question too."""
    style: str = "plain"
    """The entry of the prompts' `[options]` that words it."""
    about: Event | None = None
    """What a child who asks about it is told."""


@dataclass(frozen=True)
class Question:
    """A choice. With a single option it is never asked."""

    kind: str
    player: str
    options: tuple[Option, ...]
    refused: Mapping[str, Event] = field(default_factory=dict)
    """Terms that are not allowed now, each with the reason."""
    spoken: int = 2
    """How many options the host offers aloud. With one, it takes that without asking."""
    takes: int = 1
    """How many answers may come in one breath."""
    introduced: tuple[str, ...] = ()
    """The values of the options whose `about` is said before the question, if they are offered."""
    private: bool = False
    """Only the player knows. The first option means "no idea", and the rest are offered."""
    subject: str = ""
    """A term that the question is about."""


@dataclass(frozen=True)
class Chance:
    """A draw among equally likely outcomes."""

    kind: str
    player: str
    outcomes: tuple[str, ...]
    prompted: bool = True
    """Whether the player sets it off by saying the term `kind`."""


@dataclass(frozen=True)
class End:
    winners: tuple[str, ...]
    scores: Mapping[str, int]
    won: bool | None = None
    """How a team did. None when the players were rivals."""

    @classmethod
    def together(cls, won: bool, scores: Mapping[str, int]) -> Self:
        return cls(tuple(scores) if won else (), scores, won)

    @classmethod
    def by_most(cls, scores: Mapping[str, int]) -> Self:
        """The highest score wins, and a tie is shared."""
        best = max(scores.values())
        return cls(tuple(player for player in scores if scores[player] == best), scores)


Pending = Chance | Question | End


@dataclass(frozen=True)
class Turns:
    """Whose turn it is, and how many turns remain once the end is in sight."""

    players: tuple[str, ...]
    taken: int = 0
    left: int | None = None
    """Counts the turn under way."""

    @property
    def seat(self) -> int:
        return self.taken % len(self.players)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def over(self) -> bool:
        return self.left == 0

    def next(self) -> Self:
        left = None if self.left is None else self.left - 1
        return replace(self, taken=self.taken + 1, left=left)

    def last_round(self) -> Self:
        """One turn each, starting with this one. An end that is already set stays."""
        return self if self.left is not None else replace(self, left=len(self.players))

    def finish_round(self) -> Self:
        """An end after which everyone has had as many turns. An end that is already set stays."""
        return self if self.left is not None else replace(self, left=len(self.players) - self.seat)

    def joined(self, player: str) -> Self:
        """With one more player, last in the order. The turn under way stays whose it is."""
        rounds = self.taken // len(self.players)
        return replace(self, players=(*self.players, player), taken=self.taken + rounds)


class Rules(Protocol[StateT]):
    """A game. `Match` checks legality, so `apply` sees only what `pending` allowed."""

    def start(self, players: tuple[str, ...]) -> StateT: ...

    def pending(self, state: StateT) -> Pending: ...

    def apply(self, state: StateT, value: str) -> tuple[StateT, Sequence[Event]]:
        """Take a chance outcome or an option's value."""

    def advice(self, state: StateT) -> Sequence[str]:
        """Every value of the pending question, best first."""

    def last_round(self, state: StateT) -> StateT: ...

    def report(self, state: StateT, topic: str, player: str) -> Sequence[Event]:
        """Facts on `score`, `needs`, `comfort`, or one of the topics in the game's prompt file."""


# What a game may add to `Rules`.


@runtime_checkable
class Joinable(Protocol[StateT]):
    def join(self, state: StateT, player: str) -> StateT | None:
        """The state with a late player in it, or None if it is too late."""


@runtime_checkable
class Extendable(Protocol[StateT]):
    def play_longer(self, state: StateT) -> StateT:
        """Calls off `last_round`. An end that the game has reached by itself stays."""


@runtime_checkable
class Timed(Protocol[StateT]):
    def finish_round(self, state: StateT) -> StateT:
        """Like `last_round`, but it ends with the last seat, so that turns are equal."""


@runtime_checkable
class Praising(Protocol):
    def praise(self, state: Any, player: str) -> Sequence[Event]:
        """Something kind and true for a player who did not win."""


@runtime_checkable
class Gentle(Protocol):
    def gentle_advice(self, state: Any) -> Sequence[str]:
        """Like `advice`, for a host who would rather that the child won."""


@runtime_checkable
class Varied(Protocol):
    def varied_advice(self, state: Any, seed: int) -> Sequence[str]:
        """Like `advice`, with equally good answers in an order that the seed decides."""


def replace_at(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
