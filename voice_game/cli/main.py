"""Runs a command, and turns whatever stops it into a message and an exit status."""

import contextlib
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from voice_game.channels.terminal import warn
from voice_game.cli.arguments import parse
from voice_game.problem import Problem


class Terminated(BaseException):
    pass


def main(argv: Sequence[str] | None = None) -> int:
    # Set before numpy or onnxruntime load, and inherited by child processes.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, _terminate)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        # Imported on demand, so that --text loads no audio library.
        status: int = import_module(f"voice_game.cli.{arguments.command}").run(arguments)
    except Problem as problem:
        warn(f"voice-game: {problem}")
        return 1
    except Terminated:
        return 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        with contextlib.suppress(OSError):
            sys.stdout.close()
        return 1
    return status


def _terminate(_signal: int, _frame: FrameType | None) -> None:
    raise Terminated
