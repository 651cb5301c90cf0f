"""What passes between the conversation and the host."""

from dataclasses import dataclass
from typing import Literal

from voice_game.core import End, Event
from voice_game.language.narrator import Line
from voice_game.language.vocabulary import Vocabulary

AskKind = Literal["setup", "roll", "choice", "confirm", "paused"]


@dataclass(frozen=True)
class Heard:
    text: str = ""
    """Empty for a silence."""
    sure: bool = True
    notice: str | None = None
    """Names a line to say first, about something that was noticed while listening."""


@dataclass(frozen=True)
class Ask:
    kind: AskKind
    player: str | None
    choices: tuple[str, ...]
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Turn:
    """The host's reply to one utterance."""

    lines: tuple[Line, ...]
    ask: Ask | None
    """None once the family has said goodbye."""
    events: tuple[Event, ...] = ()
    end: End | None = None
    chose: str | None = None
    command: str | None = None
    """`chose` and `command` say how the utterance was taken."""
