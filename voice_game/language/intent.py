"""What an utterance can turn out to mean."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from voice_game.core import Option

# The level that "all the way up" asks for, and "all the way down", whatever the scale.
HIGHEST, LOWEST = -1, -2


class Command(StrEnum):
    """What the family can say at any time. The prompts' `[commands]` has their phrases."""

    PAUSE = auto()
    RESUME = auto()
    QUIT = auto()
    WAIT = auto()
    REPEAT = auto()
    HELP = auto()
    RULES = auto()
    HINT = auto()
    OTHERS = auto()
    STATUS = auto()
    """A question about one of the prompts' `[topics]`."""
    WHOSE_TURN = auto()
    YOU_PICK = auto()
    UNDO = auto()
    SKIP = auto()
    BRING_BACK = auto()
    LAST_ROUND = auto()
    MORE_ROUNDS = auto()
    START_OVER = auto()
    LOUDER = auto()
    QUIETER = auto()
    SLOWER = auto()
    FASTER = auto()
    LESS_TALKING = auto()
    MORE_TALKING = auto()
    SET_VOLUME = auto()
    SET_SPEED = auto()
    SIT_OUT = auto()
    OLD_GAME = auto()
    CHANGE_GAME = auto()
    QUICK_GAME = auto()
    TEAM_GAME = auto()
    CLASSIC_GAME = auto()
    TRY_HARDER = auto()
    GO_EASY = auto()
    JOIN = auto()
    NAME_SEAT = auto()
    NEEDS_GROWN_UP = auto()
    UPSET = auto()
    BORED = auto()


class Kind(Enum):
    ANSWER = auto()
    """Picks `option`; `terms` answer the questions that follow."""
    COMMAND = auto()
    """`command`, about `terms`: "skip blue", "no, I said beach"."""
    REFUSED = auto()
    """`terms[0]` is not allowed now."""
    AMONG = auto()
    """Narrows the choice to `options` without making it, and is wary of `terms`."""
    ABOUT = auto()
    """A question about `option`."""
    UNFINISHED = auto()
    ASIDE = auto()
    """Plainly meant for somebody else."""
    TALK = auto()
    """A whole sentence of which nothing was recognised."""
    MISS = auto()


@dataclass(frozen=True)
class Intent:
    kind: Kind
    option: Option | None = None
    command: Command | None = None
    terms: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    topic: str = ""
    name: str = ""
    level: int | None = None
    then: tuple["Intent", ...] = ()
    """Further requests in the same breath."""
    sure: bool = field(default=True, compare=False)
    loose: bool = field(default=False, compare=False)
    """A command that was hinted at, and not named outright."""

    @property
    def key(self) -> Hashable:
        """Equal for wordings that ask for the same thing, and None if nothing is asked for.

        A name is left out, because it is made out only once the rest is settled.
        """
        if self.kind in (Kind.UNFINISHED, Kind.ASIDE, Kind.TALK, Kind.MISS):
            return None
        answer = self.option and self.option.value
        details = (
            self.terms,
            self.topic,
            self.level,
            tuple(later.key for later in self.then),
        )
        return self.kind, answer, self.command, *details
