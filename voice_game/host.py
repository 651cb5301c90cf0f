"""The loop: save, speak, listen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.memory import Memory, Preferences
from voice_game.dialogue.turn import Ask, Heard, SoundRestored, Turn
from voice_game.language.narrator import Line


class Channel(Protocol):
    """A way to talk with the family."""

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        """Start saying the lines. `foresee` gives what may be said next."""

    def listen(self, ask: Ask, waiting: Callable[[], None]) -> Heard | SoundRestored | None:
        """Call `waiting` when the lines have ended or been cut short. None means no more input."""

    def finish(self) -> None:
        """Wait for the last lines to be said."""


class Store(Protocol):
    def keep(self, memory: Memory) -> str | None:
        """Save; the first time that fails, name the line that tells them."""


class Observer(Protocol):
    """Follows the conversation, as the terminal and the log do."""

    def said(self, lines: Sequence[Line], turn: Turn) -> None: ...

    def asked(self, ask: Ask) -> None: ...

    def heard(self, heard: Heard, reply: Turn) -> None: ...


@dataclass
class Host:
    conversation: Conversation
    channel: Channel
    store: Store
    observers: Sequence[Observer]
    _untold: str | None = field(default=None, init=False)
    """A failure to save that came after the host had spoken."""

    def run(self, *notices: str) -> None:
        turn: Turn | None = self.conversation.start(*notices)
        heard: Heard | None = None
        while turn:
            self._deliver(turn, heard)
            if not turn.ask:
                self.channel.finish()
                return
            heard, turn = self._await_reply(turn.ask)

    def _deliver(self, turn: Turn, heard: Heard | None) -> None:
        conversation = self.conversation
        failure, self._untold = self.store.keep(conversation.memory) or self._untold, None
        lines = [*(conversation.notice(failure) if failure else ()), *turn.lines]
        for observer in self.observers:
            if heard:
                observer.heard(heard, turn)
            observer.said(lines, turn)
        self.channel.speak(
            replace(turn, lines=tuple(lines)), conversation.memory.preferences, conversation.foresee
        )

    def _await_reply(self, ask: Ask) -> tuple[Heard | None, Turn | None]:
        def waiting() -> None:
            if self.conversation.spoken():
                self._untold = self.store.keep(self.conversation.memory)
            for observer in self.observers:
                observer.asked(ask)

        reply = self.channel.listen(ask, waiting)
        if isinstance(reply, SoundRestored):
            return None, self.conversation.interrupted("sound_back")
        return reply, self.conversation.hear(reply) if reply else None
