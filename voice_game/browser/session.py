"""Drives the listener from the page's microphone and speaker, as `channels.voice` does a card's."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Protocol

from voice_game.browser.ears import Ears
from voice_game.browser.echo_delay import EchoDelay
from voice_game.browser.page import Page
from voice_game.browser.recordings import Recordings
from voice_game.dialogue.inputs import Commanded, Input, SoundRestored
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.intent import Command
from voice_game.listening.endpointer import Measure
from voice_game.listening.listener import Actions, Listener, next_action
from voice_game.listening.requests import Request
from voice_game.listening.turn_taking import (
    ECHO_TAIL_S,
    BlockHeard,
    Cue,
    Deliver,
    Finish,
    Floor,
    Play,
    Stop,
    TurnTaking,
    Wait,
)
from voice_game.narration.narrator import Line
from voice_game.registry import senses


class Conversation(Protocol):
    """The host, or the sound check."""

    async def take(self, given: Heard | Input) -> Turn: ...

    async def waiting(self, cut_short: bool) -> None: ...

    async def cut_short(self) -> None:
        """A tap or a call has silenced the speech, so no answer is awaited."""


def speech(lines: Sequence[Line], chosen: Preferences, recordings: Recordings) -> str:
    """As the page takes it."""
    said = [
        asdict(line) | ({"clips": recordings.clips(line)} if recordings else {})
        for line in lines
        if line.text or line.sound
    ]
    return json.dumps({"lines": said, "volume": chosen.volume, "speed": chosen.speed})


class Session:
    """Until the host's echo is being cancelled, the host and the family take turns."""

    def __init__(
        self,
        conversation: Conversation,
        page: Page,
        ears: Ears,
        preferences: Callable[[], Preferences],
        apology: Sequence[Line],
        recordings: Recordings,
    ) -> None:
        self._recordings = recordings
        self._conversation, self._page = conversation, page
        self._ears, self._preferences, self._apology = ears, preferences, apology
        self._listener = Listener(senses(with_vosk=True), TurnTaking(early_cue=True))
        self._echo, self._tail_s = EchoDelay(), ECHO_TAIL_S
        self._playing: str | None = None

    @property
    def ask(self) -> Ask | None:
        return self._listener.ask

    async def take(self, given: Heard | Input) -> None:
        await self._carry_out(self._listener.replied(await self._conversation.take(given)))
        self._page.report("paused" if self._paused else "playing")

    async def hear(self, block: str) -> None:
        """The measures of one block from the microphone, and what the speaker was doing then."""
        level_db, above_db, signal, trusted, echoing, playing, sounding = json.loads(block)
        self._echo.note(above_db, sounding, self._listener.turns.floor is Floor.HOST)
        if self._playing and not playing:
            self._tail_s = self._echo.tail_s()
        self._playing = playing
        heard = BlockHeard(
            playing, signal=signal, echo_trusted=trusted, echoing=echoing, echo_tail_s=self._tail_s
        )
        await self._carry_out(self._listener.block(Measure(level_db, above_db), heard))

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
        return self.ask is not None and self.ask.resting

    async def _break_in(self, given: Input) -> None:
        self._page.cut(False)
        # A closing speech has no question, and yet its result must not go unheard.
        if (speaking := self._listener.turns.floor is Floor.HOST) or self.ask:
            if speaking:
                await self._conversation.cut_short()
            await self._carry_out(self._listener.broken_into())
            await self.take(given)

    def _say(self, lines: Sequence[Line]) -> None:
        self._page.say(speech(lines, self._preferences(), self._recordings))

    async def _carry_out(self, actions: Actions) -> None:
        result = None
        while action := next_action(actions, result):
            result = None
            match action:
                case Play(lines):
                    self._say(lines)
                case Stop(keep_news):
                    self._page.cut(keep_news)
                case Cue():
                    self._page.cue()
                case Wait(cut_short):
                    await self._conversation.waiting(cut_short)
                case Deliver(heard):
                    await self.take(heard)
                case Finish():
                    await self._conversation.waiting(cut_short=False)
                    self._page.report("finished")
                case _ if isinstance(action, Request):
                    result = await self._ears.do(action)
