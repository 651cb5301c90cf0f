"""Drives the endpointer and the decider from the page's ears, which keep all the audio."""

import json
from functools import cache
from importlib import resources
from typing import Protocol

from voice_game.dialogue.turn import Ask, Heard
from voice_game.listening import dictation, endpointer, trimming
from voice_game.listening.decider import Decision, Weights, decide, unrecognised
from voice_game.listening.endpointer import Began, Ended, Endpointer, Measure, Paused
from voice_game.listening.evidence import Decodes, Evidence, Hypothesis, Signal
from voice_game.listening.expectation import Expectation
from voice_game.listening.tips import Tips
from voice_game.registry import chatter_words
from voice_game.turn_taking import UtteranceHeard


class Ears(Protocol):
    """`web/src/hearing/ears.ts`. Anything structured crosses as JSON."""

    def expect(self, grammars: str) -> None: ...

    def signal(self, blocks: int) -> str: ...

    def begin(self, ages: str, narrow: bool, low_pitch: bool) -> None: ...

    def abandon(self) -> None: ...

    async def finish(self) -> str: ...

    async def again(self, phrases: str) -> str: ...


@cache
def _weights() -> Weights:
    file = resources.files("voice_game.listening") / "weights/browser.json"
    return Weights.from_json(json.loads(file.read_text("utf-8")))


class Listener:
    def __init__(self, ears: Ears) -> None:
        self._ears, self._endpointer = ears, Endpointer()
        self._prepared: Expectation | None = None
        self._expected: Expectation | None = None
        self._heard: Heard | None = None
        self._signal = Signal()
        self.tips = Tips()
        self.passed_over = 0

    @property
    def hearing(self) -> bool:
        return self._endpointer.hearing

    def prepare(self, ask: Ask) -> Expectation:
        """Builds the grammars, which is best done while the host is still speaking."""
        if not self._prepared or self._prepared.ask != ask:
            self.expect(None)
            self._prepared = expected = Expectation(ask)
            grammars = expected.answers, expected.anything(chatter_words())
            self._ears.expect(json.dumps(grammars))
            expected.oddness("")  # Its table of pairs, too.
        return self._prepared

    def expect(self, ask: Ask | None) -> None:
        self._expected, self._endpointer = self.prepare(ask) if ask else None, Endpointer()
        self._ears.abandon()

    async def feed(self, measure: Measure) -> UtteranceHeard | None:
        self.passed_over = 0
        if not (expected := self._expected):
            return None
        if expected.ask.kind != "paused":
            self.tips = self.tips.after_block(measure)
        was_hearing = self.hearing
        self._endpointer, event = endpointer.step(self._endpointer, measure)
        if was_hearing and not self.hearing:
            self._ears.abandon()
        match event:
            case Began(voiced):
                signal = self._signal_of(len(voiced))
                self._ears.begin(json.dumps(trimming.kept(voiced)), signal.narrow, signal.low_pitch)
            case Paused():
                decision = await self._look(event, expected)
                self._heard = decision.heard
                self._endpointer = endpointer.wait(
                    self._endpointer, decision.pause_s, decision.settled
                )
            case Ended(blocks, decoded) if heard := self._verdict(decoded, expected):
                return UtteranceHeard(heard, blocks)
            case Ended(blocks, decoded=True):
                self.passed_over = blocks
        return None

    def weigh(self, evidence: Evidence, expected: Expectation) -> Decision:
        return decide(evidence, expected, _weights())

    def _signal_of(self, blocks: int) -> Signal:
        return Signal(*json.loads(self._ears.signal(blocks)))

    async def _look(self, segment: Paused, expected: Expectation) -> Decision:
        evidence = await self._evidence(segment)
        decision = self.weigh(evidence, expected)
        if not (namings := dictation.sentences(decision.heard, evidence.decodes, expected)):
            return decision
        rows = await self._ears.again(json.dumps(namings))
        listed = [Hypothesis(*row) for row in json.loads(rows)]
        return dictation.revised(decision, evidence.decodes, listed, expected)

    async def _evidence(self, segment: Paused) -> Evidence:
        finishing = self._ears.finish()
        self._signal = self._signal_of(len(segment.during) + len(segment.after))
        *narrow, wide = (
            [Hypothesis(*row) for row in decode] for decode in json.loads(await finishing)
        )
        return Evidence(segment, Decodes(narrow, wide=wide), self._signal)

    def _verdict(self, decoded: bool, expected: Expectation) -> Heard | None:
        kind = expected.ask.kind
        if not decoded:
            return unrecognised(expected) if kind == "join_in" else None
        if (heard := self._heard) and kind not in ("paused", "join_in"):
            self.tips = self.tips.after_utterance(self._signal, bool(heard.intent.key))
        if heard and heard.intent.key:
            self._endpointer = Endpointer()  # What was said to us is no clutter.
        return heard
