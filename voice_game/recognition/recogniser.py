"""What a recogniser does, and the set of them that the listener works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from voice_game.audio.samples import Samples
from voice_game.listening.evidence import Decode, Decodes
from voice_game.listening.expectation import Expectation
from voice_game.listening.judging import EVERYDAY, MOONSHINE, Senses
from voice_game.recognition.moonshine import Moonshine
from voice_game.recognition.speech_detector import SpeechDetector
from voice_game.recognition.spotter import spot
from voice_game.registry import decider_weights


class Decoding(Protocol):
    """One utterance, decoded as it arrives."""

    def feed(self, block: Samples) -> None: ...

    def finish(self) -> Decodes: ...

    def again(self, phrases: Sequence[str]) -> Decode:
        """The finished utterance once more, against other phrases."""

    def everyday(self) -> Decode:
        """The same against the everyday sentences, if this recogniser can take so many."""


class Recogniser(Protocol):
    name: str
    """Of the decider's weights for its evidence."""

    def prepare(self, expectation: Expectation) -> None:
        """Does ahead of time what `begin` would otherwise have to."""

    def begin(self, expectation: Expectation, low_pitch: bool) -> Decoding: ...


class NoGrammar:
    """Stands in for the first recogniser where only the second can be had."""

    name = ""

    def prepare(self, expectation: Expectation) -> None:
        return None

    def begin(self, expectation: Expectation, low_pitch: bool) -> Self:
        return self

    def feed(self, block: Samples) -> None:
        return None

    def finish(self) -> Decodes:
        return Decodes()

    def again(self, phrases: Sequence[str]) -> Decode:
        return ()

    def everyday(self) -> Decode:
        return ()


@dataclass(frozen=True)
class Recognisers:
    first: Recogniser
    second: Moonshine | None = None
    detector: SpeechDetector | None = None
    spotter: Callable[[Any], float] = spot

    def senses(self, thorough: bool = False) -> Senses:
        second = MOONSHINE if self.second else EVERYDAY if self.first.name == "vosk" else ""
        return Senses(self.first.name, second, decider_weights, thorough)
