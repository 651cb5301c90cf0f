"""Gathers as much evidence about a paused utterance as it needs, and has the decider weigh it.

Vosk's decodes come first, and settle most bare answers. Where they leave doubt, or the utterance is
long enough to be a sentence, or the spotter has heard "stop" in it, there is a second opinion.
Moonshine writes it down freely and scores the candidates. Without Moonshine, Vosk writes it down,
from the words of everyday sentences. A long sound that is still in doubt may be a drawn-out word,
so Moonshine and Vosk try it once more at twice the speed.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voice_game.language.intent import Command
from voice_game.language.text import words
from voice_game.listening import candidates, spelling
from voice_game.listening.decider import Decision, Weights, decide
from voice_game.listening.evidence import Decodes, Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import Look
from voice_game.listening.requests import Asking, DecodeEveryday, Hurry, Score, Spot, Weighed, Write

MOONSHINE, EVERYDAY = "moonshine", "everyday"
# The second opinion is spared when the first leaves less doubt than this. The longer a device
# takes to finish a decoding, the more doubt is put up with, until it is never asked for.
LEAST_DOUBT, BRISK_S, SLOW_S = 0.03, 0.08, 0.5
# In blocks: what may be a sentence, and what is too long to be for us.
SENTENCE, SPEECH = 50, 250
_DRAWN_OUT, _SURE_ENOUGH, _MAY_BE_STOP = range(38, 130), 0.8, -1.5
# A second try is also a second chance for a stray word, so it must be this sure.
_WHEN_HURRIED = 0.6


@dataclass(frozen=True)
class Senses:
    """What a device listens with."""

    first: str
    """The name of the recogniser that takes a grammar, or "" if there is none."""
    second: str
    """`MOONSHINE`, `EVERYDAY`, or "" if there is no second opinion."""
    weights: Callable[[str], Weights]
    thorough: bool = False
    """Spares nothing, so that a benchmark can gather all the evidence."""


def judge(
    evidence: Evidence, expected: Expectation, senses: Senses, delay_s: float
) -> Asking[Decision]:
    evidence = yield from spelling.with_a_stand_in(evidence, expected)
    decision, evidence = yield from _weigh(evidence, expected, senses, delay_s)
    moonshine = senses.second == MOONSHINE
    if moonshine and may_be_drawn_out(evidence, decision, senses.thorough) and delay_s < BRISK_S:
        decodes: Decodes = yield Hurry()
        hurried = Evidence(evidence.segment, decodes, evidence.signal, hurried=True)
        again, _ = yield from _weigh(hurried, expected, senses, delay_s)
        decision = surer(decision, again)
    return (yield from spelling.of_any_name(decision, evidence, expected, moonshine))


def wants_second_opinion(first: Decision, evidence: Evidence, delay_s: float = 0.0) -> bool:
    blocks, spotted = len(evidence.segment.during), evidence.spotted
    unheard_stop = spotted is not None and spotted > _MAY_BE_STOP
    slowness = max(0.0, delay_s - BRISK_S) / (SLOW_S - BRISK_S)
    doubt = 1.0 if blocks >= SENTENCE or unheard_stop else 1 - first.certainty
    return doubt > LEAST_DOUBT + slowness and blocks <= SPEECH


def may_be_drawn_out(evidence: Evidence, decision: Decision, thorough: bool = False) -> bool:
    few_words = evidence.written is not None and len({*words(evidence.written.text)}) <= 3
    settled = decision.understood and decision.certainty > _SURE_ENOUGH and not thorough
    return few_words and len(evidence.segment.during) in _DRAWN_OUT and not settled


def surer(first: Decision, hurried: Decision) -> Decision:
    # Speeding up swallows a "not", and a "stop" that was said over something else.
    if (heard := first.heard) and (heard.reading.refuses or heard.intent.command is Command.PAUSE):
        return first
    to_beat = max(first.certainty if first.understood else 0.0, _WHEN_HURRIED)
    return hurried if hurried.understood and hurried.certainty > to_beat else first


def profile(first: str, second: str) -> str:
    """The name of the weights for this kind of evidence."""
    return "_".join(filter(None, (first, second)))


def _weigh(
    evidence: Evidence, expected: Expectation, senses: Senses, delay_s: float
) -> Asking[tuple[Decision, Evidence]]:
    def by(second: str) -> Decision:
        return decide(Look.at(evidence, expected), senses.weights(profile(senses.first, second)))

    spared = senses.first and not senses.thorough and not evidence.hurried
    decision = by(second="") if spared or not senses.second else None
    if senses.second == MOONSHINE and len(evidence.segment.during) <= SPEECH:
        evidence = replace(evidence, spotted=(yield Spot()))
    if senses.second and (not decision or wants_second_opinion(decision, evidence, delay_s)):
        evidence, decision = (yield from _second_opinion(evidence, expected, senses.second)), None
    yield Weighed(evidence, (yield DecodeEveryday()) if senses.thorough else ())
    return decision or by(senses.second), evidence


def _second_opinion(evidence: Evidence, expected: Expectation, second: str) -> Asking[Evidence]:
    if second == EVERYDAY:
        return evidence.written_by_vosk((yield DecodeEveryday()))
    evidence = replace(evidence, written=(yield from spelling.as_seated((yield Write()), expected)))
    opinions = yield Score(candidates.for_second_opinion(evidence, expected))
    return replace(evidence, opinions=opinions)
