"""The log as a file, flushed at each line."""

from collections.abc import Callable
from pathlib import Path

from voice_game.channels.log import Log
from voice_game.files import privately
from voice_game.problem import Problem


class LogFile(Log):
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        super().__init__(self._append)
        self._warn = warn
        self._failed = False
        try:
            self._file = open(path, "ab", buffering=0, opener=privately)  # noqa: SIM115
        except OSError as error:
            raise Problem(
                f"Cannot write the log {path}: {error.strerror}. Give --log a file in a folder "
                "that you can write to."
            ) from error

    def close(self) -> None:
        self._file.close()

    def _append(self, line: str) -> None:
        try:
            self._file.write(line.encode() + b"\n")
        except OSError as error:
            if not self._failed:
                self._warn(f"Cannot write the log: {error.strerror}. The game goes on without it.")
            self._failed = True
