"""Gathers as much evidence about a paused utterance as it needs, and has the decider weigh it.

Vosk's decodes come first, and settle most bare answers. Where they leave doubt, or the utterance is
long enough to be a sentence, Moonshine writes it down freely and scores the candidates. A long
sound that is still in doubt may be a drawn-out word, so it is tried once more at twice the speed.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voice_game.language.text import words
from voice_game.listening import candidates, spelling
from voice_game.listening.decider import Decision, Weights, decide
from voice_game.listening.endpointer import Paused
from voice_game.listening.evidence import Decodes, Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import Look
from voice_game.listening.requests import Asking, Hurry, Score, Weighed, Write

# The second opinion is spared when the first leaves less doubt than this. The longer a device
# takes to finish a decoding, the more doubt is put up with, until it is never asked for.
LEAST_DOUBT, BRISK_S, SLOW_S = 0.03, 0.08, 0.5
# In blocks: what may be a sentence, and what is too long to be for us.
SENTENCE, SPEECH = 50, 250
_DRAWN_OUT, _SURE_ENOUGH = range(32, 130), 0.8


@dataclass(frozen=True)
class Senses:
    """What a device listens with."""

    first: str
    """The name of the recogniser that takes a grammar, or "" if there is none."""
    second: bool
    weights: Callable[[str], Weights]
    thorough: bool = False
    """Spares nothing, so that a benchmark can gather all the evidence."""


def judge(
    evidence: Evidence, expected: Expectation, senses: Senses, delay_s: float
) -> Asking[Decision]:
    evidence = yield from spelling.with_a_stand_in(evidence, expected)
    decision, evidence = yield from _weigh(evidence, expected, senses, delay_s)
    if may_be_drawn_out(evidence, decision, senses.thorough) and delay_s < BRISK_S:
        decodes: Decodes = yield Hurry()
        hurried = Evidence(evidence.segment, decodes, evidence.signal, hurried=True)
        again, _ = yield from _weigh(hurried, expected, senses, delay_s)
        decision = surer(decision, again)
    return (yield from spelling.of_any_name(decision, evidence, expected, senses.second))


def wants_second_opinion(first: Decision, segment: Paused, delay_s: float = 0.0) -> bool:
    slowness = max(0.0, delay_s - BRISK_S) / (SLOW_S - BRISK_S)
    doubt = 1.0 if len(segment.during) >= SENTENCE else 1 - first.certainty
    return doubt > LEAST_DOUBT + slowness and len(segment.during) <= SPEECH


def may_be_drawn_out(evidence: Evidence, decision: Decision, thorough: bool = False) -> bool:
    few_words = evidence.written is not None and len({*words(evidence.written.text)}) <= 3
    settled = decision.understood and decision.certainty > _SURE_ENOUGH and not thorough
    return few_words and len(evidence.segment.during) in _DRAWN_OUT and not settled


def surer(first: Decision, hurried: Decision) -> Decision:
    if first.heard and first.heard.reading.refuses:
        return first  # Speeding up swallows a "not".
    so_far = first.certainty if first.understood else 0.0
    return hurried if hurried.understood and hurried.certainty > so_far else first


def profile(first: str, second: bool) -> str:
    """The name of the weights for this kind of evidence."""
    return "_".join(filter(None, (first, "moonshine" * second)))


def _weigh(
    evidence: Evidence, expected: Expectation, senses: Senses, delay_s: float
) -> Asking[tuple[Decision, Evidence]]:
    def by(second: bool) -> Decision:
        return decide(Look.at(evidence, expected), senses.weights(profile(senses.first, second)))

    spared = senses.first and not senses.thorough and not evidence.hurried
    decision = by(second=False) if spared or not senses.second else None
    if senses.second and (
        not decision or wants_second_opinion(decision, evidence.segment, delay_s)
    ):
        evidence = replace(evidence, written=(yield Write()))
        opinions = yield Score(candidates.for_second_opinion(evidence, expected))
        evidence, decision = replace(evidence, opinions=opinions), None
    yield Weighed(evidence)
    return decision or by(second=True), evidence
