"""What can happen in Airport, and what can be said about it."""

from dataclasses import dataclass

from voice_game.core import Event, Meeting


@dataclass(frozen=True)
class Rolled(Event):
    player: str
    first: str
    second: str


@dataclass(frozen=True)
class MayLoad(Event):
    """What the dice come to, when that is loading alone."""

    player: str
    count: int


@dataclass(frozen=True)
class MayFly(Event):
    player: str
    count: int


@dataclass(frozen=True)
class MayChoose(Event):
    player: str


@dataclass(frozen=True)
class Chose(Event):
    player: str
    action: str


@dataclass(frozen=True)
class NobodyToLoad(Event):
    player: str


@dataclass(frozen=True)
class MustLoad(Event):
    player: str


@dataclass(frozen=True)
class MustFly(Event):
    player: str


@dataclass(frozen=True)
class NobodyToFly(Event):
    player: str


@dataclass(frozen=True)
class NoRoom(Event):
    player: str


@dataclass(frozen=True)
class NoFlight(Event):
    player: str


@dataclass(frozen=True)
class Loaded(Event):
    player: str
    passenger: str
    place: str


@dataclass(frozen=True)
class StoppedLoading(Event):
    player: str


@dataclass(frozen=True)
class Flew(Event):
    player: str
    place: str
    passengers: tuple[str, ...]


@dataclass(frozen=True)
class Souvenir(Meeting):
    thing: str
    pictures: int
    had: int
    total: int
    company: str
    """`alone`, or `together` if several got off here."""


@dataclass(frozen=True)
class FlewHome(Event):
    player: str


@dataclass(frozen=True)
class AirportEmptied(Event):
    pass


@dataclass(frozen=True)
class EmptyPlaneSkipped(Event):
    player: str


@dataclass(frozen=True)
class CountingBegan(Event):
    pass


@dataclass(frozen=True)
class Counted(Event):
    player: str
    total: int


@dataclass(frozen=True)
class SomeStillAboard(Event):
    pass


@dataclass(frozen=True)
class NothingToCount(Event):
    pass


@dataclass(frozen=True)
class TicketsRanOut(Event):
    pass


@dataclass(frozen=True)
class EveryoneBoarded(Event):
    pass


@dataclass(frozen=True)
class TimePassed(Event):
    """The team's day has reached a new part, with this many passengers still to arrive."""

    time: str
    remaining: int


@dataclass(frozen=True)
class EveryoneArrived(Event):
    pass


@dataclass(frozen=True)
class CountedTogether(Event):
    total: int


@dataclass(frozen=True)
class TripTotal(Event):
    player: str
    total: int


@dataclass(frozen=True)
class Leading(Event):
    leader: str
    total: int
    remaining: int


@dataclass(frozen=True)
class CloseRace(Event):
    leader: str
    total: int
    chaser: str
    behind: int
    remaining: int


@dataclass(frozen=True)
class LevelRace(Event):
    leaders: tuple[str, ...]
    total: int
    remaining: int


@dataclass(frozen=True)
class NightFlight(Event):
    """For a player who has not flown yet. It scores nothing."""

    player: str
    passenger: str
    place: str


@dataclass(frozen=True)
class OneMore(Event):
    player: str
    total: int


# Facts, and reasons for refusing an answer.


@dataclass(frozen=True)
class Wish(Event):
    passenger: str
    place: str


@dataclass(frozen=True)
class Bound(Event):
    place: str
    passengers: tuple[str, ...]


@dataclass(frozen=True)
class LoadingExplained(Event):
    pass


@dataclass(frozen=True)
class FlyingExplained(Event):
    pass


@dataclass(frozen=True)
class NobodyGoing(Event):
    place: str


@dataclass(frozen=True)
class NotWaiting(Event):
    passenger: str


@dataclass(frozen=True)
class NotAboard(Event):
    passenger: str


@dataclass(frozen=True)
class LoadingNow(Event):
    pass


@dataclass(frozen=True)
class FlyingNow(Event):
    pass


@dataclass(frozen=True)
class Score(Event):
    player: str
    total: int


@dataclass(frozen=True)
class Aboard(Event):
    player: str
    passengers: tuple[str, ...]


@dataclass(frozen=True)
class NobodyAboard(Event):
    player: str


@dataclass(frozen=True)
class Stops(Event):
    player: str
    places: tuple[str, ...]


@dataclass(frozen=True)
class Waiting(Event):
    count: int


@dataclass(frozen=True)
class TeamScore(Event):
    delivered: int
    remaining: int


@dataclass(frozen=True)
class GladOfSouvenirs(Event):
    player: str
    total: int


@dataclass(frozen=True)
class GladOfPassengers(Event):
    player: str
    passengers: tuple[str, ...]


@dataclass(frozen=True)
class GladOfPlane(Event):
    player: str


@dataclass(frozen=True)
class SharedWish(Event):
    passenger: str
    companion: str
    place: str


@dataclass(frozen=True)
class FlewWell(Event):
    player: str
    count: int


@dataclass(frozen=True)
class CaredWell(Event):
    player: str
