"""What is asked of the place where things are kept: a folder, or the phone's database."""

from collections.abc import Container, Mapping, Sequence
from itertools import count
from typing import Any, Literal, NamedTuple, Protocol

from voice_game.dialogue.memory import Preferences

Cause = Literal["full", "forbidden", "misplaced", "stalled", "unknown"]


class Trouble(Exception):
    """Reading or writing failed. The message has the details and the fix, for a screen."""

    def __init__(self, cause: Cause, details: str = "") -> None:
        super().__init__(details)
        self.cause = cause


Files = Mapping[str, bytes | Trouble]
"""Each file's contents by its name, such as `saves/pigeon.json`, or why it cannot be read."""


class Kept(NamedTuple):
    files: Files
    preferences: Preferences
    ages: Mapping[str, int]
    """By name, as the settings have them."""
    muddled: bytes = b""
    """The settings' text, if a mistake kept some of it from being read."""


class Change(NamedTuple):
    name: str
    data: bytes | None
    """None deletes the file."""
    old_to: str | None = None
    """The name that the file's old contents move to, if it has any."""


class Medium(Protocol):
    """Each method may raise Trouble, or never return."""

    def where(self, name: str) -> str:
        """How to name a file to a parent."""

    async def read(self) -> Kept: ...

    async def write(self, changes: Sequence[Change]) -> None:
        """In order. A failure may leave the first few made, and never leaves half a file."""

    async def prefer(self, changes: Mapping[str, Any]) -> None:
        """Changes these preferences, and no others. `ages` holds only those that have changed."""


def unused(stem: str, taken: Container[str], least: int = 1) -> str:
    return next(name for n in count(least) if (name := f"{stem}-{n}") not in taken)
