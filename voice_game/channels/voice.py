"""Drives turn-taking from an audio device, whether a sound card or a simulated room."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from voice_game import turn_taking
from voice_game.audio.device import AudioDevice, SoundLost
from voice_game.dialogue.inputs import SoundRestored
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.narrator import Line
from voice_game.listening.expectation import expectation
from voice_game.recognition.listener import Listener
from voice_game.recognition.recogniser import Recognisers
from voice_game.synthesis.playback import Playback
from voice_game.synthesis.renderer import Renderer
from voice_game.turn_taking import BlockHeard, Cue, Deliver, Finish, Floor, Listen, Play, Stop, Wait

# Waking for each block costs more than the work on it. The shorter doze is over before the
# shortest word and its pause are.
_DOZE_S, _RESTING_DOZE_S = 0.1, 0.2


class VoiceChannel:
    def __init__(
        self,
        device: AudioDevice,
        load_recogniser: Callable[[], Recognisers],
        renderer: Renderer,
        apology: Sequence[Line],
        warn: Callable[[str], None],
    ) -> None:
        self._device, self._apology, self._warn = device, apology, warn
        self._recogniser = cache(load_recogniser)
        self.playback = Playback(device, renderer)
        self._state = turn_taking.TurnTaking()
        self._foresee: Callable[[], list[Line]] | None = None

    @cached_property
    def listener(self) -> Listener:
        """First needed once the greeting is under way, which hides the wait for the model."""
        return Listener(self._recogniser(), self._device.live)

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        self.playback.preferences = preferences
        self._foresee = foresee if turn.lines and turn.ask and self._device.live else None
        self._handle(turn_taking.Replied(turn.lines, turn.ask))

    def listen(self, ask: Ask, waiting: Callable[[bool], None]) -> Heard | SoundRestored:
        if self._foresee:
            self.playback.prepare(self._foresee())
        actions = self._run()
        try:
            while not isinstance(action := next(actions), Deliver):
                if isinstance(action, Wait):
                    waiting(action.cut_short)
        except SoundLost:
            return self._recover()
        if action.heard.notice == "microphone_silent":
            self._warn(
                "The microphone gives only zeros. Unmute it, or allow this program to use it."
            )
        return action.heard

    def finish(self) -> None:
        with contextlib.suppress(SoundLost):
            next(action for action in self._run() if isinstance(action, Finish))

    def _run(self) -> Iterator[turn_taking.Action]:
        """Reads block after block, and yields the actions that concern the host."""
        while True:
            self._doze()
            self.playback.pump()
            microphone, played = self._device.read()
            listener = self.listener
            utterance = listener.feed(microphone, played)
            if utterance:
                yield from self._handle(utterance)
            yield from self._handle(
                BlockHeard(
                    self.playback.playing,
                    listener.hearing,
                    bool(microphone.any()),
                    listener.echo.trusted,
                    listener.echo.lasts_s,
                    listener.tips.due,
                    listener.passed_over,
                )
            )

    def _doze(self) -> None:
        """Only the end of an utterance, or of the host's speech, cannot wait a moment."""
        state = self._state
        if not state.hearing and (state.floor is Floor.FAMILY or self._device.playlist.backlog):
            self._device.doze(_RESTING_DOZE_S if state.resting else _DOZE_S)

    def _handle(self, event: turn_taking.Event) -> list[turn_taking.Action]:
        self._state, actions = turn_taking.step(self._state, event)
        for action in actions:
            match action:
                case Play(lines):
                    self.playback.say(lines)
                case Stop(keep_news):
                    self.playback.cut(keep_news)
                case Cue():
                    self.playback.cue()
                case Listen(ask):
                    self.listener.expect(expectation(ask) if ask else None)
        return actions

    def _recover(self) -> SoundRestored:
        self._warn("The sound has gone. Check the microphone and speaker; the game waits for them.")
        self.playback.cut(keep_news=False)
        apology = [a for a in map(self.playback.rendered, self._apology) if a is not None]
        self._device.reconnect(np.concatenate(apology) if apology else None)
        # The echo of another device is another echo.
        self.listener = Listener(self._recogniser(), self._device.live)
        self._state = turn_taking.TurnTaking(tips_given=self._state.tips_given)
        return SoundRestored()
