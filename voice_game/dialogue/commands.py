"""The policy of every command: where it is allowed, and how much care it needs."""

from dataclasses import dataclass

from voice_game.dialogue.states import AWAKE, QUESTIONING, State
from voice_game.language.intent import Command


@dataclass(frozen=True)
class Policy:
    allowed: tuple[State, ...]
    harmless: bool = False
    """Obeyed even when half heard, because a wrong guess costs only a sentence."""
    needs_a_game: bool = False
    moves_on: bool = False
    """It may change the question."""
    confirmed: bool = False
    """In a game, it waits for a named phrase."""
    drastic: bool = False
    """A mishearing would be a nuisance to put right, so the listener must be surer."""
    logged_as: str = ""


_AT_THE_QUESTION = (State.ASKING,)
_OR_PAUSED = (State.ASKING, State.CHECKING, State.PAUSED)

POLICIES = {
    Command.PAUSE: Policy(QUESTIONING, harmless=True),
    Command.RESUME: Policy(AWAKE),
    Command.QUIT: Policy(AWAKE, drastic=True),
    Command.WAIT: Policy(QUESTIONING, harmless=True),
    Command.REPEAT: Policy(QUESTIONING, harmless=True),
    Command.HELP: Policy(AWAKE, harmless=True),
    Command.RULES: Policy(QUESTIONING, harmless=True, logged_as="help"),
    Command.HINT: Policy(_AT_THE_QUESTION, harmless=True),
    Command.OTHERS: Policy(_AT_THE_QUESTION, harmless=True),
    Command.STATUS: Policy(AWAKE, harmless=True),
    Command.WHOSE_TURN: Policy(AWAKE, harmless=True, needs_a_game=True, logged_as="status"),
    Command.YOU_PICK: Policy(_AT_THE_QUESTION, moves_on=True, drastic=True),
    Command.UNDO: Policy(_AT_THE_QUESTION, moves_on=True, drastic=True),
    Command.SKIP: Policy(_AT_THE_QUESTION, needs_a_game=True, moves_on=True, drastic=True),
    Command.BRING_BACK: Policy(_OR_PAUSED, needs_a_game=True, moves_on=True),
    Command.LAST_ROUND: Policy(_OR_PAUSED, needs_a_game=True, moves_on=True, drastic=True),
    Command.MORE_ROUNDS: Policy(_AT_THE_QUESTION, needs_a_game=True, moves_on=True),
    Command.START_OVER: Policy(_OR_PAUSED, moves_on=True, confirmed=True, drastic=True),
    Command.LOUDER: Policy(AWAKE),
    Command.QUIETER: Policy(AWAKE),
    Command.SLOWER: Policy(AWAKE),
    Command.FASTER: Policy(AWAKE),
    Command.LESS_TALKING: Policy(AWAKE),
    Command.MORE_TALKING: Policy(AWAKE),
}
