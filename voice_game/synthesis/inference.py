"""Opens a graph in onnxruntime: on one thread, and with telemetry off."""

import os
from pathlib import Path
from typing import Any


def library() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at the first import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def session(graph: Path | bytes, options: Any = None, frugal: bool = True) -> Any:
    options = options or library().SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # An arena would hold on to the memory of the longest input, once for each graph.
    options.enable_cpu_mem_arena, options.enable_mem_pattern = not frugal, False
    return library().InferenceSession(graph, options, ["CPUExecutionProvider"])
