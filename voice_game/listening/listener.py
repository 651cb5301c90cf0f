"""The one listener. Events go in, and actions come out, for a driver to carry out.

A driver is a computer's sound card, a simulated room, a browser or a server. It reports three
kinds of event: the host has replied, a block of sound has arrived, or something has broken in.
Each call gives a generator of actions. Some are for the speaker or the host (`turn_taking.py`), and
the rest are requests of the ears (`requests.py`), whose results are sent back in.

    for each block:  run(listener.block(ears.measure(block), what the speaker is doing))
"""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from voice_game.dialogue.turn import Ask, Turn
from voice_game.listening import turn_taking
from voice_game.listening.endpointer import Measure
from voice_game.listening.hearing import Hearing
from voice_game.listening.judging import Senses
from voice_game.listening.requests import Abandon, Prepare, Request
from voice_game.listening.turn_taking import BlockHeard, Deliver, Listen, Replied, TurnTaking

Actions = Generator[Request | turn_taking.Action, Any, None]

# Blocks into a reply: late enough not to hold up its first sound, and before anyone answers.
_PREPARE_AFTER = 12
_STOP_EVERY = 14


def next_action(actions: Actions, result: object) -> Request | turn_taking.Action | None:
    """Hands in the result of the last action. None means that there are no more."""
    try:
        return actions.send(result)
    except StopIteration:
        return None


class Listener:
    def __init__(self, senses: Senses, turns: TurnTaking | None = None) -> None:
        self.hearing = Hearing(senses)
        self.turns = turns or TurnTaking()
        self._blocks_since_reply, self._says_stop = 0, False

    @property
    def ask(self) -> Ask | None:
        return self.turns.ask

    def replied(self, turn: Turn) -> Actions:
        self._blocks_since_reply = 0
        stop = self.hearing.expectation(turn.ask).stop if turn.ask else ""
        self._says_stop = any(stop in line.text.lower() for line in turn.lines)
        yield from self._step(Replied(turn.lines, turn.ask))

    def block(self, measure: Measure, block: BlockHeard) -> Actions:
        """`Deliver` is always the last action, so a driver may leave off there and reply."""
        hearing = self.hearing
        self._blocks_since_reply += 1
        if self.ask and self._blocks_since_reply == _PREPARE_AFTER and not hearing.busy:
            yield Prepare(hearing.expectation(self.ask).prepared())
        utterance = yield from hearing.feed(measure, block.echoing)
        if self.ask and self._drowned_out(block) and self._blocks_since_reply % _STOP_EVERY == 0:
            utterance = yield from hearing.stop_over_the_host(self.ask)
        if not (utterance and (yield from self._step(utterance))):
            block = replace(block, hearing=hearing.busy, passed_over=hearing.passed_over)
            yield from self._step(replace(block, tips=hearing.tips.due))

    def broken_into(self) -> Actions:
        """A tap, a call or a lost device has cut off both the host and the family."""
        self.hearing.expect(None)
        self.turns = replace(self.turns, listening=None, floor=turn_taking.Floor.NOBODY)
        yield Abandon()

    def _drowned_out(self, block: BlockHeard) -> bool:
        """Whether the host is speaking, and its echo cannot be taken away."""
        return bool(block.playing) and not (self.turns.listening or self._says_stop)

    def _step(self, event: turn_taking.Event) -> Generator[Any, Any, bool]:
        """Returns whether the family's turn is over."""
        self.turns, actions = turn_taking.step(self.turns, event)
        for action in actions:
            if isinstance(action, Listen):
                self.hearing.expect(self.hearing.expectation(action.ask) if action.ask else None)
            yield Abandon() if isinstance(action, Listen) else action
        return any(isinstance(action, Deliver) for action in actions)
