"""Tells speech from steady noise, band by band.

Road noise is low rumble, so a hissed "s" that is faint overall still stands out in its own band.
"""

import numpy as np

from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, Samples

_BAND_EDGES_HZ = (200, 600, 1100, 1800, 2700, 4000, 7000)
# Grown-ups and radios are loudest in the lowest band, and children are not.
_WEIGHTS = np.array([0.25, 1, 1, 1, 1, 1])
_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
_EDGES = [round(hertz * len(_WINDOW) / LISTENING_RATE) for hertz in _BAND_EDGES_HZ]
# Longer follows a change of road more slowly; shorter mistakes a long sentence for noise.
_NOISE_MEMORY_S = 3.0
_NOISE_QUANTILE = 0.2
_NOISE_REFRESH_BLOCKS = 5
# Dither and digital silence must not look like a room in which every rustle is a word.
_QUIETEST_NOISE_DB = -45.0


class Activity:
    def __init__(self) -> None:
        self._history = np.zeros((round(_NOISE_MEMORY_S / BLOCK_S), len(_EDGES) - 1))
        self._blocks = 0
        self._noise_db = self._history[0]
        self._previous: Samples | None = None

    def measure(self, block: Samples) -> tuple[float, float]:
        """The block's level without the noise, and how far it stands above it, in decibels."""
        before = block[::-1] if self._previous is None else self._previous
        self._previous = block
        spectrum = np.abs(np.fft.rfft(np.concatenate([before, block]) * _WINDOW)) ** 2
        bands = np.add.reduceat(spectrum[: _EDGES[-1]], _EDGES[:-1]) + 1e-12
        bands_db = 10 * np.log10(bands)
        self._history[self._blocks % len(self._history)] = bands_db
        if self._blocks % _NOISE_REFRESH_BLOCKS == 0:
            seen = np.sort(self._history[: self._blocks + 1], axis=0)
            self._noise_db = np.maximum(seen[int(len(seen) * _NOISE_QUANTILE)], _QUIETEST_NOISE_DB)
        self._blocks += 1
        above = np.sort(bands_db - self._noise_db)
        own = np.maximum(bands - 10 ** (self._noise_db / 10), bands / 100) * _WEIGHTS
        return float(10 * np.log10(own.sum())), float(above[-2:].mean())
