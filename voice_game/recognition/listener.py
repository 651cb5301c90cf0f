"""Drives the endpointer, the recognisers and the decider. The judgements are in `listening/`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

import numpy as np

from voice_game.audio.bandwidth import Widener, lacks_bass
from voice_game.audio.levelling import Leveller
from voice_game.audio.samples import BLOCK, LISTENING_RATE, Samples, resample, silence
from voice_game.dialogue.turn import Heard
from voice_game.listening import dictation, endpointer, feelings, trimming
from voice_game.listening.decider import (
    SLOW_S,
    Decision,
    decide,
    unrecognised,
    wants_second_opinion,
)
from voice_game.listening.endpointer import Began, Ended, Endpointer, Paused
from voice_game.listening.evidence import Evidence, Opinion, Signal
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import for_second_opinion
from voice_game.listening.tips import Tips
from voice_game.recognition.front_end import FrontEnd
from voice_game.recognition.recogniser import Decoding, Recognisers, decider_weights
from voice_game.turn_taking import UtteranceHeard

SecondOpinion = Callable[[], dict[str, Opinion]]

# Moonshine does best with little more than the speech, and with a high voice slowed.
_SKIPPED_LEAD, _CHILD_SPEED = (trimming.LEAD - 6) * BLOCK, 0.9
_DELAY_SMOOTHING = 0.3
# Blocks into a question: late enough not to hold up the reply, and before anyone answers.
_PREPARE_AFTER = 25


class _Utterance:
    """Levels one utterance, and feeds it to the first recogniser as it comes."""

    def __init__(self, front_end: FrontEnd, decoding: Decoding, widener: Widener | None) -> None:
        self._front_end, self.decoding, self._widener = front_end, decoding, widener
        self._leveller = Leveller()
        self._audio: list[Samples] = []

    def lead_in(self, blocks: int) -> None:
        if blocks:
            self._audio.append(silence(blocks * BLOCK))
            self.decoding.feed(self._audio[-1])

    def add(self, ages: list[int]) -> None:
        self._audio.append(self._front_end.plain(ages))
        audio = self._leveller.process(self._front_end.clean(ages))
        self.decoding.feed(self._widener.process(audio) if self._widener else audio)

    def audio(self, speed: float) -> Samples:
        audio = np.concatenate(self._audio)[_SKIPPED_LEAD:]
        return resample(audio, LISTENING_RATE * speed, LISTENING_RATE)


class Listener:
    def __init__(self, recognisers: Recognisers, live: bool = False) -> None:
        """Only a live listener looks at the clock, so a file always gives the same result."""
        self._recognisers, self._live = recognisers, live
        self._front_end = FrontEnd(recognisers.detector)
        self.echo = self._front_end.echo
        self.tips = Tips()
        self.signal = Signal()
        """Of the latest utterance."""
        self.passed_over = 0
        """As in `BlockHeard`, for the latest block."""
        self._endpointer = Endpointer()
        self._expected: Expectation | None = None
        self._utterance: _Utterance | None = None
        self._decision: Decision | None = None
        self._delay_s, self._listened = 0.0, 0

    @property
    def hearing(self) -> bool:
        return self._endpointer.hearing

    def expect(self, expectation: Expectation | None) -> None:
        """With None it follows the noise, and recognises nothing."""
        self._expected, self._endpointer, self._utterance = expectation, Endpointer(), None
        self._listened = 0

    def feed(self, microphone: Samples, played: Samples) -> UtteranceHeard | None:
        measure, self.passed_over = self._front_end.process(microphone, played), 0
        if not (expected := self._expected):
            return None
        self._listened += 1
        if expected.ask.kind != "paused" and not self.echo.echoing:
            self.tips = self.tips.after_block(measure)
        self._endpointer, event = endpointer.step(self._endpointer, measure)
        if len(self._endpointer.history) == _PREPARE_AFTER:
            self._recognisers.first.prepare(expected)
        if not self.hearing:
            self._utterance = None
        elif self._utterance:
            self._utterance.add([1])
        match event:
            case Began(voiced):
                self._begin(voiced, expected)
            case Paused():
                self._decision = decision = self._look(event, expected)
                self._endpointer = endpointer.wait(
                    self._endpointer, decision.pause_s, decision.settled
                )
            case Ended(blocks) if heard := self.verdict(event, expected):
                return UtteranceHeard(heard, blocks)
            case Ended(blocks, decoded=True):
                self.passed_over = blocks
        return None

    def weigh(
        self, evidence: Evidence, expected: Expectation, second_opinion: SecondOpinion | None
    ) -> Decision:
        kind = self._recognisers.first.name
        decision = decide(evidence, expected, decider_weights(kind))
        if not second_opinion or not wants_second_opinion(decision, self._delay_s):
            return decision
        evidence = replace(evidence, opinions=second_opinion())
        return decide(evidence, expected, decider_weights(f"{kind}_moonshine"))

    def _begin(self, voiced: tuple[bool, ...], expected: Expectation) -> None:
        signal = self._front_end.signal(len(voiced))
        widener = Widener(lacks_bass(self._front_end.raw(len(voiced)))) if signal.narrow else None
        decoding = self._recognisers.first.begin(expected, signal.low_pitch)
        self._utterance = _Utterance(self._front_end, decoding, widener)
        # What came before listening began may be the host's own last word.
        ages = trimming.kept(voiced)
        self._utterance.lead_in(sum(age > self._listened for age in ages))
        self._utterance.add([age for age in ages if age <= self._listened])

    def _look(self, segment: Paused, expected: Expectation) -> Decision:
        assert self._utterance
        utterance, self._utterance, began = self._utterance, None, monotonic()
        decodes = utterance.decoding.finish()
        if self._live:
            self._delay_s += _DELAY_SMOOTHING * (monotonic() - began - self._delay_s)
        self.signal = self._front_end.signal(len(segment.during) + len(segment.after))
        audio = utterance.audio(1.0 if self.signal.low_pitch else _CHILD_SPEED)
        second = self._recognisers.second
        texts = for_second_opinion(decodes, expected)
        second_opinion = partial(second.score, audio, texts) if second and texts else None
        decision = self.weigh(Evidence(segment, decodes, self.signal), expected, second_opinion)
        namings = dictation.sentences(decision.heard, decodes, expected)
        speller = None
        brisk = self._delay_s < SLOW_S / 2
        if second and (namings or (brisk and feelings.worth_writing(decision, segment, expected))):
            speller = dictation.Speller(second.transcribe(audio), partial(second.compare, audio))
            if felt := feelings.heard_in(speller.written, decision, expected):
                return felt
        if not namings:
            return decision
        listed = utterance.decoding.again(namings)
        return dictation.revised(decision, decodes, listed, expected, speller)

    def verdict(self, ended: Ended, expected: Expectation) -> Heard | None:
        if ended.decoded and self._decision:
            heard = self._decision.heard
        else:
            heard = unrecognised(expected) if expected.ask.kind == "join_in" else None
        if not heard or self.echo.is_echo(ended.blocks):
            return None
        if ended.decoded and expected.ask.kind not in ("paused", "join_in"):
            self.tips = self.tips.after_utterance(self.signal, bool(heard.intent.key))
        if heard.intent.key:
            self._endpointer = Endpointer()  # What was said to us is no clutter.
        return heard
