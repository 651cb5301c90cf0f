"""What was settled before a word was said: on the command line, or on the phone's page."""

from dataclasses import dataclass
from typing import Literal

MINUTES = range(1, 181)


@dataclass(frozen=True)
class Request:
    seed: int
    game: str | None = None
    players: int | tuple[str, ...] | None = None
    start: Literal["ask", "new", "resume"] = "ask"
    always_on: bool = False
    rules: str | None = None
    join_in: bool = False
    opponent: Literal["gentle", "best"] = "gentle"
    ages: tuple[int, ...] = ()
    """In the order of the players."""
    minutes: int | None = None
    bedtime: bool = False
    reloaded: bool = False
    """The sitting was only interrupted, so whoever was asleep still is."""
