"""Watches for "stop" by itself, whoever else is speaking.

A recogniser follows one voice, so a grown-up's "stop" over a child's answer comes out as the
answer. Half way through its encoder, Moonshine still has the sounds of both. This small network
slides along those, and keeps its best match. `scripts/fit-decider spotter` fits it.
"""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import numpy as np

WEIGHTS = resources.files("voice_game.listening") / "weights" / "spotter.npz"
# It looks at this many frames, so far apart. Together they span a third of a second.
TAPS, _SPACING = 7, 2


def log_odds(frames: Any, weights: Mapping[str, Any], arrays: Any = np) -> Any:
    """`frames` may be a stack of utterances. Fitting passes its own library of `arrays`."""
    sounds = arrays.maximum((frames - weights["mean"]) / weights["spread"] @ weights["sounds"], 0)
    edges = [(0, 0)] * (frames.ndim - 2) + [(TAPS // 2 * _SPACING,) * 2, (0, 0)]
    padded, count = arrays.pad(sounds, edges), frames.shape[-2]
    taps = [padded[..., n * _SPACING :, :][..., :count, :] for n in range(TAPS)]
    shapes = arrays.maximum(arrays.concatenate(taps, axis=-1) @ weights["shapes"], 0)
    return (shapes @ weights["out"]).max(axis=-1) + weights["bias"]


@cache
def members() -> list[dict[str, Any]]:
    """One network for each fold, fitted without its speakers."""
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        stacks = {name: stored[name].astype(np.float32) for name in stored}
    return [dict(zip(stacks, own, strict=True)) for own in zip(*stacks.values(), strict=True)]


def spot(frames: Any, folds: slice = slice(None)) -> float:
    """The networks' mean log odds."""
    return float(np.mean([log_odds(frames, member) for member in members()[folds]]))
