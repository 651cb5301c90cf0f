"""Drives turn-taking from the page's microphone and speaker, as `channels.voice` does a card's."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Protocol

from voice_game import turn_taking
from voice_game.browser.echo_delay import EchoDelay
from voice_game.browser.listener import Listener
from voice_game.browser.page import Page
from voice_game.dialogue.inputs import Commanded, Input, SoundRestored
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.intent import Command
from voice_game.language.narrator import Line
from voice_game.listening.endpointer import Measure
from voice_game.turn_taking import BlockHeard, Deliver, Finish, Floor, Listen, Play, Wait


class Conversation(Protocol):
    """The host, or the sound check."""

    async def take(self, given: Heard | Input) -> Turn: ...

    async def waiting(self, cut_short: bool) -> None: ...


class Session:
    """The host's echo cannot be cancelled here, so it is never trusted, and they take turns."""

    def __init__(
        self,
        conversation: Conversation,
        page: Page,
        listener: Listener,
        preferences: Callable[[], Preferences],
        apology: Sequence[Line],
    ) -> None:
        self._conversation, self._page = conversation, page
        self._listener, self._preferences, self._apology = listener, preferences, apology
        self._echo = EchoDelay()
        self._state = turn_taking.TurnTaking()
        self._playing: str | None = None

    @property
    def ask(self) -> Ask | None:
        return self._state.ask

    async def take(self, given: Heard | Input) -> None:
        turn = await self._conversation.take(given)
        await self._handle(turn_taking.Replied(turn.lines, turn.ask))
        self._page.report("paused" if self._paused else "playing")
        if turn.ask:
            self._listener.prepare(turn.ask)

    async def hear(self, block: str) -> None:
        """The measures of one block from the microphone, and what the speaker was doing then."""
        level_db, above_db, signal, playing, sounding = json.loads(block)
        measure = Measure(level_db, above_db)
        self._echo.note(above_db, sounding, self._state.floor is Floor.HOST)
        if self._playing and not playing:
            self._speech_ended()
        self._playing = playing
        utterance = await self._listener.feed(measure)
        hearing, tips = self._listener.hearing, self._listener.tips.due
        passed_over = self._listener.passed_over
        await self._handle(BlockHeard(playing, hearing, signal, tips=tips, passed_over=passed_over))
        if utterance:
            await self._handle(utterance)

    async def tap(self) -> None:
        await self._break_in(Commanded.of(Command.RESUME if self._paused else Command.PAUSE))

    async def restore(self) -> None:
        """The sound is back after a call, a locked screen or a lost microphone."""
        await self._break_in(SoundRestored())

    def apologise(self) -> None:
        """The microphone has gone, and the speaker has not."""
        if not self._paused:
            self._say(self._apology)

    @property
    def _paused(self) -> bool:
        return self.ask is not None and self.ask.kind == "paused"

    def _speech_ended(self) -> None:
        # The chime cannot wait for `Cue`: through a late speaker it would land on the answer.
        if self.ask and not self._paused:
            self._page.cue()
        self._state = replace(self._state, echo_tail_s=self._echo.tail_s())

    async def _break_in(self, given: Input) -> None:
        self._page.cut()
        self._listener.expect(None)
        self._state = replace(self._state, listening=None)
        if self.ask:
            await self.take(given)

    def _say(self, lines: Sequence[Line]) -> None:
        chosen = self._preferences()
        said = [asdict(line) for line in lines if line.text or line.sound]
        self._page.say(json.dumps({"lines": said, "volume": chosen.volume, "speed": chosen.speed}))

    async def _handle(self, event: turn_taking.Event) -> None:
        self._state, actions = turn_taking.step(self._state, event)
        for action in actions:
            match action:
                case Play(lines):
                    self._say(lines)
                case Listen(ask):
                    self._listener.expect(ask)
                case Wait(cut_short):
                    await self._conversation.waiting(cut_short)
                case Deliver(heard):
                    await self.take(heard)
                case Finish():
                    self._page.report("finished")
