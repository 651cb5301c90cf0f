"""Weighs Vosk's decodes of one utterance: act, confirm, or ignore."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voice_game.speech.recognition import Gist, Guess, unrecognised

WORD_S = 1.3


@dataclass(frozen=True)
class Hypothesis:
    text: str
    score: float
    ended_s: float | None


@dataclass(frozen=True)
class Evidence:
    narrow: Sequence[Sequence[Hypothesis]]
    likely: Sequence[Hypothesis]
    wide: Sequence[Hypothesis]
    spoken_s: float


def weigh(evidence: Evidence, gist: Callable[[str], Gist]) -> Guess:
    best = evidence.likely[0]
    if evidence.wide[0].score - best.score > 4:
        return unrecognised(2)
    return Guess(best.text, True, best.ended_s)
