"""What happens in Guess the Animal."""

from dataclasses import dataclass

from voice_game.core import Event


@dataclass(frozen=True)
class HostThought(Event):
    player: str
    animal: str


@dataclass(frozen=True)
class ChildThought(Event):
    player: str


@dataclass(frozen=True)
class Found(Event):
    player: str
    animal: str
    questions: int


@dataclass(frozen=True)
class GuessedWrong(Event):
    pass


@dataclass(frozen=True)
class GaveUp(Event):
    player: str


@dataclass(frozen=True)
class Animals(Event):
    count: int


@dataclass(frozen=True)
class Secret(Event):
    pass


@dataclass(frozen=True)
class ToldTooSoon(Event):
    pass
