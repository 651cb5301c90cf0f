"""Mono audio as float32 arrays, and conversions to and from them."""

import numpy as np
import soxr
from numpy.typing import NDArray

from voice_game.blocks import BLOCK_S as BLOCK_S

Samples = NDArray[np.float32]

LISTENING_RATE = 16_000
SPEAKING_RATE = 22_050
BLOCK = round(LISTENING_RATE * BLOCK_S)


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def resample(audio: Samples, from_rate: float, to_rate: float) -> Samples:
    if from_rate == to_rate:
        return audio
    return np.asarray(soxr.resample(audio, from_rate, to_rate), np.float32)


def pcm16(audio: Samples) -> bytes:
    return (np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes()


def power(audio: Samples) -> float:
    return float(np.dot(audio, audio)) / max(len(audio), 1)


def levelled(audio: Samples, rms: float, peak: float = 0.9) -> Samples:
    """Scaled so that its loud part has this RMS, as far as the peak allows."""
    top = float(np.abs(audio).max(initial=0))
    if not top:
        return audio
    loud = power(audio[np.abs(audio) > top / 30]) ** 0.5
    return audio * np.float32(min(rms / loud, peak / top))


def trimmed(audio: Samples, margin: int) -> Samples:
    loud = np.flatnonzero(np.abs(audio) > np.abs(audio).max(initial=0) / 100)
    return audio[max(0, loud[0] - margin) : loud[-1] + margin] if len(loud) else audio[:0]


def mixed(one: Samples, other: Samples) -> Samples:
    total = silence(max(len(one), len(other)))
    total[: len(one)] += one
    total[: len(other)] += other
    return total
