"""What an utterance can turn out to mean."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from voice_game.core import Option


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
    CHANGE_RULES = auto()
    """To one of the prompts' `[ways]`."""
    SET_AGE = auto()
    MAKE_EASIER = auto()
    MAKE_HARDER = auto()
    SET_TIMER = auto()
    CANCEL_TIMER = auto()
    TIME_LEFT = auto()
    BEDTIME = auto()
    END_BEDTIME = auto()
    KEEPSAKES = auto()
    FORGET = auto()
    JOKE = auto()
    RIDDLE = auto()
    OWN_JOKE = auto()
    STORY = auto()
    TRIP = auto()
    NEARLY_THERE = auto()
    WARM_UP = auto()
    SHY = auto()
    MORE_TIME = auto()
    GOES_FIRST = auto()
    TURN_DISPUTE = auto()
    TRY_HARDER = auto()
    GO_EASY = auto()
    JOIN = auto()
    NAME_SEAT = auto()
    HOUSE = auto()
    """Meant for a smart home, whose speaker the game is using."""
    NEEDS_GROWN_UP = auto()
    UPSET = auto()
    BORED = auto()
    CHAT = auto()
    """Something said to the host, of one of the kinds under the prompts' `[chat]`."""


VOICE = (
    *(Command.LOUDER, Command.QUIETER, Command.SET_VOLUME, Command.SLOWER, Command.FASTER),
    *(Command.SET_SPEED, Command.LESS_TALKING, Command.MORE_TALKING),
)


VITAL = (Command.PAUSE, Command.NEEDS_GROWN_UP)
"""These must always get through, so no child's own word may take their place."""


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
    out_of: int | None = None
    """The top of the scale that `level` was given on, if that is not our own."""
    then: tuple["Intent", ...] = ()
    """Further requests in the same breath."""
    hinted: bool = field(default=False, compare=False)
    """Whether it was inferred from a sentence or a weak phrase, and not named outright."""
    guessed: bool = field(default=False, compare=False)
    """Whether another reading of its details was possible, so that it must be read back."""
    reversing: bool = field(default=False, compare=False)
    """Whether it comes of denying its opposite, which may never have been in force."""

    @property
    def parts(self) -> tuple["Intent", ...]:
        return (replace(self, then=()), *(replace(i, hinted=self.hinted) for i in self.then))

    @property
    def names(self) -> tuple[str, ...]:
        """Those whom an answer counted, if it named them all."""
        return tuple(self.name.split(",")) if self.option and self.name else ()

    @property
    def label(self) -> str:
        """Its name in the prompts, and among the examples."""
        by_topic = self.command in (Command.STATUS, Command.CHANGE_RULES, Command.CHAT)
        return self.topic if by_topic else str(self.command or "")

    @property
    def key(self) -> Hashable:
        """Equal for wordings that ask for the same thing, and None if nothing is asked for.

        A name is left out, because it is made out only once the rest is settled.
        """
        if self.kind in (Kind.UNFINISHED, Kind.ASIDE, Kind.TALK, Kind.MISS):
            return None
        answer, later = self.option and self.option.value, tuple(i.key for i in self.then)
        return self.kind, answer, self.command, self.terms, self.topic, self.level, later


def in_order(intents: Sequence[Intent]) -> Intent:
    """As one intent. A stop comes last, so that nothing else in the breath undoes it."""
    flat = (replace(one, then=()) for intent in intents for one in (intent, *intent.then))
    first, *later = sorted(dict.fromkeys(flat), key=lambda one: one.command is Command.PAUSE)
    return replace(first, then=tuple(later), guessed=any(one.guessed for one in intents))
