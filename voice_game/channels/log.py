"""The log that outside programs read: one JSON object a line."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.narration.narrator import Line


class Log:
    def __init__(self, write_line: Callable[[str], None]) -> None:
        self._write_line = write_line

    def said(self, lines: Sequence[Line], turn: Turn) -> None:
        for event in turn.events:
            self._write("game", name=event.key(), **asdict(event))
        if text := " ".join(line.text for line in lines if line.text):
            self._write("say", text=text)
        if end := turn.end:
            team = {} if end.won is None else {"won": end.won}
            self._write(
                "end", winners=end.winners, scores=dict(end.scores), rules=turn.rules, **team
            )

    def asked(self, ask: Ask) -> None:
        self._write("ask", kind=ask.kind, player=ask.player, choices=ask.choices)

    def heard(self, heard: Heard, reply: Turn) -> None:
        offered = {"offered": reply.offered} if reply.offered else {}
        taken = {"chose": reply.chose, "command": reply.command, **offered, **reply.noted}
        self._write("heard", text=heard.text, **taken)

    def _write(self, event: str, /, **fields: Any) -> None:
        self._write_line(json.dumps({"event": event, **fields}))
