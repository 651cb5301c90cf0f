"""What it would cost to act on something that was misheard."""

from enum import Enum, auto

from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.turn import AskKind
from voice_game.language.intent import Command, Intent

# Answers that do what a drastic command does, or that start a sleeping speaker talking.
_DRASTIC_TERMS = {
    "wake",
    *(term for command, p in POLICIES.items() if p.drastic for term in (command.value, p.named)),
}


class Stakes(Enum):
    CHEAP = auto()
    """It was going to happen anyway, as a roll is."""
    ORDINARY = auto()
    DRASTIC = auto()
    """A nuisance to put right."""
    URGENT = auto()
    """Missing it would be worse than imagining it."""


def stakes(intent: Intent, asked: AskKind) -> Stakes:
    if intent.command is Command.PAUSE:
        return Stakes.URGENT
    if intent.command is Command.NAME_SEAT:
        return Stakes.ORDINARY  # It is said back, and changes nothing in the game.
    if (intent.option.term if intent.option else intent.command) in _DRASTIC_TERMS:
        return Stakes.DRASTIC
    return Stakes.CHEAP if intent.option and asked in ("roll", "join_in") else Stakes.ORDINARY
