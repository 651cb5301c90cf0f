"""Everything that can happen to a conversation. These types are the machine's triggers."""

from dataclasses import dataclass
from typing import Self

from voice_game.core import Option
from voice_game.language.intent import Command, Intent, Kind

FEELINGS = (Command.NEEDS_GROWN_UP, Command.UPSET, Command.BORED)


@dataclass(frozen=True)
class Started:
    notices: tuple[str, ...] = ()
    """Lines about anything that was wrong at start-up."""


@dataclass(frozen=True)
class Answered:
    option: Option
    ahead: tuple[str, ...] = ()
    """Terms that answer the questions that follow."""
    names: tuple[str, ...] = ()
    """Those who were counted, if all were named."""


@dataclass(frozen=True)
class Doubted:
    """An answer or a command, half heard."""

    intent: Intent


@dataclass(frozen=True)
class Commanded:
    intent: Intent
    agreed: bool = False
    """Whether the host has read it back, and been told yes."""
    lone: bool = False
    """Whether it was a single word, such as a child might shout."""

    @classmethod
    def of(cls, command: Command) -> Self:
        return cls(Intent(Kind.COMMAND, command=command))


@dataclass(frozen=True)
class Confided:
    """A child has said how they feel."""

    intent: Intent


@dataclass(frozen=True)
class Refused:
    """An answer that is not allowed now."""

    term: str


@dataclass(frozen=True)
class Wondered:
    """A question about an option."""

    option: Option | None


@dataclass(frozen=True)
class Missed:
    """What may have been an attempt to answer."""

    among: tuple[Option, ...] = ()
    """The options that it was narrowed to."""
    wary: tuple[str, ...] = ()
    """Terms that it may have turned down."""


@dataclass(frozen=True)
class Aside:
    """Talk that is meant for somebody else."""

    wordless: bool = False
    """No word of it was made out, so it could be a radio or a child's babble."""


@dataclass(frozen=True)
class Silence:
    pass


@dataclass(frozen=True)
class Noticed:
    """Something is wrong with the equipment, and this line says what."""

    key: str


@dataclass(frozen=True)
class SpeechFinished:
    """The last reply has been said to its end."""


@dataclass(frozen=True)
class SoundRestored:
    """The microphone or speaker was lost, and is back."""


@dataclass(frozen=True)
class Onward:
    """Nothing happened: the machine is only leaving a passing state."""


Input = (
    Started
    | Answered
    | Doubted
    | Commanded
    | Confided
    | Refused
    | Wondered
    | Missed
    | Aside
    | Silence
    | Noticed
    | SpeechFinished
    | SoundRestored
    | Onward
)


def as_meant(intent: Intent, lone: bool = False) -> Input:
    """An answer or a command, with no doubt about it."""
    if intent.option:
        return Answered(intent.option, intent.terms, intent.names)
    if intent.command in FEELINGS:
        return Confided(intent)
    return Commanded(intent, lone=lone)
