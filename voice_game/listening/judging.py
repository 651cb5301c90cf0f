"""Gathers the evidence about a paused utterance, and has the decider weigh it.

The ear runs once. Every device takes the same steps, however fast or slow it is.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from voice_game.dialogue.turn import Ask
from voice_game.listening import search, spelling
from voice_game.listening.decider import Decision, decide
from voice_game.listening.endpointer import Paused
from voice_game.listening.evidence import Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import Look
from voice_game.listening.lexicon import Lexicon
from voice_game.listening.requests import Asking, Conclude, DecodeEveryday, Weighed
from voice_game.listening.writing import Writer

# In blocks: what may be a sentence, and what is too long to be for us.
SENTENCE, SPEECH = 40, 250
# A sound that is no longer than a word may be learnt, as this many strings of phonemes.
_LONGEST_OWN_WORD, STRINGS_LEARNT = 90, 6
_PLAINLY_AN_ANSWER = 0.97


@dataclass
class Senses:
    """What a device listens with."""

    weights: Mapping[str, float]
    lexicon: Lexicon
    writer: Callable[[tuple[str, ...]], Writer] | None = None
    """Given the players' names, what writes sentences down in place of Vosk."""
    _latest: Expectation | None = None

    def expectation(self, ask: Ask) -> Expectation:
        """It takes a while to prepare, so it is kept while the question stays the same."""
        if not self._latest or self._latest.ask != ask:
            self._latest = Expectation(ask, self.lexicon)
        return self._latest


def judge(segment: Paused, expected: Expectation, senses: Senses) -> Asking[Decision]:
    frames, sentence = yield Conclude()
    frames, blocks = search.condensed(frames), len(segment.during)
    if senses.writer and blocks <= SPEECH:
        sentence = senses.writer(expected.seated).write(frames)
    evidence = Evidence(segment, frames, [sentence])
    decision = decide(look := Look.at(evidence, expected), senses.weights)
    plain = decision.understood and decision.certainty > _PLAINLY_AN_ANSWER
    if not senses.writer and SENTENCE <= blocks <= SPEECH and not plain:
        evidence = evidence._replace(decodes=[sentence, (yield DecodeEveryday())])
        decision = decide(Look.at(evidence, expected), senses.weights)
    weighed = evidence
    if blocks <= SPEECH and not plain and (names := spelling.written(evidence, expected)):
        weighed = evidence._replace(decodes=[*evidence.decodes, names])
        decision = decide(Look.at(weighed, expected), senses.weights)
    yield Weighed(weighed)
    if heard := decision.heard:
        heard = yield from spelling.spelt_out(heard, evidence, expected)
        sounds: Sequence[str] = ()
        if blocks <= _LONGEST_OWN_WORD:
            sounds = [found for found in search.freest(frames, STRINGS_LEARNT) if len(found) > 1]
        # An answer that she said just as we do is never learnt as another, if she changes her mind.
        if heard.intent.option and {*sounds[:1]} & {*expected.lexicon.sounds(heard.text)}:
            sounds = ()
        heard = replace(heard, sounds=tuple(sounds), above_noise_db=look.apart_db)
        decision = replace(decision, heard=heard)
    return decision
