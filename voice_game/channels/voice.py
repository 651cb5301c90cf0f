"""Play by voice: speaks and listens at once, and decides when a turn to talk is over."""

import contextlib
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property

import numpy as np

from voice_game.audio.card import Card, SoundLost
from voice_game.audio.samples import BLOCK_S
from voice_game.channels.expecting import expectation
from voice_game.channels.mouth import Mouth
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Ask, Heard
from voice_game.host import Trouble
from voice_game.language.meaning import Kind
from voice_game.language.narrator import Line
from voice_game.language.understanding import understand
from voice_game.speech.ears import Ears, Overheard
from voice_game.speech.listener import MAX_UTTERANCE_S
from voice_game.speech.recognition import Expectation, Recogniser
from voice_game.speech.renderer import Renderer

# Young children take about a second to start, and often several.
PATIENCE_S = 8.0
# Lets the last words leave the sound system's buffers, Bluetooth's too.
_DRAIN_S = 0.5
_INTERRUPTING = (Kind.ANSWER, Kind.COMMAND)


class VoiceChannel:
    def __init__(
        self,
        card: Card,
        load_recogniser: Callable[[], Recogniser],
        renderer: Renderer,
        apology: Sequence[Line],
        warn: Callable[[str], None],
    ) -> None:
        self._card, self._apology, self._warn = card, apology, warn
        self._recogniser = cache(load_recogniser)
        self.mouth = Mouth(card, renderer)
        self._expected: tuple[Ask, Expectation] | None = None
        self._foresee: Callable[[], list[Line]] | None = None
        self._last_answer: Hashable = None
        self._reported_muted = False

    @cached_property
    def ears(self) -> Ears:
        """First needed once the greeting is under way, which hides the wait for the model."""
        return Ears(self._recogniser())

    def speak(
        self, lines: Sequence[Line], preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        self.mouth.preferences = preferences
        if lines:
            self.mouth.say(lines)
            self._foresee = foresee

    def listen(self, ask: Ask, waiting: Callable[[], None]) -> Heard | Trouble:
        if not self._expected or self._expected[0] != ask:
            self._expected = ask, expectation(ask.vocabulary)
        expected = self._expected[1]
        self.ears.expect(expected)
        if self._foresee and self._card.live:
            self.mouth.prepare(self._foresee())
        self._foresee = None
        try:
            heard = self._while_speaking(ask, expected)
            waiting()
            heard = heard or self._while_waiting(ask, expected)
        except SoundLost:
            return self._recover()
        self._last_answer = expected.gist(heard.text).meaning
        return heard

    def finish(self) -> None:
        self.ears.expect(None)
        with contextlib.suppress(SoundLost):
            while self.mouth.speaking:
                self._step()
            for _ in range(round(_DRAIN_S / BLOCK_S)):
                self._step()

    def _step(self) -> tuple[Overheard | None, bool]:
        """One block: what it completed, and whether the microphone gave anything but zeros."""
        self.mouth.pump()
        microphone, played = self._card.read()
        return self.ears.feed(microphone, played, self.mouth.speaking), bool(microphone.any())

    def _while_speaking(self, ask: Ask, expected: Expectation) -> Heard | None:
        spoke = self.mouth.speaking
        while self.mouth.speaking:
            overheard, _ = self._step()
            if overheard and self._interrupts(overheard, ask, expected):
                command = understand(overheard.guess.text, ask.vocabulary).command
                self.mouth.cut(keep_news=command not in ("pause", "quit"))
                return Heard(overheard.guess.text)
        while not self.ears.open:
            self._step()
        if spoke and ask.kind != "paused" and not self.ears.hearing:
            self.mouth.cue()
        return None

    def _interrupts(self, overheard: Overheard, ask: Ask, expected: Expectation) -> bool:
        if not _is_clear(overheard, ask):
            return False
        gist = expected.gist(overheard.guess.text)
        if self.mouth.asking or gist.kind != "answer":
            return True
        # During the news, "roll, roll!" is still about the last roll, and "no!" is for the Pigeon.
        return gist.meaning != self._last_answer and ask.kind != "setup"

    def _while_waiting(self, ask: Ask, expected: Expectation) -> Heard:
        blocks, alive = 0, False
        while blocks * BLOCK_S < PATIENCE_S + (MAX_UTTERANCE_S if self.ears.hearing else 0):
            if ask.kind == "paused" and not self.ears.hearing:
                self._card.doze()
            overheard, signal = self._step()
            blocks, alive = blocks + 1, alive or signal
            if not overheard:
                continue
            # Singing or counting along with the host is no failed answer.
            if not overheard.over_host or expected.gist(overheard.guess.text).meaning:
                return Heard(overheard.guess.text, overheard.guess.sure)
        if alive or self._reported_muted or ask.kind == "paused":
            self._reported_muted &= not alive
            return Heard()
        self._reported_muted = True
        self._warn("The microphone gives only zeros. Unmute it, or allow this program to use it.")
        return Heard(notice="microphone_silent")

    def _recover(self) -> Trouble:
        self._warn("The sound has gone. Check the microphone and speaker; the game waits for them.")
        self.mouth.cut(keep_news=False)
        apology = [audio for audio in map(self.mouth.rendered, self._apology) if audio is not None]
        self._card.reconnect(np.concatenate(apology) if apology else None)
        # The echo of another device is another echo.
        self.ears = Ears(self._recogniser())
        return Trouble("sound_back")


def _is_clear(overheard: Overheard, ask: Ask) -> bool:
    meaning = understand(overheard.guess.text, ask.vocabulary)
    return overheard.guess.sure and meaning.sure and meaning.kind in _INTERRUPTING
