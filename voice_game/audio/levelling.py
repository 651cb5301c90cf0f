"""Makes a microphone's offset and gain not matter."""

import numpy as np

from voice_game.audio.samples import BLOCK, Samples

_RAMP = np.linspace(0, 1, BLOCK, dtype=np.float32)
_OFFSET_FOLLOWING = 0.05
_USUAL_PEAK, _HIGHEST_PEAK = 0.4, 0.9
_LEAST_PEAK = 1e-4


class OffsetRemover:
    def __init__(self) -> None:
        self._offset: float | None = None

    def process(self, block: Samples) -> Samples:
        if not block.any():
            return block  # A lost packet, or a muted microphone, has no offset.
        mean = float(block.mean())
        before = mean if self._offset is None else self._offset
        self._offset = before + _OFFSET_FOLLOWING * (mean - before)
        return block - (np.float32(before) + np.float32(self._offset - before) * _RAMP)


class Leveller:
    """For one utterance. Its opening sets the gain, which falls only if the rest would clip."""

    def __init__(self) -> None:
        self._gain: float | None = None

    def process(self, audio: Samples) -> Samples:
        peak = max(float(np.abs(audio).max()), _LEAST_PEAK)
        self._gain = min(self._gain or _USUAL_PEAK / peak, _HIGHEST_PEAK / peak)
        return audio * np.float32(self._gain)
