"""Watches for "stop" by itself, whoever else is speaking.

A recogniser follows one voice, so a grown-up's "stop" over a child's answer comes out as the
answer. This small network knows only the shape of that one word in a spectrogram, and has learnt it
under other voices. It slides along the utterance, and keeps its best match.
`scripts/fit-decider spotter` fits it.
"""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import numpy as np

from voice_game.audio.samples import LISTENING_RATE, Samples

WEIGHTS = resources.files("voice_game.listening") / "weights" / "spotter.npz"
BANDS, HOP, _WINDOW = 40, 160, 512
# Each layer looks at this many frames, so far apart. Together they span about half a second.
TAPS, SPACINGS = 5, (1, 1, 2, 2)
_RANGE = 1e-4

_mels = np.log1p(np.fft.rfftfreq(_WINDOW, 1 / LISTENING_RATE) / 700)
_centres = np.linspace(np.log1p(110 / 700), np.log1p(7400 / 700), BANDS)
_FILTERS = np.maximum(0, 1 - np.abs(_mels[:, None] - _centres) / np.diff(_centres)[0])


def spectrogram(audio: Samples) -> Any:
    """The power in each band, every 10 ms."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(audio, _WINDOW // 2), _WINDOW)[::HOP]
    rising = np.diff(frames, prepend=0) * np.hanning(_WINDOW)
    return (np.abs(np.fft.rfft(rising)) ** 2 @ _FILTERS).astype(np.float32)


def log_odds(power: Any, weights: Mapping[str, Any], arrays: Any = np) -> Any:
    """`power` may be a stack of spectrograms. Fitting passes its own library of `arrays`."""
    x = arrays.log(power / (power.max(axis=(-2, -1), keepdims=True) + 1e-20) + _RANGE) / 3 + 2
    for layer, spacing in enumerate(SPACINGS):
        count, edges = x.shape[-2], [(0, 0)] * (x.ndim - 2) + [(TAPS // 2 * spacing,) * 2, (0, 0)]
        padded, stride = arrays.pad(x, edges), 1 if layer else 2
        taps = [padded[..., n * spacing :, :][..., :count:stride, :] for n in range(TAPS)]
        x = arrays.concatenate(taps, axis=-1) @ weights[f"w{layer}"] + weights[f"b{layer}"]
        x = arrays.maximum(x, 0)
    return (x @ weights["out"]).max(axis=-1) + weights["bias"]


@cache
def members() -> list[dict[str, Any]]:
    """One network for each fold, fitted without its speakers."""
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        stacks = {name: stored[name].astype(np.float32) for name in stored}
    return [dict(zip(stacks, own, strict=True)) for own in zip(*stacks.values(), strict=True)]


def spot(audio: Samples, folds: slice = slice(None)) -> float:
    """The networks' mean log odds."""
    power = spectrogram(audio)
    return float(np.mean([log_odds(power, member) for member in members()[folds]]))
