"""Runs a conversation: each reply is saved, then shown to the observers, then spoken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from voice_game.dialogue.context import Context
from voice_game.dialogue.conversation import foresee, step
from voice_game.dialogue.inputs import Input, SoundRestored, SpeechFinished, Started
from voice_game.dialogue.memory import Memory, Preferences
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.narrator import Line


class Channel(Protocol):
    """A way to talk with the family."""

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        """Start saying the turn's lines. `foresee` gives what may be said next."""

    def listen(self, ask: Ask, waiting: Callable[[], None]) -> Heard | SoundRestored | None:
        """Call `waiting` when the lines have ended or been cut short. None means no more input."""

    def finish(self) -> None:
        """Wait for the last lines to be said."""


class Store(Protocol):
    @property
    def unsaved(self) -> bool:
        """Whether the latest memory could not be kept."""

    def keep(self, memory: Memory) -> str | None:
        """Save, and name any line that the family should hear about it."""


class Observer(Protocol):
    """Follows the conversation, as the terminal and the log do."""

    def said(self, lines: Sequence[Line], turn: Turn) -> None: ...

    def asked(self, ask: Ask) -> None: ...

    def heard(self, heard: Heard, reply: Turn) -> None: ...


class Host:
    """`run` drives it from a channel that blocks. A browser calls the other methods itself."""

    def __init__(self, context: Context, store: Store, observers: Sequence[Observer] = ()) -> None:
        self.context = context
        self._store, self._observers = store, observers
        self._untold: str | None = None

    def run(self, channel: Channel, *notices: str) -> None:
        turn = self.start(*notices)
        while True:
            channel.speak(turn, self.context.memory.preferences, self.foresee)
            if not turn.ask:
                channel.finish()
                return
            if (given := channel.listen(turn.ask, self.waiting)) is None:
                return
            turn = self.take(given)

    def start(self, *notices: str) -> Turn:
        return self.take(Started(notices))

    def take(self, given: Heard | Input) -> Turn:
        context, turn = step(self.context, given)
        notice, self._untold = self._store.keep(context.memory) or self._untold, None
        if self._store.unsaved != context.unsaved:
            # What may be promised depends on how saving went, so the reply is worded again.
            context, turn = step(replace(self.context, unsaved=self._store.unsaved), given)
        if notice:
            turn = replace(turn, lines=(*context.narrator().say(notice), *turn.lines))
        self.context = context
        for observer in self._observers:
            if isinstance(given, Heard):
                observer.heard(given, turn)
            observer.said(turn.lines, turn)
        return turn

    def waiting(self) -> None:
        """The last turn's lines have ended, or been cut short."""
        saves = self.context.memory.saves
        self.context, turn = step(self.context, SpeechFinished())
        if self.context.memory.saves != saves:
            self._untold = self._store.keep(self.context.memory)
        for observer in self._observers:
            if turn.ask:
                observer.asked(turn.ask)

    def foresee(self) -> list[Line]:
        return foresee(self.context)
