"""What lives from hello to goodbye: the game, the clock, and whatever "oops" could take back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from voice_game.core import Record
from voice_game.dialogue.child import Postcard
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.play import Play
from voice_game.dialogue.request import Request
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Line

Activity = Setup | Play
"""Each offers a `prompt`, and takes its answer with `take`."""

Subject = Literal["game", "seat", "child", "voice", "timer", "bedtime", "erasure"]
"""What a change is to. Each has a line that says it has been taken back."""


@dataclass(frozen=True)
class Waits:
    """Seconds, as near as words can tell."""

    children: Mapping[str, float] = field(default_factory=dict)
    """Since each was last asked anything."""
    since_a_moment: float = 0.0
    since_a_sum: float = 0.0


@dataclass(frozen=True)
class Clock:
    """Seconds since the host began."""

    now: float = 0.0
    time_of_day: float | None = None
    """Seconds since midnight, on a device that has a clock."""
    turn_began: float | None = None
    turns: int = 0
    turns_s: float = 0.0
    """How long those turns took."""


@dataclass(frozen=True)
class Result:
    """A game that has ended stays saved until the family has heard this `line`."""

    record: Record
    line: Line
    spoken: bool = False
    """Whether it has gone to the speaker, and nothing has silenced it since."""


class Try(NamedTuple):
    """A short sound from a child, which may yet turn out to be her way of saying something."""

    place: tuple[int, int]
    """The game's seed, and how many steps had been taken."""
    child: str
    sounds: tuple[str, ...]
    taken_for: str


@dataclass(frozen=True)
class WarmUp:
    child: str
    understood: Mapping[str, tuple[bool, ...]] = field(default_factory=dict)
    """For each animal, at each of her tries."""
    sounds: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    above_noise_db: tuple[float, ...] = ()

    def noting(self, animal: str, tries: tuple[bool, ...]) -> Self:
        return replace(self, understood={**self.understood, animal: tries})


class Saving(NamedTuple):
    """How it went when the host's memory was saved. The host promises nothing more than this."""

    unsaved: bool = False
    """Whether a game could not be kept."""
    notice: str | None = None
    """Names a line for the family, if this is news to them."""
    unerased: str = ""
    """Names the line that says why something is left of a child who was to be forgotten."""


@dataclass(frozen=True)
class Arrangement:
    """The part of a sitting that the family can change, and so can change back."""

    activity: Activity
    deadline: float | None = None
    warned: bool = False
    """Whether the deadline has called the end of this game."""
    trip: bool = False
    bedtime: bool = False
    gentle: bool = True
    """How the host plays its own seat."""
    voice: Mapping[str, int | str] = field(default_factory=dict)
    """Preferences that were only inferred, and so are not remembered."""
    games_begun: int = 0
    post: Mapping[str, Postcard] = field(default_factory=dict)
    """What is still to arrive in this game, by each child's name."""
    postponed: tuple[Intent, ...] = ()
    """Changes of seats that wait to see whether the saved game goes on."""


@dataclass(frozen=True)
class Change:
    """Something that outlasts its question. `changes.py` makes and reverses these."""

    subject: Subject
    before: tuple[Memory, Arrangement]
    after: tuple[Memory, Arrangement] | None = None
    """None until the reply that makes it is complete."""


@dataclass(frozen=True)
class Sitting:
    request: Request
    arrangement: Arrangement
    changes: tuple[Change, ...] = ()
    """The latest last."""
    latest: Intent | None = None
    """The request that the host has just answered, which the next may build on."""
    clock: Clock = field(default_factory=Clock)
    waits: Waits = field(default_factory=Waits)
    helped: frozenset[str] = frozenset()
    """Players whose turn the host has had to start since it last understood anyone."""
    answered: frozenset[str] = frozenset()
    """Players who have been understood. After a pause has been ended, it is everybody."""
    quiet: frozenset[str] = frozenset()
    """Players for whom the host plays on, until they are understood again."""
    unhurried: frozenset[str] = frozenset()
    """Players for whom a grown-up has asked for more time."""
    form: Mapping[str, int] = field(default_factory=dict)
    """How well each child's riddles have been going."""
    tries: tuple[Try, ...] = ()
    warm_up: WarmUp | None = None
    played: tuple[Record, ...] = ()
    """The games that have ended."""
    rested: float = 0.0
    """When a trip's latest rest ended, or is to."""
    result: Result | None = None
    saving: Saving = Saving()  # noqa: RUF009 (it is frozen)
