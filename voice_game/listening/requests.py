"""What listening asks of a driver's ears, which keep all the audio and run the models.

Listening is written as generators. One yields a request, and is sent the result. It cannot tell
whether the driver answered at once, as a computer does, or awaited a worker, as a browser does.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_game.listening.evidence import Decode, Evidence, Signal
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
    signal: Signal


@dataclass(frozen=True)
class Abandon:
    """Stop feeding it."""


@dataclass(frozen=True)
class Conclude:
    """Gives its `Decodes`. The requests below are about the same utterance."""


@dataclass(frozen=True)
class Hurry:
    """Shorten it by half from now on, at the same pitch. Gives its new `Decodes`."""


@dataclass(frozen=True)
class Redecode:
    """Gives a `Decode` against these phrases."""

    phrases: Sequence[str]


@dataclass(frozen=True)
class DecodeEveryday:
    """Gives a `Decode` against the everyday sentences, which change only with the players."""


@dataclass(frozen=True)
class Spot:
    """Gives the log odds that somebody said "stop", whoever else was speaking."""


@dataclass(frozen=True)
class Write:
    """Gives what the second recogniser has `Written`."""


@dataclass(frozen=True)
class Score:
    """Gives the second recogniser's `Opinion` of each text."""

    texts: Sequence[str]
    whole_priors: bool = False
    """For texts that differ in a later word, each prior is of the whole text."""


@dataclass(frozen=True)
class IsEcho:
    """Gives whether the latest blocks were the host's own sound."""

    blocks: int


@dataclass(frozen=True)
class Weighed:
    """Asks for nothing. It shows a benchmark the evidence for one decision."""

    evidence: Evidence
    everyday: Decode
    """What a device without Moonshine would have had in its place."""


Request = (
    Prepare
    | Sense
    | Begin
    | Abandon
    | Conclude
    | Hurry
    | Redecode
    | DecodeEveryday
    | Spot
    | Write
    | Score
    | IsEcho
    | Weighed
)
T = TypeVar("T")
Asking = Generator[Request, Any, T]
