"""Rewrites Moonshine's published graphs for scoring.

    python -m voice_game.recognition.moonshine_graph FOLDER OUT

The published decoder takes one sentence a row, and at every call turns its whole word table into
floats. This one takes a tree of sentences as a single row, given each token's position and which
tokens it may attend to, and multiplies by the table as it is. That is five times quicker and
100 MB smaller. It also takes a cache of the tokens before. What each of its layers makes of the
sound is worked out once, by the encoder, and not at every call.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, compose, helper, numpy_helper
from onnx.utils import Extractor

_TABLE = "model.decoder.embed_tokens.weight_merged_0"
_HIDDEN = "/model/decoder/norm/Mul_output_0"
# Later layers have settled on one speaker's words, and earlier ones know too little of speech.
_MIDWAY = "encoder//layers.4/input_layernorm/Mul_output_0"
_INPUTS: dict[str, tuple[str, int, list[str | int]]] = {
    "/model/decoder/Range_output_0": ("positions", TensorProto.INT64, ["tokens"]),
    "/model/decoder/Expand_output_0": ("mask", TensorProto.FLOAT, [1, 1, "tokens", "seen"]),
}


def scorer(published: onnx.ModelProto) -> onnx.ModelProto:
    nodes = [node for node in _branch(published, "then").node if "logits" not in node.output]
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
    inputs = [i for i in published.graph.input if i.name.startswith(("input_ids", "past"))]
    inputs += [helper.make_tensor_value_info(*described) for described in _INPUTS.values()]
    outputs = [helper.make_tensor_value_info("next", TensorProto.FLOAT, [1, "tokens", "words"])]
    outputs += [output for output in published.graph.output if ".decoder." in output.name]
    return _part(published, nodes, inputs, outputs, added)


def encoder(published: onnx.ModelProto, decoder: onnx.ModelProto) -> onnx.ModelProto:
    """The published encoder, followed by the decoder's own work on the sound.

    Its last output is from half way through, for the spotter.
    """
    outputs = [output for output in decoder.graph.output if ".encoder." in output.name]
    nodes = list(_branch(decoder, "else").node)
    sound = decoder.graph.input[1]
    for node in nodes:
        # These read the size of the batch off the words, which would bring in the whole decoder.
        if node.op_type == "Shape" and "post_attention_layernorm" in node.input[0]:
            node.input[0] = sound.name
    attending = _part(decoder, nodes, [sound], outputs, [])
    prefixed = compose.add_prefix_graph(published.graph, "encoder/", rename_inputs=False)
    joint = [(prefixed.output[0].name, sound.name)]
    graph = compose.merge_graphs(prefixed, attending.graph, joint)
    graph.output.append(helper.make_tensor_value_info(_MIDWAY, TensorProto.FLOAT, None))
    return helper.make_model(
        graph, opset_imports=published.opset_import, ir_version=published.ir_version
    )


def _branch(decoder: onnx.ModelProto, name: str) -> Any:
    """The published decoder has one graph for use with a cache, and one for use without."""
    return next(a.g for a in decoder.graph.node[0].attribute if a.name == f"{name}_branch")


def _part(
    published: onnx.ModelProto,
    nodes: list[Any],
    inputs: list[Any],
    outputs: list[Any],
    added: list[Any],
) -> onnx.ModelProto:
    """Only those of the nodes and weights that the outputs need."""
    graph = helper.make_graph(
        nodes, "part", inputs, outputs, [*published.graph.initializer, *added]
    )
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
    decoder = onnx.load(folder / "decoder_model_merged_quantized.onnx")
    graphs = {
        "encoder": encoder(onnx.load(folder / "encoder_model_quantized.onnx"), decoder),
        "scorer": scorer(decoder),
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
