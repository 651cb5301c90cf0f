"""What a recogniser does."""

from typing import Protocol

from voice_game.audio.samples import Samples
from voice_game.listening.hypothesis import Expectation, Guess


class Decoding(Protocol):
    """One utterance, decoded as it arrives."""

    def feed(self, block: Samples) -> None: ...

    def guess(self, spoken_s: float) -> Guess:
        """Ends the decoding."""


class Recogniser(Protocol):
    def begin(self, expectation: Expectation, pitch_hz: float | None) -> Decoding: ...
