"""The game's sounds, synthesised. Someone is driving: no horns, sirens or brakes."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from voice_game.audio.samples import SPEAKING_RATE, Samples, levelled, mixed, silence

LISTENING = "listening"
# Well under the voice, which may start while a sound is still dying away.
_RMS, _LISTENING_RMS, _PEAK = 0.06, 0.025, 0.3
_C5 = 523.25


def _time(seconds: float) -> Samples:
    return np.linspace(0, seconds, round(seconds * SPEAKING_RATE), dtype=np.float32)


def _bell(semitones: int, seconds: float) -> Samples:
    t = _time(seconds)
    phase = 2 * np.pi * _C5 * 2 ** (semitones / 12) * t
    envelope = np.minimum(t / 0.006, 1) * np.exp(-6 * t / seconds)
    return np.asarray((np.sin(phase) + 0.2 * np.sin(2 * phase)) * envelope, np.float32)


def _puff(seconds: float, hertz: float, seed: int) -> Samples:
    """Noise around one pitch, swelling and fading."""
    count = len(_time(seconds))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / SPEAKING_RATE) + 1) / hertz)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(count))
    noise = np.fft.irfft(spectrum * np.exp(-2 * octaves**2), count)
    return np.asarray(noise * np.hanning(count) ** 0.5 * np.linspace(1, 0.2, count), np.float32)


def _sequence(parts: Sequence[Samples], starts_s: Sequence[float]) -> Samples:
    total = silence(0)
    for part, start in zip(parts, starts_s, strict=True):
        total = mixed(total, np.concatenate([silence(round(start * SPEAKING_RATE)), part]))
    return total


def _tune(notes: Sequence[int], beat_s: float, ring_s: float = 0.35) -> Samples:
    return _sequence([_bell(n, ring_s) for n in notes], [i * beat_s for i in range(len(notes))])


def _taps(starts_s: Sequence[float], seconds: float, pitches: Sequence[float]) -> Samples:
    taps = [_puff(seconds, pitches[i % len(pitches)], i) * 0.85**i for i in range(len(starts_s))]
    return _sequence(taps, starts_s)


_RECIPES: dict[str, Callable[[], Samples]] = {
    "hello": lambda: _tune([0, 4, 7], 0.08),
    "dice": lambda: _taps([0, 0.04, 0.1, 0.13, 0.2, 0.27, 0.36], 0.025, [1800, 1200, 2300]),
    "spinner": lambda: _taps([0.012 * i**1.6 for i in range(10)], 0.012, [2600]),
    "board": lambda: _tune([7, 4], 0.11),
    "fly": lambda: _puff(0.7, 700, seed=1),
    "drive": lambda: _tune([-12, -8, -5], 0.07, ring_s=0.15),
    "flap": lambda: _taps([0, 0.09, 0.18, 0.27], 0.07, [500, 650]),
    "store": lambda: _tune([7, 12, 16], 0.06),
    "catch": lambda: _tune([4, 2, -1, -5], 0.07, ring_s=0.2),
    "win": lambda: _tune([0, 4, 7, 12, 7, 12, 16], 0.1, ring_s=0.5),
    LISTENING: lambda: _bell(12, 0.09),
}
NAMES = tuple(_RECIPES)


@cache
def sound(name: str) -> Samples:
    return levelled(_RECIPES[name](), _LISTENING_RMS if name == LISTENING else _RMS, _PEAK)
