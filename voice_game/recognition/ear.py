"""Runs the ear: sound goes in, and the chances of each phoneme come out, 41 times a second.

It is a small transformer, which `training/network.py` describes and `web/src/hearing/ear.ts` runs
on the phone. A test holds the two runtimes to the same numbers.
"""

import json
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.audio.samples import Samples

WEIGHTS = resources.files("voice_game.listening") / "weights" / "ear.npz"
_HEADS, _TURNED, _LAYERS, _MIDWAY = 8, 32, 6, 3
_PEAK, _SHORTEST = np.float32(0.5), 2400


@cache
def weights() -> dict[str, Any]:
    """A matrix stays in bytes until it is used, which is no slower and a quarter of the memory."""
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return dict(stored)


def hear(audio: Samples) -> Any:
    """A row for each frame: the log chance of a blank, and then of each phoneme."""
    audio = np.pad(audio.astype(np.float32), (0, max(0, _SHORTEST - len(audio))))
    x = np.tanh(_convolved("conv1", audio[:, None] * (_PEAK / np.abs(audio).max(initial=1e-6)), 64))
    x = _normal(x, axis=None) * weights()["level.weight"] + weights()["level.bias"]
    states = [_gelu(_convolved("conv3", _gelu(_convolved("conv2", x, 3)), 2))]
    for layer in range(_LAYERS):
        states.append(_layer(f"layers.{layer}", states[-1]))
    both = np.hstack([_normal(states[1 + _MIDWAY]), _normal(states[-1])])
    scores = _linear("out", _gelu(_convolved("head", np.pad(both, ((1, 1), (0, 0))), 1)))
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)


def _layer(name: str, x: Any) -> Any:
    asked = _linear(f"{name}.ask", _normal(x) * weights()[f"{name}.gain1"])
    query, key, value = asked.reshape(len(x), 3, _HEADS, -1).transpose(1, 2, 0, 3)
    scores = _turned(query) @ _turned(key).swapaxes(1, 2) / query.shape[-1] ** 0.5
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    attended = shares @ value / shares.sum(-1, keepdims=True)
    x = x + _linear(f"{name}.mix", attended.swapaxes(0, 1).reshape(x.shape))
    wide = _gelu(_linear(f"{name}.up", _normal(x) * weights()[f"{name}.gain2"]))
    return x + _linear(f"{name}.down", wide)


def _turned(x: Any) -> Any:
    """Rotary positions: each pair of numbers is turned by an angle that grows with time."""
    pairs = np.arange(0, x.shape[-1], 2)
    angles = np.arange(x.shape[1])[:, None] * 10_000 ** -(pairs / _TURNED) * (pairs < _TURNED)
    return (x.copy().view(np.complex64) * np.exp(1j * angles).astype(np.complex64)).view(np.float32)


def _convolved(name: str, x: Any, stride: int) -> Any:
    span = weights()[f"{name}.weight"].shape[1]
    return _linear(name, sliding_window_view(x.ravel(), span)[:: stride * x.shape[1]].copy())


def _linear(name: str, x: Any) -> Any:
    product = x @ weights()[f"{name}.weight"].astype(np.float32).T
    return product * weights()[f"{name}.weight.scale"] + weights().get(f"{name}.bias", 0)


def _normal(x: Any, axis: int | None = -1) -> Any:
    return (x - x.mean(axis, keepdims=True)) / np.sqrt(x.var(axis, keepdims=True) + 1e-5)


def _gelu(x: Any) -> Any:
    return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))


def packed() -> bytes:
    """The weights as `web/src/hearing/ear.ts` takes them."""
    index = [[name, *np.atleast_2d(array).shape] for name, array in weights().items()]
    arrays = (array.tobytes() for array in weights().values())
    return b"".join([json.dumps(index).encode(), b"\n", *arrays])
