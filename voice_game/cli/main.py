"""Runs a command, and turns whatever stops it into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from voice_game.problem import Problem


def main(argv: Sequence[str] | None = None) -> int:
    # Set before numpy loads, and inherited by child processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")

    # The slow imports come after the signal handlers, and --text imports no audio library.
    from voice_game.channels.terminal import warn
    from voice_game.cli.arguments import parse

    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        return int(import_module(f"voice_game.cli.{arguments.command}").run(arguments))
    except Problem as problem:
        warn(f"voice-game: {problem}")
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            warn(f"voice-game: {error}. Check the disk, and where the output is going.")
        # Python flushes on the way out, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1


def _stop(number: int, _frame: FrameType | None) -> None:
    """Every step is already saved, so unwinding is all that is left to do."""
    sys.exit(130 if number == signal.SIGINT else 0)
