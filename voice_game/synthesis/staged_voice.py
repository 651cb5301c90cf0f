"""Runs a Piper voice in two stages, so that the second can take a sentence piece by piece."""

import math
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.synthesis import inference

STAGES, PHRASING, SOUNDING = "stages", "phrasing.onnx", "sounding.onnx"

# Counts of frames, of which a second has 86. A piece sets the peak of memory, and its margins
# cover all that one sample depends on, so the joins are seamless.
_LONGEST_PIECE, _MARGIN = 40, 10


class StagedVoice:
    """Stands in for the onnxruntime session of the published voice."""

    def __init__(self, folder: Path) -> None:
        self._phrasing = inference.session(folder / STAGES / PHRASING)
        self._sounding = inference.session(folder / STAGES / SOUNDING)

    def run(self, _outputs: None, inputs: Mapping[str, Any]) -> list[Any]:
        frames = self._phrasing.run(None, inputs)[0][:, :, None]
        count = frames.shape[-1]
        joins = np.linspace(0, count, math.ceil(count / _LONGEST_PIECE) + 1, dtype=int)
        return [np.concatenate([self._piece(frames, *ends) for ends in pairwise(joins)])]

    def _piece(self, frames: Any, start: int, end: int) -> Any:
        first = max(0, start - _MARGIN)
        piece = frames[..., first : end + _MARGIN]
        [samples] = self._sounding.run(None, {self._sounding.get_inputs()[0].name: piece})
        return samples.reshape(piece.shape[-1], -1)[start - first : end - first].ravel()
