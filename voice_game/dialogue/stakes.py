"""What it would cost to act on something that was misheard."""

from enum import Enum, auto

from voice_game.dialogue.turn import AskKind
from voice_game.language.intent import Intent

_DRASTIC = ("quit", "undo", "skip", "last_round", "start_over", "you_pick", "wake")


class Stakes(Enum):
    CHEAP = auto()
    """It was going to happen anyway, as a roll is."""
    ORDINARY = auto()
    DRASTIC = auto()
    """A nuisance to put right."""
    URGENT = auto()
    """Missing it would be worse than imagining it."""


def stakes(intent: Intent, asked: AskKind) -> Stakes:
    if intent.command == "pause":
        return Stakes.URGENT
    if (intent.option.term if intent.option else intent.command) in _DRASTIC:
        return Stakes.DRASTIC
    return Stakes.CHEAP if intent.option and asked in ("roll", "join_in") else Stakes.ORDINARY
