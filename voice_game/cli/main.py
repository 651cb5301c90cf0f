"""Runs a command, and turns whatever stops it into a message and an exit status."""

import atexit
import contextlib
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from voice_game.problem import Problem

# How long a stop may take to unwind: time enough for a last try at saving.
_UNWIND_S = 4.0


class _Ending:
    """How the process ends. A signal lands anywhere, even in a library's import or finaliser."""

    def __init__(self) -> None:
        self.status = 1
        self.settled = False
        atexit.register(self._leave)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        if sys.platform != "win32":
            arrived, announce = os.pipe()
            os.set_blocking(announce, False)
            signal.set_wakeup_fd(announce)
            main_thread = threading.get_ident()
            threading.Thread(target=self._pass_on, args=(arrived, main_thread), daemon=True).start()

    def settle(self, status: int) -> int:
        if not self.settled:
            self.settled, self.status = True, status
        return self.status

    def _pass_on(self, arrived: int, main_thread: int) -> None:
        """A signal that lands on another thread does not wake the main one, which handles it."""
        (number,) = os.read(arrived, 1)
        while not self.settled:
            signal.pthread_kill(main_thread, number)
            time.sleep(0.1)

    def _stop(self, number: int, _frame: FrameType | None) -> None:
        if self.settled:
            return
        self.settle(130 if number == signal.SIGINT else 0)
        # Half-made objects complain as they go, and a library may swallow or reword the exit.
        sys.unraisablehook = sys.excepthook = threading.excepthook = _ignore
        logging.disable()
        deadline = threading.Timer(_UNWIND_S, os._exit, [self.status])
        deadline.daemon = True
        deadline.start()
        sys.exit(self.status)

    def _leave(self) -> None:
        """Skips Python's teardown, in which libraries with threads still running crash or hang."""
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError, AttributeError):
                stream.flush()
        os._exit(self.status)


def _ignore(*_: object) -> None:
    return None


def main(argv: Sequence[str] | None = None) -> int:
    """Takes over the process: its signals, its standard error and its exit."""
    ending = _Ending()
    try:
        return ending.settle(_run(sys.argv[1:] if argv is None else argv, ending))
    except SystemExit as leaving:
        return ending.settle(int(leaving.code or 0))


def _run(argv: Sequence[str], ending: _Ending) -> int:
    # Set before numpy loads, and inherited by child processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")

    # The slow imports come after the signal handlers, and --text imports no audio library.
    from voice_game.channels.terminal import warn
    from voice_game.cli.arguments import parse

    try:
        arguments = parse(argv)
        if not getattr(arguments, "text", False):
            _hush_libraries()
        return int(
            import_module(f"voice_game.cli.{arguments.command}".replace("-", "_")).run(arguments)
        )
    except BrokenPipeError:
        return 1
    except Problem as problem:
        message = str(problem)
    except OSError as error:
        message = f"{error}. Check the disk, and where the output is going."
    if not ending.settled:
        warn(f"voice-game: {message}")
    return 1


def _hush_libraries() -> None:
    """ALSA and its like write to descriptor 2 from any thread, so our messages get another."""
    if sys.stderr is None or os.environ.get("VOICE_GAME_DEBUG"):
        return
    sys.stderr = os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "replace")
    null = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 2)
    os.close(null)
