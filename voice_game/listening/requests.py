"""What listening asks of a driver's ears, which keep all the audio and run the models.

Listening is written as generators. One yields a request, and is sent the result. It cannot tell
whether the driver answered at once, as a computer does, or awaited a worker, as a browser does.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_game.listening.evidence import Evidence
from voice_game.listening.expectation import Expectation


@dataclass(frozen=True)
class Prepare:
    """Build this question's grammars, ahead of the answer."""

    expected: Expectation


@dataclass(frozen=True)
class Sense:
    """Gives the `Signal` of the latest blocks."""

    blocks: int


@dataclass(frozen=True)
class Begin:
    """Start decoding an utterance, and feed it each new block from now on."""

    expected: Expectation
    silence: int
    """How many blocks of nothing come first."""
    ages: Sequence[int]
    """Then come the blocks that arrived so many ago, where 1 is the latest."""


@dataclass(frozen=True)
class Abandon:
    """Stop feeding it."""


@dataclass(frozen=True)
class Conclude:
    """Gives the ear's frames, and Vosk's decode. The next two requests reuse this utterance."""


@dataclass(frozen=True)
class Redecode:
    """Gives a `Decode` against these phrases."""

    phrases: Sequence[str]


@dataclass(frozen=True)
class DecodeEveryday:
    """Gives a `Decode` against the everyday sentences, which change only with the players."""


@dataclass(frozen=True)
class Overhear:
    """Gives the ear's frames for the latest blocks, whether or not they are an utterance."""

    blocks: int
    played: bool = False
    """Of what the host played, in place of the microphone. There are none if that is unknown."""


@dataclass(frozen=True)
class Novelty:
    """Gives the share of the latest blocks' sound that is no copy of what the host played."""

    blocks: int
    played_blocks: int


@dataclass(frozen=True)
class IsEcho:
    """Gives whether the latest blocks were the host's own sound."""

    blocks: int


@dataclass(frozen=True)
class Weighed:
    """Asks for nothing. It shows training the evidence for one decision."""

    evidence: Evidence


Request = (
    Prepare
    | Sense
    | Begin
    | Abandon
    | Conclude
    | Redecode
    | DecodeEveryday
    | Overhear
    | Novelty
    | IsEcho
    | Weighed
)
T = TypeVar("T")
Asking = Generator[Request, Any, T]
