"""Rewrites a published Piper voice as the two stages that `staged_voice` runs.

    python -m voice_game.synthesis.voice_graph FOLDER OUT

*Phrasing* turns phonemes into frames. It has most of the weights, and keeps them in 16 bits.
*Sounding* turns frames into samples. It has most of the work, and is put in the form for which
onnxruntime has its quickest kernels. The voice sounds the same, for half the work.
"""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

from voice_game.synthesis import inference
from voice_game.synthesis.staged_voice import PHRASING, SOUNDING, STAGES

Weights = dict[str, Any]

_SOUNDING_NODES = "/dec/"
_WORTH_HALVING = 30_000
_OWN_OPERATORS = helper.make_opsetid("com.microsoft", 1)


def phrasing(nodes: list[NodeProto], weights: Weights) -> Iterator[NodeProto]:
    """Stores each large weight in 16 bits.

    onnxruntime turns such a weight back into floats each time that it is used, and frees those
    afterwards, so only one layer at a time takes its full size.
    """
    for node in nodes:
        if node.op_type == "Conv" and weights[name := node.input[1]].size > _WORTH_HALVING:
            whole = weights.pop(name)
            step = np.float32(np.abs(whole).max() / np.iinfo(np.int16).max)
            parts = {f"{name}/steps": np.round(whole / step).astype(np.int16), f"{name}/step": step}
            weights |= parts
            yield helper.make_node("DequantizeLinear", [*parts], [name], domain="com.microsoft")
    # onnxruntime prepares a node's inputs starting with the one whose maker is listed last. The
    # widening nodes are therefore listed first, or all of them would run before any layer did.
    yield from nodes


def sounding(nodes: list[NodeProto], weights: Weights) -> Iterator[NodeProto]:
    """Sound is treated as a picture that is one pixel high."""
    for node in nodes:
        given = {a.name: helper.get_attribute_value(a) for a in node.attribute}
        if node.op_type == "ConvTranspose":
            yield from _upsampling(node, weights, given["strides"][0], given["pads"][0])
        elif node.op_type == "Conv":
            weights[node.input[1]] = weights[node.input[1]][:, :, None]
            pads, dilations = [0, given["pads"][0]] * 2, [1, *given["dilations"]]
            yield helper.make_node("Conv", node.input, node.output, pads=pads, dilations=dilations)
        else:
            yield node


def _upsampling(node: NodeProto, weights: Weights, factor: int, pad: int) -> Iterator[NodeProto]:
    """An ordinary convolution makes each of the samples between two inputs, and they interleave."""
    _, kernel, bias = node.input
    inputs, outputs, _ = weights[kernel].shape
    padded = np.pad(weights[kernel], ((0, 0), (0, 0), (factor - pad, factor - pad)))
    taps = padded.reshape(inputs, outputs, 3, factor)[:, :, ::-1]
    weights[kernel] = taps.transpose(1, 3, 0, 2).reshape(-1, inputs, 1, 3)
    weights[bias] = np.repeat(weights[bias], factor)
    made, apart, woven, phases, row = (f"{node.name}/{step}" for step in range(5))
    weights[phases] = np.array([1, outputs, factor, -1], np.int64)
    weights[row] = np.array([1, outputs, 1, -1], np.int64)
    yield helper.make_node("Conv", node.input, [made], pads=[0, 1, 0, 1])
    yield helper.make_node("Reshape", [made, phases], [apart])
    yield helper.make_node("Transpose", [apart], [woven], perm=[0, 1, 3, 2])
    yield helper.make_node("Reshape", [woven, row], node.output)


def _with_constants_folded(published: Path, scratch: Path) -> onnx.ModelProto:
    """This is most of the work of loading a voice."""
    library = inference.library()
    options = library.SessionOptions()
    options.graph_optimization_level = library.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(scratch)
    inference.session(published, options)
    model = onnx.load(scratch)
    scratch.unlink()
    return model


def main(folder: Path, out: Path) -> None:
    (stages := out / STAGES).mkdir()
    [published] = folder.glob("*.onnx")
    whole = _with_constants_folded(published, stages / "whole.onnx")
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in whole.graph.initializer}
    late = [node for node in whole.graph.node if node.name.startswith(_SOUNDING_NODES)]
    early = [n for n in whole.graph.node[:-1] if not n.name.startswith(_SOUNDING_NODES)]
    join, channels = late[0].input[0], weights[late[0].input[1]].shape[1]
    floats = partial(helper.make_tensor_value_info, elem_type=TensorProto.FLOAT)
    frames, row = [floats(join, shape=None)], [floats(join, shape=[1, channels, 1, "n"])]
    samples = [floats(late[-1].output[0], shape=[1, 1, 1, "samples"])]
    for name, nodes, inputs, outputs in (
        (PHRASING, list(phrasing(early, weights)), list(whole.graph.input), frames),
        (SOUNDING, list(sounding(late, weights)), row, samples),
    ):
        used = sorted(weights.keys() & {name for node in nodes for name in node.input})
        stored = [numpy_helper.from_array(np.asarray(weights[key]), key) for key in used]
        model = helper.make_model(
            helper.make_graph(nodes, name, inputs, outputs, stored),
            opset_imports=[*(o for o in whole.opset_import if not o.domain), _OWN_OPERATORS],
            ir_version=whole.ir_version,
        )
        # Weights in a file of their own are mapped into memory, not parsed and then copied.
        onnx.save(model, stages / name, save_as_external_data=True, location=f"{name}.weights")
        shutil.copymode(stages / name, stages / f"{name}.weights")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
