"""Runs a conversation: each reply is saved, then shown to the observers, then spoken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from voice_game.dialogue import asking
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

    def listen(self, ask: Ask, waiting: Callable[[bool], None]) -> Heard | SoundRestored | None:
        """Call `waiting` after the lines, with whether they were cut short. None ends the input."""

    def finish(self) -> None:
        """Wait for the last lines to be said."""


class Saving(NamedTuple):
    """How it went when the host's memory was saved."""

    unsaved: bool = False
    """Whether a game could not be kept."""
    notice: str | None = None
    """Names a line for the family, if this is news to them."""


class Store(Protocol):
    def keep(self, memory: Memory) -> Saving: ...

    def keep_quietly(self, memory: Memory) -> None:
        """Any trouble is told by the next `keep`."""


class Observer(Protocol):
    """Follows the conversation, as the terminal and the log do."""

    def said(self, lines: Sequence[Line], turn: Turn) -> None: ...

    def asked(self, ask: Ask) -> None: ...

    def heard(self, heard: Heard, reply: Turn) -> None: ...


class Host:
    """Each reply comes in two halves, `consider` and `reply`, with the saving between them.

    `run` drives it from a channel and a store that block. A browser calls the halves itself.
    """

    def __init__(self, context: Context, observers: Sequence[Observer] = ()) -> None:
        self.context, self._observers = context, observers
        self._considered: tuple[Heard | Input, Context, Turn] | None = None

    def run(self, channel: Channel, store: Store, *notices: str) -> None:
        def waiting(cut_short: bool) -> None:
            if changed := self.waiting(cut_short):
                store.keep_quietly(changed)

        given: Heard | Input | None = Started(notices)
        while given is not None:
            turn = self.reply(store.keep(self.consider(given)))
            channel.speak(turn, self.context.memory.preferences, self.foresee)
            if not turn.ask:
                return channel.finish()
            given = channel.listen(turn.ask, waiting)
        return None

    def consider(self, given: Heard | Input) -> Memory:
        """What must be saved before the reply to this is spoken."""
        context, turn = step(self.context, given)
        self._considered = given, context, turn
        return context.memory

    def reply(self, saving: Saving) -> Turn:
        assert self._considered
        given, context, turn = self._considered
        if saving.unsaved != context.unsaved:
            # What may be promised depends on how saving went, so the reply is worded again.
            context, turn = step(replace(self.context, unsaved=saving.unsaved), given)
        if saving.notice:
            turn = replace(turn, lines=(*context.narrator().say(saving.notice), *turn.lines))
        self.context = context
        for observer in self._observers:
            if isinstance(given, Heard):
                observer.heard(given, turn)
            observer.said(turn.lines, turn)
        return turn

    def waiting(self, cut_short: bool) -> Memory | None:
        """The last reply is over. Returns what there is to save, if a game has been put away."""
        saves = self.context.memory.saves
        if not cut_short:
            self.context, _ = step(self.context, SpeechFinished())
        for observer in self._observers:
            observer.asked(asking.ask(self.context))
        return self.context.memory if self.context.memory.saves != saves else None

    def foresee(self) -> list[Line]:
        return foresee(self.context)
