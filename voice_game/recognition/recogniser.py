"""What a recogniser does, and the set of them that the listener works with."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Protocol

from voice_game.audio.samples import Samples
from voice_game.listening.decider import Weights
from voice_game.listening.evidence import Decode, Decodes
from voice_game.listening.expectation import Expectation
from voice_game.recognition.moonshine import Moonshine
from voice_game.recognition.speech_detector import SpeechDetector


class Decoding(Protocol):
    """One utterance, decoded as it arrives."""

    def feed(self, block: Samples) -> None: ...

    def finish(self) -> Decodes: ...

    def again(self, phrases: Sequence[str]) -> Decode:
        """The finished utterance once more, against other phrases."""


class Recogniser(Protocol):
    name: str
    """Of the decider's weights for its evidence."""

    def prepare(self, expectation: Expectation) -> None:
        """Does ahead of time what `begin` would otherwise have to."""

    def begin(self, expectation: Expectation, low_pitch: bool) -> Decoding: ...


@dataclass(frozen=True)
class Recognisers:
    first: Recogniser
    second: Moonshine | None = None
    detector: SpeechDetector | None = None


@cache
def decider_weights(kind: str) -> Weights:
    file = resources.files("voice_game.listening") / "weights" / f"{kind}.json"
    return Weights.from_json(json.loads(file.read_text("utf-8")))
