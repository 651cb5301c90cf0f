"""The log that outside programs read: one JSON object a line, flushed at once."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.narrator import Line
from voice_game.problem import Problem


class Log:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._failed = False
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise Problem(
                f"Cannot write the log {path}: {error.strerror}. Give --log a file in a folder "
                "that you can write to."
            ) from error

    def said(self, lines: Sequence[Line], turn: Turn) -> None:
        for event in turn.events:
            self._write("game", name=event.key(), **asdict(event))
        if text := " ".join(line.text for line in lines if line.text):
            self._write("say", text=text)
        if turn.end:
            self._write("end", winners=turn.end.winners, scores=dict(turn.end.scores))

    def asked(self, ask: Ask) -> None:
        self._write("ask", kind=ask.kind, player=ask.player, choices=ask.choices)

    def heard(self, heard: Heard, reply: Turn) -> None:
        self._write("heard", text=heard.text, chose=reply.chose, command=reply.command)

    def close(self) -> None:
        self._file.close()

    def _write(self, event: str, /, **fields: Any) -> None:
        try:
            self._file.write(json.dumps({"event": event, **fields}).encode() + b"\n")
        except OSError as error:
            if not self._failed:
                self._warn(f"Cannot write the log: {error.strerror}. The game goes on without it.")
            self._failed = True
