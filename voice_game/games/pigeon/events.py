"""What can happen in Pigeon, and what can be said about it."""

from dataclasses import dataclass

from voice_game.core import Event


@dataclass(frozen=True)
class SpunBus(Event):
    player: str
    steps: int


@dataclass(frozen=True)
class SpunPigeon(Event):
    player: str
    steps: int


@dataclass(frozen=True)
class Drove(Event):
    player: str
    direction: str
    space: int


@dataclass(frozen=True)
class Heading(Event):
    player: str
    goal: str
    steps: int
    nearness: str
    had: int
    """How many steps away it was, before this drive."""
    driven: int


@dataclass(frozen=True)
class Collected(Event):
    player: str
    token: str


@dataclass(frozen=True)
class CollectedAll(Event):
    player: str


@dataclass(frozen=True)
class ReachedDepot(Event):
    player: str


@dataclass(frozen=True)
class LostTurn(Event):
    player: str


@dataclass(frozen=True)
class SatOut(Event):
    player: str


@dataclass(frozen=True)
class RodeTicket(Event):
    player: str
    space: int


@dataclass(frozen=True)
class Switched(Event):
    player: str
    other: str


@dataclass(frozen=True)
class Stayed(Event):
    player: str


@dataclass(frozen=True)
class PigeonFlew(Event):
    player: str
    direction: str
    space: int
    near: str


@dataclass(frozen=True)
class PigeonSwooped(Event):
    player: str
    direction: str
    space: int


@dataclass(frozen=True)
class Caught(Event):
    player: str
    victim: str


@dataclass(frozen=True)
class TokensCounted(Event):
    pass


@dataclass(frozen=True)
class CreptUp(Event):
    """The Pigeon caught nobody, and went toward this bus."""

    other: str
    mood: str


@dataclass(frozen=True)
class KeptAway(Event):
    mood: str


@dataclass(frozen=True)
class Waddled(Event):
    """In a team game, the Pigeon is nearer his ride."""

    mood: str
    danger: str


@dataclass(frozen=True)
class WalkReached(Event):
    stage: str


@dataclass(frozen=True)
class MoodChanged(Event):
    mood: str


@dataclass(frozen=True)
class TeamCollectedAll(Event):
    pass


@dataclass(frozen=True)
class RightBehind(Event):
    """The Pigeon caught nobody, but is within a hop of this bus."""

    other: str
    mood: str


@dataclass(frozen=True)
class WentTheLongWay(Event):
    player: str


# Facts, and reasons for refusing an answer.


@dataclass(frozen=True)
class Distance(Event):
    goal: str
    steps: int
    nearness: str


@dataclass(frozen=True)
class LongWayExplained(Event):
    pass


@dataclass(frozen=True)
class JamExplained(Event):
    pass


@dataclass(frozen=True)
class CatchExplained(Event):
    victim: str


@dataclass(frozen=True)
class AlreadyHave(Event):
    token: str


@dataclass(frozen=True)
class DepotClosed(Event):
    pass


@dataclass(frozen=True)
class OutOfReach(Event):
    other: str


@dataclass(frozen=True)
class SameSpace(Event):
    other: str


@dataclass(frozen=True)
class OwnBus(Event):
    pass


@dataclass(frozen=True)
class Tokens(Event):
    player: str
    count: int


@dataclass(frozen=True)
class Needs(Event):
    player: str
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class NeedsOne(Event):
    player: str
    token: str


@dataclass(frozen=True)
class NeedsDepot(Event):
    player: str


@dataclass(frozen=True)
class PigeonNear(Event):
    near: str


@dataclass(frozen=True)
class CreepExplained(Event):
    other: str


@dataclass(frozen=True)
class NeedsAny(Event):
    player: str
    count: int


@dataclass(frozen=True)
class WalkSoFar(Event):
    stage: str


@dataclass(frozen=True)
class TeamNeeds(Event):
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class TeamTokens(Event):
    count: int


@dataclass(frozen=True)
class GladOfTokens(Event):
    player: str
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class GladOfBus(Event):
    player: str


@dataclass(frozen=True)
class TicketLeads(Event):
    goal: str
    nearness: str


@dataclass(frozen=True)
class SwitchLeads(Event):
    other: str
    goal: str
    nearness: str


@dataclass(frozen=True)
class FoundWell(Event):
    player: str
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class DroveWell(Event):
    player: str
