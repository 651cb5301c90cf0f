"""Keeps a quiet room's sound from the listener while the host is asleep, to spare the processor."""

from collections import deque

from voice_game.audio.activity import Activity
from voice_game.audio.device import AudioDevice
from voice_game.audio.samples import BLOCK_S, Samples

# The listener needs the first span to learn the noise, and the second to end an utterance.
_BEFORE, _AFTER = round(3 / BLOCK_S), round(2 / BLOCK_S)
_DOZE_S = 0.25


class Sleeper:
    def __init__(self, device: AudioDevice, stirred_db: float) -> None:
        self._device, self._stirred_db, self._activity = device, stirred_db, Activity()
        self._held: deque[tuple[Samples, Samples]] = deque(maxlen=_BEFORE)
        self._quiet_blocks = 0

    @property
    def behind(self) -> bool:
        """Whether blocks that were held back are still to be read."""
        return bool(self._held)

    def read(self, asleep: bool) -> tuple[Samples, Samples]:
        """Asleep, it waits for a sound, and then starts from a little before that."""
        if self._held:
            return self._held.popleft()
        if not (asleep and self._device.live):
            self._quiet_blocks = 0
            return self._device.read()
        while True:
            self._held.append(self._device.read())
            _, above_db = self._activity.measure(self._held[-1][0])
            self._quiet_blocks = 0 if above_db > self._stirred_db else self._quiet_blocks + 1
            if self._quiet_blocks < _AFTER:
                return self._held.popleft()
            self._device.doze(_DOZE_S)
