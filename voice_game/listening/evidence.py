"""All that is known of one utterance: how it sounded, and what the ear and Vosk made of it.

Vosk's word confidences are near 1 even for nonsense, but the scores of its alternatives are log
likelihoods. It decodes against the question's own sentences, and again against whatever a family
says if the utterance is long enough to be a sentence.
"""

from collections.abc import Sequence
from typing import NamedTuple

from voice_game.listening.endpointer import Paused


class Hypothesis(NamedTuple):
    text: str
    score: float = 0.0


Decode = Sequence[Hypothesis]
"""Best first."""


class Signal(NamedTuple):
    """The utterance as the microphone gave it. The defaults are of a good microphone."""

    peak_db: float = -12.0
    """Against full scale."""
    clipped: float = 0.0
    """The share of its samples."""
    narrow: bool = False
    """Whether it lacks everything above the telephone's band."""


class Evidence(NamedTuple):
    segment: Paused
    frames: Sequence[Sequence[float]]
    """From the ear."""
    decodes: Sequence[Decode] = ()
    """From Vosk, or else from the ear's own writer. A later one is less bound to the question."""
