"""The real host, ears and voice in a simulated car, where time is counted in samples."""

from contextlib import ExitStack

import numpy as np

from tests.support.scenes import registry
from voice_game.audio.room import Room
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, silence
from voice_game.cli import equipment
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.turn import Turn

# The host's level at the usual volume, and road noise 10 dB under it.
HOST_RMS = 0.063
ROAD_RMS = 0.015


class Echo:
    """A speaker as loud at the microphone as at the source, late, in a cabin that rings."""

    def __init__(self, delay_ms, wobble=0.0):
        chance = np.random.default_rng(0)
        ring = chance.normal(size=1200) * np.exp(-np.arange(1200) / 200) * 0.05
        ring[:40] = [1] + [0] * 39
        self._response = (ring / np.linalg.norm(ring)).astype(np.float32)
        self._played = silence(delay_ms * LISTENING_RATE // 1000 + len(ring) + BLOCK * 11)
        self._chance, self._wobble, self._slip = chance, wobble, BLOCK * 10

    def __call__(self, block):
        """With wobble, the delay keeps jumping, and no canceller can follow it."""
        self._played = np.concatenate([self._played[BLOCK:], block])
        if self._chance.random() < self._wobble:
            self._slip = self._chance.integers(BLOCK * 10)
        late = self._played[self._slip :][: len(self._response) + BLOCK - 1]
        return np.convolve(late, self._response, "valid") if late.any() else silence(BLOCK)


class Car(ExitStack):
    def __init__(self, recogniser, voice="system", echo=None, noise_rms=0.001):
        super().__init__()
        self.room = Room(noise_rms, echo)
        self.renderer = equipment.renderer(voice, self)
        self.channel = equipment.voice_channel(
            self.room, lambda: recogniser, self.renderer, registry()
        )
        self.asked_at = None

    def put(self, turn, answer=None, after_s=0.0):
        """Has the host say a turn while the family answers, and returns what it heard."""
        self.channel.speak(turn, Preferences(), list)
        if answer is not None:
            self.room.say(answer, after_s)
        return self.channel.listen(turn.ask, self._note_asked)

    def length_s(self, lines):
        return sum(len(self.channel.playback.rendered(x)) / 22_050 + 0.22 for x in lines if x.text)

    def hush(self):
        """Lets every sound die away."""
        while True:
            self.channel.speak(Turn((), None), Preferences(), list)
            self.channel.finish()
            if not self.room.family.busy:
                return

    def _note_asked(self, _cut_short):
        self.asked_at = self.room.seconds - BLOCK_S
