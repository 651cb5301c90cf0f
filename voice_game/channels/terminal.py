"""Shows the conversation: in colour on a terminal, and plain in a pipe."""

import sys
from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.text import Text

from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.narration.narrator import Line


def printable(text: str) -> str:
    """Control characters could move the cursor or retitle the window."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def warn(message: str) -> None:
    console(stderr=True).print(Text(printable(message), style="yellow"))


class Terminal:
    def __init__(self, typed: bool) -> None:
        self._console = console()
        self._typed = typed
        self._echoed = typed and sys.stdin is not None and sys.stdin.isatty()
        self._last_ask: tuple[str, ...] | None = None

    def said(self, lines: Sequence[Line], turn: Turn) -> None:
        spoken = [line for line in lines if line.text]
        for speaker, run in groupby(spoken, key=lambda line: line.speaker):
            words = printable(" ".join(line.text for line in run))
            character = speaker == "character"
            self._console.print(Text(f'  "{words}"', "magenta") if character else Text(words))
            self._last_ask = None

    def asked(self, ask: Ask) -> None:
        if ask.choices != self._last_ask and (ask.resting or not self._typed):
            doing = "resting" if ask.resting else "listening"
            self._console.print(Text(f"({doing}: {', '.join(ask.choices)})", "dim"))
        self._last_ask = ask.choices
        if self._echoed:
            self._console.print(Text("> ", "bold green"), end="")

    def heard(self, heard: Heard, reply: Turn) -> None:
        # Talk that was not for the host is nobody's business, and a terminal may be a journal.
        answered = reply.lines or reply.command
        if not self._echoed and (answered or self._typed):
            words = printable(heard.text) or "(silence)"
            self._console.print(Text(f"> {words}{'' if heard.sure else ' (?)'}", "bold green"))
