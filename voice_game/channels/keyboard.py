"""Play by keyboard: a line is an utterance, and an empty line is a silence."""

import io
import sys
from collections.abc import Callable
from typing import BinaryIO

from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import UNKNOWN, Ask, Heard, Turn
from voice_game.narration.narrator import Line

MAX_LINE_BYTES = 2000


class Keyboard:
    def __init__(self, source: BinaryIO, warn: Callable[[str], None]) -> None:
        self._source = source
        self._warn = warn

    def speak(
        self, turn: Turn, preferences: Preferences, foresee: Callable[[], list[Line]]
    ) -> None:
        """The terminal already shows every line."""

    def listen(self, ask: Ask, waiting: Callable[[bool], None]) -> Heard | None:
        waiting(False)
        line = bounded_line(self._source, MAX_LINE_BYTES)
        if line is None:
            self._warn(f"That line is over {MAX_LINE_BYTES} bytes. Type a few words.")
            return typed(ask, UNKNOWN)
        return typed(ask, line.decode("utf-8-sig", errors="replace").strip()) if line else None

    def finish(self) -> bool:
        return True


def standard_input() -> BinaryIO:
    """One that was closed before the start is simply at its end."""
    return sys.stdin.buffer if sys.stdin else io.BytesIO()


def bounded_line(source: BinaryIO, limit: int) -> bytes | None:
    """The next line, empty at the end of input. One over the limit is skipped, and gives None."""
    line = source.readline(limit + len(b"\r\n"))
    if len(line.rstrip(b"\r\n")) <= limit:
        return line
    while line and not line.endswith(b"\n"):
        line = source.readline(1 << 16)
    return None
