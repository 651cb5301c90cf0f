"""What was settled before a word was said: on the command line, or on the phone's page."""

from dataclasses import dataclass
from typing import Literal

MINUTES, TRIP_MINUTES = range(1, 181), range(10, 181)


@dataclass(frozen=True)
class Request:
    seed: int
    game: str | None = None
    players: int | tuple[str, ...] | None = None
    start: Literal["ask", "new", "resume"] = "ask"
    always_on: bool = False
    in_a_house: bool = False
    """Whether the speaker is a smart home's, and must be given back when that is spoken to."""
    rules: str | None = None
    join_in: bool = False
    opponent: Literal["gentle", "best"] = "gentle"
    ages: tuple[int, ...] = ()
    """In the order of the players."""
    minutes: int | None = None
    trip: bool = False
    """Whether the minutes are to be filled with one thing after another."""
    bedtime: bool = False
    warm_up: str | None = None
    """The child whose warm-up is all that is wanted. With "", it is the youngest."""
    reloaded: bool = False
    """The sitting was only interrupted, so whoever was asleep still is."""
