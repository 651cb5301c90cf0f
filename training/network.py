"""The ear as PyTorch tunes it: Moonshine tiny's encoder, and a small head that gives phonemes.

`voice_game/recognition/ear.py` and `web/src/hearing/ear.ts` run the same sums on what `export`
writes.
"""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from voice_game.downloads.transfer import Remote
from voice_game.listening.phonemes import ALPHABET

MOONSHINE = Remote(
    ("https://huggingface.co/onnx-community/moonshine-tiny-ONNX/resolve/main/onnx/encoder_model.onnx",),
    30_882_331,
    "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
)  # fmt: skip
_WIDTH, _HEADS, _TURNED, _LAYERS, _MIDWAY, _HEAD_WIDTH = 288, 8, 32, 6, 3, 256


def _normal(x: Tensor, gain: Tensor | None = None) -> Tensor:
    return functional.layer_norm(x, (_WIDTH,), gain)


def _turned(x: Tensor) -> Tensor:
    """Rotary positions: each pair of numbers is turned by an angle that grows with time."""
    rates = 10_000 ** -(torch.arange(0, _TURNED, 2) / _TURNED)
    rates = functional.pad(rates, (0, (x.shape[-1] - _TURNED) // 2))
    angles = torch.arange(x.shape[1])[:, None, None] * rates
    pairs = torch.view_as_complex(x.unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * torch.polar(torch.ones(()), angles)).flatten(-2)


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.gain1, self.gain2 = (nn.Parameter(torch.ones(_WIDTH)) for _ in range(2))
        self.ask = nn.Linear(_WIDTH, 3 * _WIDTH, bias=False)
        self.mix = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.up, self.down = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = (
            self.ask(_normal(x, self.gain1)).unflatten(-1, (3, _HEADS, -1)).unbind(2)
        )
        parts = (part.transpose(1, 2) for part in (_turned(query), _turned(key), value))
        attended = functional.scaled_dot_product_attention(*parts)  # type: ignore[arg-type]
        x = x + self.mix(attended.transpose(1, 2).flatten(2))
        result: Tensor = x + self.down(functional.gelu(self.up(_normal(x, self.gain2))))
        return result


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(1, _WIDTH, 127, 64, bias=False)
        self.level = nn.GroupNorm(1, _WIDTH)
        self.conv2 = nn.Conv1d(_WIDTH, 2 * _WIDTH, 7, 3)
        self.conv3 = nn.Conv1d(2 * _WIDTH, _WIDTH, 3, 2)
        self.layers = nn.ModuleList(_Layer() for _ in range(_LAYERS))
        self.head = nn.Conv1d(2 * _WIDTH, _HEAD_WIDTH, 3, padding=1)
        self.out = nn.Linear(_HEAD_WIDTH, 1 + len(ALPHABET))

    def encode(self, audio: Tensor) -> list[Tensor]:
        with torch.no_grad():
            x = self.level(torch.tanh(self.conv1(audio[:, None])))
            states = [
                functional.gelu(self.conv3(functional.gelu(self.conv2(x))))
                .transpose(1, 2)
                .contiguous()
            ]
        for layer in self.layers:
            states.append(layer(states[-1]))
        return states[1:]

    def forward(self, audio: Tensor) -> Tensor:
        states = self.encode(audio)
        both = torch.cat([_normal(states[_MIDWAY]), _normal(states[-1])], -1).transpose(1, 2)
        result: Tensor = self.out(functional.gelu(self.head(both)).transpose(1, 2)).log_softmax(-1)
        return result


def from_moonshine(path: Path) -> Network:
    graph = onnx.load(path).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    by_node = {
        node.name: stored[name] for node in graph.node for name in node.input if name in stored
    }
    weights = {name: stored[name] for name in stored if name.startswith("conv")}
    weights["level.weight"] = by_node["/groupnorm/Mul"].ravel()
    weights["level.bias"] = by_node["/groupnorm/Add"].ravel()
    for name in (f"layers.{at}" for at in range(_LAYERS)):
        asked = [by_node[f"/{name}/self_attn/{part}_proj/MatMul"].T for part in "qkv"]
        weights |= {
            f"{name}.gain1": stored[f"{name}.input_layernorm.weight"],
            f"{name}.gain2": stored[f"{name}.post_attention_layernorm.weight"],
            f"{name}.ask.weight": torch.cat(asked),
            f"{name}.mix.weight": by_node[f"/{name}/self_attn/dense/MatMul"].T,
        }
        for ours, theirs in (("up", "fc1"), ("down", "fc2")):
            weights[f"{name}.{ours}.weight"] = by_node[f"/{name}/mlp/{theirs}/MatMul"].T
            weights[f"{name}.{ours}.bias"] = stored[f"{name}.mlp.{theirs}.bias"]
    network = Network()
    network.load_state_dict(weights, strict=False)
    return network


def export(network: Network, path: Path) -> None:
    """A matrix takes a byte a weight and a scale a row. A convolution's taps lie side by side."""
    arrays = {}
    for name, tensor in network.state_dict().items():
        array = tensor.numpy()
        if array.ndim > 1:
            array = (array.swapaxes(1, 2) if array.ndim == 3 else array).reshape(len(array), -1)
            arrays[f"{name}.scale"] = scale = np.abs(array).max(1) / 127
            array = np.round(array / scale[:, None]).astype(np.int8)
        arrays[name] = array
    np.savez_compressed(path, **arrays)
