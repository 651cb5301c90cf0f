"""Drives turn-taking from an audio device, whether a sound card or a simulated room."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from voice_game.audio.device import AudioDevice, SoundLost
from voice_game.audio.sleeper import Sleeper
from voice_game.dialogue.inputs import SoundRestored
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.listening import turn_taking
from voice_game.listening.endpointer import ONSET_DB
from voice_game.listening.listener import Actions, Listener
from voice_game.listening.turn_taking import (
    BlockHeard,
    Cue,
    Deliver,
    Finish,
    Floor,
    Stop,
    Wait,
)
from voice_game.narration.narrator import Line
from voice_game.recognition.ears import Ears
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.synthesis.playback import Playback
from voice_game.synthesis.renderer import Renderer

# Waking for each block costs more than the work on it. The shorter doze is over before the
# shortest word and its pause are.
_DOZE_S, _RESTING_DOZE_S = 0.1, 0.2


class VoiceChannel:
    def __init__(
        self,
        device: AudioDevice,
        load_recogniser: Callable[[], VoskRecogniser | None],
        renderer: Renderer,
        apology: Sequence[Line],
        warn: Callable[[str], None],
    ) -> None:
        self._device, self._apology, self._warn = device, apology, warn
        self._recogniser = cache(load_recogniser)
        self.playback = Playback(device, renderer)
        self._sleeper = Sleeper(device, ONSET_DB)
        self._turn = Turn((), None)
        self._foresee: Callable[[], list[Line]] | None = None

    @cached_property
    def ears(self) -> Ears:
        """First needed once the greeting is under way, which hides the wait for the model."""
        return Ears(self._recogniser())

    @cached_property
    def listener(self) -> Listener:
        return Listener(self.ears.senses)

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        self.playback.preferences = preferences
        self._foresee = foresee if turn.lines and turn.ask and self._device.live else None
        # The speech starts before the listener is told, since that may still have to be loaded.
        self._turn = turn
        self.playback.say(turn.lines)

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

    def finish(self) -> bool:
        with contextlib.suppress(SoundLost):
            return any(isinstance(action, Finish) for action in self._run())
        return False

    def _run(self) -> Iterator[turn_taking.Action]:
        """Reads block after block, and yields the actions that concern the host."""
        ears, listener = self.ears, self.listener
        yield from self._carry_out(listener.replied(self._turn))
        while True:
            self._doze()
            self.playback.pump()
            microphone, played = self._sleeper.read(listener.turns.asleep)
            measure, echo = ears.measure(microphone, played), ears.echo
            block = BlockHeard(
                self.playback.playing,
                sounding=echo.sounding,
                signal=bool(microphone.any()),
                echo_trusted=echo.trusted,
                echoing=echo.echoing,
                echo_lasts_s=echo.lasts_s,
            )
            yield from self._carry_out(listener.block(measure, block))

    def _doze(self) -> None:
        """Only the end of an utterance, or of the host's speech, cannot wait a moment."""
        turns = self.listener.turns
        urgent = turns.hearing or self._sleeper.behind
        if not urgent and (turns.floor is Floor.FAMILY or self._device.playlist.backlog):
            self._device.doze(_RESTING_DOZE_S if turns.resting else _DOZE_S)

    def _carry_out(self, actions: Actions) -> Iterator[turn_taking.Action]:
        for action in self.ears.serve(actions):
            match action:
                case Stop(keep_news):
                    self.playback.cut(keep_news)
                case Cue():
                    self.playback.cue()
            yield action

    def _recover(self) -> SoundRestored:
        self._warn("The sound has gone. Check the microphone and speaker; the game waits for them.")
        self.playback.cut(keep_news=False)
        apology = [a for a in map(self.playback.rendered, self._apology) if a is not None]
        self._device.reconnect(np.concatenate(apology) if apology else None)
        # The echo of another device is another echo.
        self.ears = Ears(self._recogniser())
        list(self._carry_out(self.listener.broken_into()))
        return SoundRestored()
