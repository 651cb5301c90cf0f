"""Runs a conversation: each reply is saved, then shown to the observers, then spoken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from voice_game.core import Seat
from voice_game.dialogue import asking
from voice_game.dialogue.context import Context
from voice_game.dialogue.conversation import foresee, step
from voice_game.dialogue.inputs import Input, SoundRestored, SpeechFinished, Started
from voice_game.dialogue.memory import SPEEDS, VOLUMES, Memory, Preferences
from voice_game.dialogue.sitting import Saving
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.narration.narrator import Line
from voice_game.narration.voicing import Calls, sounded, voiced

# What a child with no seat is called, if the voice cannot say her name.
_NAMELESS = "somebody"


class Channel(Protocol):
    """A way to talk with the family."""

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        """Start saying the turn's lines. `foresee` gives what may be said next."""

    def listen(self, ask: Ask, waiting: Callable[[bool], None]) -> Heard | SoundRestored | None:
        """Call `waiting` after the lines, with whether they were cut short. None ends the input."""

    def finish(self) -> bool:
        """Wait for the last lines to be said. False if the sound was lost first."""


class Now(Protocol):
    """A `datetime`, which only a driver may make."""

    @property
    def hour(self) -> int: ...

    @property
    def minute(self) -> int: ...

    @property
    def second(self) -> int: ...

    def timestamp(self) -> float: ...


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

    def __init__(
        self,
        context: Context,
        observers: Sequence[Observer] = (),
        clock: Callable[[], Now] | None = None,
        calls: Calls | None = None,
    ) -> None:
        """Without a `clock`, time is the time that speaking would take.

        `calls` is for a voice that cannot say every name.
        """
        self.context, self._observers, self._clock = context, observers, clock
        self._calls = calls
        self._began = clock().timestamp() if clock else 0.0
        self._considered: tuple[Heard | Input, Context, Turn] | None = None

    @property
    def preferences(self) -> Preferences:
        """As they are for this sitting."""
        chosen = self.context.preferences
        if not self.context.arrangement.bedtime:
            return chosen
        volume, speed = max(VOLUMES[0], chosen.volume - 2), max(SPEEDS[0], chosen.speed - 1)
        return replace(chosen, volume=volume, speed=speed)

    def run(self, channel: Channel, store: Store, *notices: str) -> None:
        def waiting(cut_short: bool) -> None:
            if changed := self.waiting(cut_short):
                store.keep_quietly(changed)

        given: Heard | Input | None = Started(notices)
        while given is not None:
            turn = self.reply(store.keep(self.consider(given)))
            channel.speak(turn, self.preferences, self.foresee)
            if not turn.ask:
                return waiting(cut_short=not channel.finish())
            given = channel.listen(turn.ask, waiting)
        return None

    def consider(self, given: Heard | Input) -> Memory:
        """What must be saved before the reply to this is spoken."""
        if self._clock:
            now = self._clock()
            clock = replace(self.context.sitting.clock, now=now.timestamp() - self._began)
            time_of_day = 3600 * now.hour + 60 * now.minute + now.second
            self.context = self.context.in_the_sitting(
                clock=replace(clock, time_of_day=time_of_day)
            )
        context, turn = step(self.context, given)
        self._considered = given, context, turn
        return context.memory

    def reply(self, saving: Saving) -> Turn:
        assert self._considered
        given, context, turn = self._considered
        if (outcome := saving._replace(notice=None)) != context.sitting.saving:
            # What may be promised depends on how saving went, so the reply is worded again.
            context, turn = step(self.context.in_the_sitting(saving=outcome), given)
        if saving.notice:
            turn = replace(turn, lines=(*context.narrator().say(saving.notice), *turn.lines))
        self.context = context
        calls = self._calls or sounded
        named = {s.name: s for s in self._seats}.values()
        nameless = (s for s in named if calls(s.name or "", s.colour) == s.colour.title())
        shown = voiced(turn.lines, nameless, calls) if self._calls else turn.lines
        for observer in self._observers:
            if isinstance(given, Heard):
                observer.heard(given, turn)
            observer.said(shown, turn)
        return replace(turn, lines=voiced(turn.lines, self._seats, calls))

    def waiting(self, cut_short: bool) -> Memory | None:
        """The last reply is over. Returns what there is to save, if a game has been put away."""
        changed = self.speech_ended(cut_short)
        self.announce_the_question()
        return changed

    def announce_the_question(self) -> None:
        for observer in self._observers if self.context.state is not State.ENDED else ():
            observer.asked(asking.ask(self.context))

    def speech_ended(self, cut_short: bool) -> Memory | None:
        saves = self.context.memory.saves
        if cut_short:
            self.context = self.context.at_the_question(cut_off=True)
        else:
            # The silence that answers "stop" ends too, and the news is still owed after it.
            owed = self.context.exchange.cut_off and self.context.state is State.PAUSED
            self.context, _ = step(self.context.at_the_question(cut_off=owed), SpeechFinished())
        return self.context.memory if self.context.memory.saves != saves else None

    def foresee(self) -> list[Line]:
        return [*voiced(foresee(self.context), self._seats, self._calls or sounded)]

    @property
    def _seats(self) -> tuple[Seat, ...]:
        play, party = self.context.latest_play, self.context.memory.party
        away = (Seat(_NAMELESS, child.name) for child in self.context.memory.children.values())
        return (*away, *party, *(play.seats if play else ()), *self.context.activity.seats)
