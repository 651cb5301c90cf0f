"""From the measures of each block to whole utterances, each with what it was taken to mean."""

from dataclasses import replace

from voice_game.blocks import BLOCK_S
from voice_game.dialogue.turn import Ask, Heard
from voice_game.listening import endpointer, search, trimming
from voice_game.listening.decider import Decision, unrecognised
from voice_game.listening.endpointer import Began, Ended, Endpointer, Measure, Paused
from voice_game.listening.evidence import Signal
from voice_game.listening.expectation import Expectation
from voice_game.listening.judging import Senses, judge
from voice_game.listening.requests import Abandon, Asking, Begin, IsEcho, Novelty, Overhear, Sense
from voice_game.listening.tips import Tips
from voice_game.listening.turn_taking import UtteranceHeard

# How long a child may think between "not the" and "pig".
_THINKING = round(6.0 / BLOCK_S)
_SURELY_OPENED = 0.7
# The blocks just before listening begins hold only the cabin's ring, and perhaps a first consonant.
_ONLY_RING = 2
_STOP_WINDOW, _LATEST_ECHO = 55, 25
_TWICE_STOP, _LIKE_STOP, _ANOTHER_VOICE = -4.0, -7.5, 0.2


class Hearing:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self.tips = Tips()
        self.passed_over = 0
        """As in `BlockHeard`, for the latest block."""
        self._signal = Signal()
        self.expect(None)

    @property
    def busy(self) -> bool:
        """Whether an utterance is under way."""
        return self._endpointer.hearing

    def expectation(self, ask: Ask) -> Expectation:
        return self._senses.expectation(ask)

    def expect(self, expected: Expectation | None) -> None:
        """With None it recognises nothing."""
        self._expected, self._endpointer, self._listened = expected, Endpointer(), 0
        self._decision: Decision | None = None
        self._stop_fit, self._opened_in_echo = search.UNHEARD, False
        self._opening: tuple[str, float, int] | None = None

    def feed(self, measure: Measure, echoing: bool = False) -> Asking[UtteranceHeard | None]:
        self.passed_over = 0
        if not (expected := self._expected):
            return None
        self._listened += 1
        self._opened_in_echo = echoing if self._listened == 1 else self._opened_in_echo
        if not (expected.ask.resting or echoing):
            self.tips = self.tips.after_block(measure)
        was_busy = self.busy
        self._endpointer, event = endpointer.step(self._endpointer, measure)
        if was_busy and not self.busy:
            yield Abandon()
        match event:
            case Began(voiced):
                # What came before listening began may be the host's own last word.
                since = self._listened + _ONLY_RING
                ages = [age for age in trimming.kept(voiced) if age <= since]
                silence = len(trimming.kept(voiced)) - len(ages)
                yield Begin(expected, silence, ages)
            case Paused(_, during, after) if (yield IsEcho(len(during) + len(after))):
                # Left open, the host's last word would become the first of the answer.
                self._endpointer = endpointer.dropped(self._endpointer)
                yield Abandon()
            case Paused(_, during, after):
                decision, blocks = (yield from judge(event, expected, self._senses)), len(during)
                # What was sounding when listening began, and means nothing, was the host's ring.
                ring = self._opened_in_echo and self._listened - blocks - len(after) <= _ONLY_RING
                if ring and not (decision.understood or expected.ask.any_shout):
                    decision = replace(decision, heard=None)
                self._decision, self._signal = decision, (yield Sense(blocks + len(after)))
                self._endpointer = endpointer.wait(
                    self._endpointer, decision.pause_s, decision.settled
                )
            case Ended(blocks, decoded):
                heard = self._verdict(decoded, expected)
                if heard and (decoded or not (yield IsEcho(blocks))):
                    return UtteranceHeard(self._noted(heard, decoded, expected), blocks)
                self.passed_over = blocks * decoded
        return None

    def stop_over_the_host(self, ask: Ask) -> Asking[UtteranceHeard | None]:
        """For when the host's echo drowns all else. The ear has learnt to pick out this word."""
        expected = self.expectation(ask)
        stop = expected.lexicon.sounds(expected.stop)[0]
        fits = self._stop_fit, search.within((yield Overhear(_STOP_WINDOW)), stop)
        self._stop_fit = fits[1]
        # A garbled echo may sound like it once, but the word itself is in two looks running.
        if sum(fits) < _TWICE_STOP:
            return None
        if (yield Novelty(_STOP_WINDOW, _STOP_WINDOW + _LATEST_ECHO)) < _ANOTHER_VOICE:
            return None
        # The host's own words can sound like it too, above all in a voice that the ear never met.
        own = yield Overhear(_STOP_WINDOW + _LATEST_ECHO, played=True)
        if not own or search.within(own, stop) > _LIKE_STOP:
            return None
        self._stop_fit = search.UNHEARD
        return UtteranceHeard(Heard(expected.read(expected.stop)), 0)

    def _verdict(self, decoded: bool, expected: Expectation) -> Heard | None:
        if not (decoded and self._decision):
            return unrecognised(expected) if expected.ask.any_shout else None
        heard, opening = self._decision.heard, self._opening
        if self._decision.opening:
            self._opening = (*self._decision.opening, self._listened)
        elif heard and heard.intent.option and opening:
            (text, chance, at), self._opening = opening, None
            if self._listened - at < _THINKING:
                whole = expected.read(f"{text} {heard.text}")
                return replace(heard, reading=whole, sure=heard.sure and chance > _SURELY_OPENED)
        return heard

    def _noted(self, heard: Heard, decoded: bool, expected: Expectation) -> Heard:
        if decoded and not (expected.ask.resting or expected.ask.any_shout):
            self.tips = self.tips.after_utterance(self._signal, bool(heard.intent.key))
        if heard.intent.key:
            self._endpointer = Endpointer()  # What was said to us is no clutter.
        return heard
