"""Tells whether anybody is talking over an echo that cannot be cancelled.

However its delay jumps, each block of an echo is a copy of some stretch of what was played.
"""

import numpy as np

from voice_game.audio.samples import BLOCK, Samples


def novelty(heard: Samples, played: Samples) -> float:
    """The share of the power in `heard` that no stretch of `played` accounts for."""
    # Differences weigh the consonants as much as the vowels, which are all rather alike.
    blocks, played = np.diff(heard, prepend=0).reshape(-1, BLOCK), np.diff(played, prepend=0)
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(blocks, size).conj()
    powers = np.convolve(played**2, np.ones(BLOCK), "valid") + 1e-6
    copied = (np.fft.irfft(cross, size)[:, : len(powers)] ** 2 / powers).max(axis=1)
    return float(1 - copied.sum() / (np.sum(blocks**2) + 1e-12))
