"""Rewrites Moonshine's published graphs for scoring.

    python -m voice_game.recognition.moonshine_graph FOLDER OUT

The published decoder takes one sentence a row, and at every call turns its whole word table into
floats. This one takes a tree of sentences as a single row, given each token's position and which
tokens it may attend to, and multiplies by the table as it is. That is five times quicker and
100 MB smaller.
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnx.utils import Extractor

_TABLE = "model.decoder.embed_tokens.weight_merged_0"
_HIDDEN = "/model/decoder/norm/Mul_output_0"
_INPUTS: dict[str, tuple[str, int, list[str | int]]] = {
    "/model/decoder/Range_output_0": ("positions", TensorProto.INT64, ["tokens"]),
    "/model/decoder/Expand_output_0": ("mask", TensorProto.FLOAT, [1, 1, "tokens", "tokens"]),
}


def scorer(published: onnx.ModelProto) -> onnx.ModelProto:
    [branch] = [a.g for a in published.graph.node[0].attribute if a.name == "else_branch"]
    nodes = [node for node in branch.node if "logits" not in node.output]
    for node in nodes:
        node.input[:] = [_INPUTS[name][0] if name in _INPUTS else name for name in node.input]
    stored = {tensor.name: tensor for tensor in published.graph.initializer}
    table, zero = (
        numpy_helper.to_array(stored[f"{_TABLE}_{n}"]) for n in ("quantized", "zero_point")
    )
    added = [numpy_helper.from_array(table.T, "words"), numpy_helper.from_array(zero, "words_zero")]
    nodes += [
        helper.make_node("DynamicQuantizeLinear", [_HIDDEN], ["rows", "step", "zero"]),
        helper.make_node("MatMulInteger", ["rows", "words", "zero", "words_zero"], ["sums"]),
        helper.make_node("Cast", ["sums"], ["floats"], to=TensorProto.FLOAT),
        helper.make_node("Mul", ["step", f"{_TABLE}_scale"], ["scale"]),
        helper.make_node("Mul", ["floats", "scale"], ["logits"]),
        helper.make_node("LogSoftmax", ["logits"], ["next"]),
    ]
    inputs = [*published.graph.input[:2]]
    inputs += [helper.make_tensor_value_info(*described) for described in _INPUTS.values()]
    outputs = [helper.make_tensor_value_info("next", TensorProto.FLOAT, [1, "tokens", "words"])]
    graph = helper.make_graph(nodes, "scorer", inputs, outputs, [*stored.values(), *added])
    model = helper.make_model(
        graph, opset_imports=published.opset_import, ir_version=published.ir_version
    )
    return Extractor(model).extract_model([i.name for i in inputs], [o.name for o in outputs])


def sign_weights(graph: onnx.GraphProto) -> None:
    """The same numbers in signed bytes, for which processors have a faster multiplication."""
    products = [node for node in graph.node if node.op_type == "MatMulInteger"]
    names = {name for node in products for name in (node.input[1], node.input[3])}
    for tensor in graph.initializer:
        if tensor.name in names:
            signed = (numpy_helper.to_array(tensor).astype(np.int16) - 128).astype(np.int8)
            tensor.CopyFrom(numpy_helper.from_array(signed, tensor.name))
    del graph.value_info[:]


def main(folder: Path, out: Path) -> None:
    graphs = {
        "encoder": onnx.load(folder / "encoder_model_quantized.onnx"),
        "scorer": scorer(onnx.load(folder / "decoder_model_merged_quantized.onnx")),
    }
    for name, graph in graphs.items():
        sign_weights(graph.graph)
        # Weights in a file of their own are mapped into memory, not parsed and then copied.
        onnx.save(
            graph, out / f"{name}.onnx", save_as_external_data=True, location=f"{name}.weights"
        )
        shutil.copymode(out / f"{name}.onnx", out / f"{name}.weights")
    numbers = json.loads((folder / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    (out / "tokens.json").write_text(json.dumps(sorted(numbers, key=numbers.get)), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
