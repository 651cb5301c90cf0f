"""Turns the evidence into a probability for each meaning, and that into one input.

A small network scores each candidate text. "Not for us" scores zero, and a softmax makes the
probabilities, which are added up by meaning. What a mistake would cost then picks between acting,
confirming and ignoring. `scripts/fit-decider` fits the weights, a set for each kind of evidence.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from operator import mul
from typing import Any, NamedTuple, Self

from voice_game.dialogue.stakes import Stakes
from voice_game.dialogue.turn import UNKNOWN, Heard
from voice_game.language.remarks import SENTENCE_WORDS
from voice_game.listening import features
from voice_game.listening.endpointer import LONGEST_WORD
from voice_game.listening.evidence import Evidence
from voice_game.listening.expectation import Expectation


class Costs(NamedTuple):
    """In units of one "did you say...?" about something that was said."""

    wrong_act: float
    wrong_check: float
    miss: float

    def act(self, chance: float) -> float:
        return (1 - chance) * self.wrong_act

    def check(self, chance: float) -> float:
        return chance + (1 - chance) * self.wrong_check

    def saved(self, chance: float) -> float:
        """By the better of acting and checking, against letting it pass."""
        return chance * self.miss - min(self.act(chance), self.check(chance))


COSTS = {
    Stakes.CHEAP: Costs(wrong_act=1.3, wrong_check=1.0, miss=3.0),
    Stakes.ORDINARY: Costs(wrong_act=1.6, wrong_check=1.0, miss=4.0),
    Stakes.DRASTIC: Costs(wrong_act=7.0, wrong_check=2.0, miss=3.0),
    Stakes.URGENT: Costs(wrong_act=2.0, wrong_check=2.0, miss=16.0),
}

# The silence that ends a turn. Shorter answers sooner; longer cuts off fewer second thoughts.
CLEAR_PAUSE_S, SURE_PAUSE_S, UNCLEAR_PAUSE_S, LEADING_ON_PAUSE_S = 0.28, 0.56, 1.0, 1.5
CLEAR, MAY_LEAD_ON = 0.85, 0.18
# With other sound this near under the voice, waiting would only let that spoil an answer.
CLUTTERED_DB = 22.0
# The second opinion is spared when the first leaves less doubt than this. The longer a device
# takes to finish a decoding, the more doubt is put up with, until it is never asked for.
LEAST_DOUBT, BRISK_S, SLOW_S = 0.02, 0.08, 0.5


@dataclass(frozen=True)
class Network:
    """One hidden layer. A feature that is not given counts as zero."""

    names: Sequence[str]
    hidden: Sequence[Sequence[float]]
    """Each row is a bias, then a weight for each name."""
    direct: Sequence[float]
    output: Sequence[float]

    def __call__(self, given: features.Features) -> float:
        values = [1.0, *(given.get(name, 0.0) for name in self.names)]
        units = (math.tanh(sum(map(mul, row, values))) for row in self.hidden)
        return float(sum(map(mul, self.direct, values)) + sum(map(mul, self.output, units)))


@dataclass(frozen=True)
class Weights:
    candidate: Network
    attempt: Network
    """The log odds that an utterance which matches nothing was a try at an answer."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(Network(**data["candidate"]), Network(**data["attempt"]))


@dataclass(frozen=True)
class Decision:
    heard: Heard | None
    """None if it was no voice, or a far one."""
    certainty: float
    """The probability of its meaning, or that it had none."""
    pause_s: float
    settled: bool = False
    """A whole sentence of something else stays that, however it goes on."""


def probabilities(evidence: Evidence, expected: Expectation, weights: Weights) -> dict[str, float]:
    """For the best text of each meaning. What they leave of 1 is "not for us"."""
    candidates = features.of_candidates(evidence, expected)
    odds = {text: math.exp(min(weights.candidate(f), 50)) for text, f in candidates.items()}
    wordings: dict[Hashable, list[str]] = defaultdict(list)
    for text in sorted(odds, key=lambda text: -odds[text]):
        wordings[features.meaning(expected.read(text))].append(text)
    total = 1 + sum(odds.values())
    return {texts[0]: sum(odds[text] for text in texts) / total for texts in wordings.values()}


def decide(evidence: Evidence, expected: Expectation, weights: Weights) -> Decision:
    chances = probabilities(evidence, expected, weights)
    unfinished = sum(p for text, p in chances.items() if expected.read(text).leads_on)
    least_s = LEADING_ON_PAUSE_S if unfinished > MAY_LEAD_ON else 0
    sound = features.of_utterance(evidence, expected)
    cluttered = sound["above lately"] < CLUTTERED_DB
    costs = {text: COSTS[expected.stakes(expected.read(text))] for text in chances}
    saved = {text: costs[text].saved(chance) for text, chance in chances.items()}
    if max(saved.values(), default=0) > 0:
        text = max(saved, key=saved.__getitem__)
        chance, cost = chances[text], costs[text]
        heard = Heard(expected.read(text), sure=cost.act(chance) <= cost.check(chance))
        return Decision(heard, chance, max(least_s, _pause_s(heard, chance, cluttered)))
    certainty = 1 - sum(chances.values())
    if expected.ask.kind == "join_in":
        return Decision(unrecognised(expected), certainty, CLEAR_PAUSE_S)
    if weights.attempt(sound) > 0:
        return Decision(unrecognised(expected), certainty, max(least_s, UNCLEAR_PAUSE_S))
    if len(evidence.segment.during) > LONGEST_WORD:
        talk = unrecognised(expected, SENTENCE_WORDS)
        return Decision(talk, certainty, SURE_PAUSE_S, settled=True)
    return Decision(None, certainty, SURE_PAUSE_S)


def wants_second_opinion(first: Decision, delay_s: float = 0.0) -> bool:
    slowness = max(0.0, delay_s - BRISK_S) / (SLOW_S - BRISK_S)
    return 1 - first.certainty > LEAST_DOUBT + slowness


def unrecognised(expected: Expectation, words: int = 1) -> Heard:
    return Heard(expected.read(" ".join([UNKNOWN] * words)))


def _pause_s(heard: Heard, chance: float, cluttered: bool) -> float:
    if not (heard.sure and heard.intent.sure):
        return UNCLEAR_PAUSE_S
    return CLEAR_PAUSE_S if chance > CLEAR or cluttered else SURE_PAUSE_S
