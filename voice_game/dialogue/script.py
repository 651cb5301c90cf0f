"""What an activity wants said, before any wording is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from voice_game.core import Event


@dataclass(frozen=True)
class Say:
    """An entry of the prompts' `[say]`."""

    key: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class Happened:
    """News from the rules, which is logged too. A bare event in a script is only a fact."""

    events: tuple[Event, ...]


Script = list[Say | Happened | Event]


def say(key: str, /, **fields: Any) -> Script:
    return [Say(key, fields)]
