"""The game's sounds, synthesised. Someone is driving: no horns, sirens or brakes."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from voice_game.audio.samples import SPEAKING_RATE, Samples, levelled, mixed, silence

LISTENING, WIN = "listening", "win"
# Well under the voice, which may start while a sound is still dying away.
_RMS, _LISTENING_RMS, _PEAK = 0.06, 0.025, 0.3
# The win is the one sound that has the stage to itself, and is as loud as the voice.
_WIN_RMS, _WIN_PEAK = 0.18, 0.85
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


def _glide(
    hertz: Sequence[float], seconds: float, wobble: float = 0, buzz: float = 0.15
) -> Samples:
    """A tone that slides through these pitches. `buzz` is the weight of its overtones."""
    t = _time(seconds)
    pitch = np.interp(t, np.linspace(0, seconds, len(hertz)), hertz)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + wobble * np.sin(2 * np.pi * 16 * t))) / SPEAKING_RATE
    tone = sum(buzz ** (n - 1) * np.sin(n * phase) for n in range(1, 7))
    return np.asarray(tone * np.hanning(len(t)) ** 0.6, np.float32)


def _pulsing(audio: Samples, from_hertz: float, to_hertz: float) -> Samples:
    """Chopped, like a propeller or a small motor."""
    beats = np.cumsum(np.linspace(from_hertz, to_hertz, len(audio))) / SPEAKING_RATE
    return np.asarray(audio * np.sin(np.pi * beats) ** 2, np.float32)


def _chirps(hertz: Sequence[float], seconds: float, starts_s: Sequence[float]) -> Samples:
    return _sequence([_glide(hertz, seconds, wobble=0.02)] * len(starts_s), starts_s)


def _applause(seconds: float) -> Samples:
    starts = np.random.default_rng(0).triangular(0, seconds / 4, seconds, round(seconds * 45))
    claps = [_puff(0.02, 1100 + 170 * (i % 7), i) for i in range(len(starts))]
    return _sequence(claps, starts.tolist())


def _fanfare() -> Samples:
    """A tune in thirds over a bass, which ends on a held chord, sparkles and clapping."""
    beats = [0, 1, 2, 3, 5, 6, 8, 9, 10, 11, 13, 14]
    tune = [-5, 0, 4, 7, 4, 7, -3, 2, 5, 9, 7, 11]
    notes: list[tuple[float, int, float]] = [
        (beat, note - drop, 0.5) for beat, note in zip(beats, tune, strict=True) for drop in (0, 12)
    ]
    notes += [(16, note, 2.4) for note in (-12, -5, 0, 4, 7, 12)]
    notes += [(18 + i / 2, note, 0.4) for i, note in enumerate((12, 16, 19, 24, 19, 24, 28))]
    music = _sequence([_bell(n, ring) for _, n, ring in notes], [b * 0.12 for b, _, _ in notes])
    # Rounding off the peaks lets the whole be louder.
    return np.tanh(_sequence([levelled(music, 0.5, 2), levelled(_applause(2.2), 0.2)], [0, 1.9]))


_RECIPES: dict[str, Callable[[], Samples]] = {
    "hello": lambda: _tune([0, 4, 7], 0.08),
    "dice": lambda: _taps([0, 0.04, 0.1, 0.13, 0.2, 0.27, 0.36], 0.025, [1800, 1200, 2300]),
    "spinner": lambda: _taps([0.012 * i**1.6 for i in range(10)], 0.012, [2600]),
    "board": lambda: _tune([7, 4], 0.11),
    "buckle": lambda: _sequence([_taps([0, 0.07], 0.015, [3000, 1500]), _bell(12, 0.3)], [0, 0.14]),
    "fly": lambda: _pulsing(_glide([150, 210, 280, 260], 0.9, buzz=0.7), 14, 32),
    "whoosh": lambda: _puff(0.7, 700, seed=1),
    "beach": lambda: _sequence(
        [_puff(0.95, 900, 2), levelled(_chirps([1500, 1900, 1200], 0.2, [0, 0.3]), 0.1)], [0, 0.3]
    ),
    "forest": lambda: _chirps([2600, 3600, 3000], 0.07, [0, 0.12, 0.24, 0.5, 0.62]),
    "city": lambda: _tune([4, 0, 2, -5], 0.17, ring_s=0.45),
    "mountain": lambda: _sequence(
        [_glide([520, 520, 780, 780], 0.3) / 2**i for i in range(3)], [0, 0.33, 0.66]
    ),
    "drive": lambda: _pulsing(_glide([110, 150, 170], 0.55, buzz=0.75), 9, 18),
    "coo": lambda: _sequence(
        [_glide([380, 470], 0.14), _glide([480, 430, 360], 0.4, wobble=0.05)], [0, 0.17]
    ),
    "tiptoe": lambda: _tune([-5, -8, -3, -7], 0.15, ring_s=0.07),
    "boing": lambda: _glide([180, 420, 520, 560], 0.45, wobble=0.14, buzz=0.4),
    "slide": lambda: _glide([400, 600, 1100], 0.4),
    "pop": lambda: _glide([300, 1100], 0.07),
    "tantrum": lambda: _sequence(
        [_taps([0, 0.07, 0.14, 0.21], 0.06, [500, 750])] * 3, [0, 0.3, 0.6]
    ),
    "drumroll": lambda: _pulsing(_puff(0.9, 400, seed=3)[::-1], 20, 26),
    "lullaby": lambda: _tune([0, 0, 7, 7, 9, 9, 7], 0.26, ring_s=0.7),
    "sparkle": lambda: _tune([12, 19, 16, 24, 19, 28], 0.045, ring_s=0.25),
    "flap": lambda: _taps([0, 0.09, 0.18, 0.27], 0.07, [500, 650]),
    "store": lambda: _tune([7, 12, 16], 0.06),
    "catch": lambda: _tune([4, 2, -1, -5], 0.07, ring_s=0.2),
    "cheer": lambda: _tune([0, 4, 7, 12, 7, 12, 16], 0.07, ring_s=0.5),
    WIN: _fanfare,
    # Above any voice's pitch, so that its echo is less like an answer.
    LISTENING: lambda: _bell(24, 0.09),
}
NAMES = tuple(_RECIPES)


@cache
def sound(name: str) -> Samples:
    if name == WIN:
        return levelled(_RECIPES[name](), _WIN_RMS, _WIN_PEAK)
    return levelled(_RECIPES[name](), _LISTENING_RMS if name == LISTENING else _RMS, _PEAK)
