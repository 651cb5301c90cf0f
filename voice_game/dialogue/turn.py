"""What passes between the conversation and the host."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voice_game.core import End, Event
from voice_game.language.intent import Intent
from voice_game.language.reading import Reading
from voice_game.language.vocabulary import Vocabulary
from voice_game.narration.narrator import Line

UNKNOWN = "[unk]"
"""Stands in a transcript for a word that was not made out."""

AskKind = Literal["setup", "roll", "choice", "confirm", "join_in", "quiz", "paused"]


@dataclass(frozen=True)
class Heard:
    """The reading that the listener settled on. With no words, it is a silence."""

    reading: Reading = Reading()  # noqa: RUF009 (it is frozen)
    sure: bool = True
    notice: str | None = None
    """Names a line to say first, about something that was noticed while listening."""
    sounds: tuple[str, ...] = ()
    """For something as short as a word, the strings of phonemes that it is likeliest to be."""
    above_noise_db: float = 0.0

    @property
    def text(self) -> str:
        return self.reading.text

    @property
    def intent(self) -> Intent:
        return self.reading.intent


@dataclass(frozen=True)
class Ask:
    kind: AskKind
    player: str | None
    choices: tuple[str, ...]
    vocabulary: Vocabulary
    unhurried: bool = False
    """Whether more time is given: to the youngest, or for something to think about."""
    passing: bool = False
    """Whether the host soon goes on by itself, as it does for a quiet child."""
    own_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """How this child has been heard to say each term, in phonemes."""

    @property
    def resting(self) -> bool:
        """Whether the host is paused or asleep, so that no answer is owed."""
        return self.kind == "paused"

    @property
    def any_shout(self) -> bool:
        """Whether any sound at all will do for an answer."""
        return self.kind == "join_in"

    @property
    def inevitable(self) -> bool:
        """Whether the answer only sets off what would happen anyway."""
        return self.kind in ("roll", "join_in")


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
    offered: str | None = None
    """`chose`, `command` and `offered` say how the utterance was taken."""
    rules: str = "classic"
    """Those of the game that `end` belongs to."""
    noted: Mapping[str, int | bool | None] = field(default_factory=dict)
    """What else the log says of the utterance."""
