"""What is asked of the place where things are kept: a folder, or the phone's database."""

from collections.abc import Mapping, Sequence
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

    async def read(self) -> tuple[Files, Preferences]: ...

    async def write(self, changes: Sequence[Change]) -> None:
        """In order. A failure may leave the first few made, and never leaves half a file."""

    async def prefer(self, changes: Mapping[str, Any]) -> None:
        """Changes these preferences, and no others."""
