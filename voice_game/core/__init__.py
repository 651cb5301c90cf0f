"""The rules core that every game shares."""

from voice_game.core.match import IllegalChoice, Match, Record, Seat, Step
from voice_game.core.rules import (
    COLOURS,
    Chance,
    End,
    Event,
    Meeting,
    Option,
    Pending,
    Question,
    Rules,
    Turns,
    replace_at,
)

__all__ = [
    "COLOURS",
    "Chance",
    "End",
    "Event",
    "IllegalChoice",
    "Match",
    "Meeting",
    "Option",
    "Pending",
    "Question",
    "Record",
    "Rules",
    "Seat",
    "Step",
    "Turns",
    "replace_at",
]
