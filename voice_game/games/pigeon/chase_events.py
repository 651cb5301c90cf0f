"""What can happen in a chase, and what can be said about it."""

from dataclasses import dataclass

from voice_game.core import Event


@dataclass(frozen=True)
class StoresOpened(Event):
    """The Pigeon is watching the store that has this token."""

    player: str
    token: str


@dataclass(frozen=True)
class Pursued(Event):
    player: str
    gap: str
    token: str
    count: int


@dataclass(frozen=True)
class Bought(Event):
    player: str
    token: str
    count: int
    had: int
    total: int


@dataclass(frozen=True)
class Noticed(Event):
    other: str
    mood: str


@dataclass(frozen=True)
class Avoided(Event):
    """The Pigeon has been left waiting at the other store."""

    mood: str


@dataclass(frozen=True)
class Lured(Event):
    player: str
    other: str


@dataclass(frozen=True)
class Hid(Event):
    player: str
    mood: str


@dataclass(frozen=True)
class Dashed(Event):
    player: str


@dataclass(frozen=True)
class GotAway(Event):
    player: str


@dataclass(frozen=True)
class Robbed(Event):
    player: str


@dataclass(frozen=True)
class NearlyFull(Event):
    player: str
    room: int


@dataclass(frozen=True)
class TookTheLead(Event):
    player: str
    total: int


@dataclass(frozen=True)
class Filled(Event):
    player: str


@dataclass(frozen=True)
class RoundGoesOn(Event):
    pass


@dataclass(frozen=True)
class ChaseEnded(Event):
    leaders: tuple[str, ...]
    total: int


# Facts.


@dataclass(frozen=True)
class SafeStore(Event):
    pass


@dataclass(frozen=True)
class WatchedStore(Event):
    pass


@dataclass(frozen=True)
class HidingExplained(Event):
    pass


@dataclass(frozen=True)
class DashingExplained(Event):
    pass


@dataclass(frozen=True)
class After(Event):
    other: str


@dataclass(frozen=True)
class AfterNobody(Event):
    pass


@dataclass(frozen=True)
class RoomLeft(Event):
    player: str
    room: int


@dataclass(frozen=True)
class GladOfLoad(Event):
    player: str
    total: int


@dataclass(frozen=True)
class ShoppedWell(Event):
    player: str
    total: int
