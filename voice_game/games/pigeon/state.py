"""Pigeon's board, and where the pieces are."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from voice_game.core import Turns

DEPOT = "depot"
DIRECTIONS = {"forward": 1, "back": -1}
# The Pigeon's mood, by the quarters of the things that the leading bus has. The last follows
# his tantrum.
MOODS = ("hopeful", "hopeful", "sneaky", "grumpy", "worn_out")
# The most steps that one spin gives.
HOP = 5


class Board:
    """A loop of spaces. A *goal* is a store, by its token, or the depot."""

    def __init__(self, spaces: Sequence[str], needed: int | None = None) -> None:
        self._spaces = tuple(spaces)
        self.kinds = tuple(space.partition(" ")[0] for space in spaces)
        self.stores = {
            space.partition(" ")[2]: index
            for index, space in enumerate(spaces)
            if self.kinds[index] == "store"
        }
        self.goals = {**self.stores, DEPOT: self._spaces.index(DEPOT)}
        self.needed = needed or len(self.stores)

    def start(self, colour: str) -> int:
        return self._spaces.index(f"start {colour}")

    def twin(self, ticket: int) -> int:
        colour = self._spaces[ticket]
        return next(i for i, space in enumerate(self._spaces) if space == colour and i != ticket)

    def step(self, space: int, direction: str, steps: int) -> int:
        return (space + DIRECTIONS[direction] * steps) % len(self._spaces)

    def steps_to(self, space: int, direction: str, goal: str) -> int:
        """How far the goal is that way; a whole lap from the goal itself."""
        size = len(self._spaces)
        return (self.goals[goal] - space) * DIRECTIONS[direction] % size or size

    def distance(self, one: int, other: int) -> int:
        return min(abs(one - other), len(self._spaces) - abs(one - other))

    def wanted(self, tokens: frozenset[str]) -> tuple[str, ...]:
        if len(tokens) >= self.needed:
            return (DEPOT,)
        return tuple(store for store in self.stores if store not in tokens)

    def first(self, space: int, direction: str, goals: Sequence[str]) -> str:
        return min(goals, key=lambda goal: self.steps_to(space, direction, goal))

    def nearest(self, space: int, goals: Sequence[str]) -> str:
        return min(goals, key=lambda goal: self.distance(space, self.goals[goal]))

    def goal_at(self, space: int, tokens: frozenset[str]) -> str | None:
        return next((goal for goal in self.wanted(tokens) if self.goals[goal] == space), None)

    def drive(self, space: int, direction: str, steps: int, tokens: frozenset[str]) -> int:
        """Where a bus ends up: it stops at a goal that it wants, even in passing."""
        goal = self.first(space, direction, self.wanted(tokens))
        return self.step(space, direction, min(steps, self.steps_to(space, direction, goal)))


def nearness(steps: int) -> str:
    """A distance as a child can picture it. Any bus spin covers three steps."""
    return "next" if steps <= 3 else "near" if steps <= 8 else "far"


class Phase(Enum):
    SPIN = auto()
    DRIVE = auto()
    PIGEON = auto()
    TICKET = auto()
    SWITCH = auto()


@dataclass(frozen=True)
class Walk:
    """The Pigeon's way to his ride, in steps."""

    length: int
    gone: int = 0

    @property
    def stage(self) -> str:
        stages = ("far", "on_the_way", "past_halfway", "close", "there")
        return stages[4 * min(self.gone, self.length) // self.length]

    @property
    def danger(self) -> str:
        left = self.length - self.gone
        return "one_hop" if left <= HOP else "few_hops" if left <= 3 * HOP else "calm"


@dataclass(frozen=True)
class State:
    turns: Turns
    buses: tuple[int, ...]
    tokens: tuple[frozenset[str], ...]
    pigeon: int
    jammed: frozenset[str] = frozenset()
    """Players who lose their next turn."""
    phase: Phase = Phase.SPIN
    steps: int = 0
    winner: str | None = None
    walk: Walk | None = None
    """Only a team races the Pigeon."""

    @property
    def bus(self) -> int:
        return self.buses[self.turns.seat]

    @property
    def held(self) -> frozenset[str]:
        return self.held_by(self.turns.player)

    def held_by(self, player: str) -> frozenset[str]:
        """The tokens that count for a player. A team shares them."""
        if self.walk:
            return frozenset().union(*self.tokens)
        return self.tokens[self.turns.players.index(player)]

    @property
    def most_held(self) -> int:
        return max(len(self.held_by(player)) for player in self.turns.players)

    @property
    def rivals(self) -> dict[str, int]:
        """The other players' spaces."""
        spaces = zip(self.turns.players, self.buses, strict=True)
        return {player: space for player, space in spaces if player != self.turns.player}

    def partners(self, space: int) -> dict[str, int]:
        """The buses that the mover could switch with from that space."""
        return {player: at for player, at in self.rivals.items() if at != space}

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(self.turns.players, map(len, self.tokens), strict=True))

    def victims(self, space: int) -> tuple[str, ...]:
        return tuple(player for player, at in self.rivals.items() if at == space)
