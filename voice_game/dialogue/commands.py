"""The policy of every command: where it is allowed, and how much care it needs.

Nothing that ends, restarts or shortens a game, or takes a seat from a child, follows from one
loose sentence: it is confirmed, or it can be undone.
"""

from dataclasses import dataclass
from typing import Literal

from voice_game.dialogue.states import AWAKE, LISTENING, QUESTIONING, State
from voice_game.language.intent import Command


@dataclass(frozen=True)
class Policy:
    allowed: tuple[State, ...]
    harmless: bool = False
    """Obeyed even when half heard, because a wrong guess costs only a sentence."""
    needs_a_game: bool = False
    moves_on: bool = False
    """It may change the question."""
    confirmed: Literal["never", "if_loose", "in_a_game", "once_begun", "always"] = "never"
    named: str = ""
    """The term that confirms it."""
    undoable: bool = False
    shout: bool = False
    """At a moment to join in, it is only a shout. Other commands are obeyed after the moment."""
    logged_as: str = ""

    @property
    def drastic(self) -> bool:
        """A mishearing would be a nuisance to put right, so the listener must be surer."""
        return self.moves_on or self.confirmed != "never"


_ASKING = (State.ASKING,)
_OR_RESTING = (State.ASKING, State.CHECKING, State.PAUSED)

# fmt: off
POLICIES = {
    Command.PAUSE:          Policy((*QUESTIONING, State.JOINING_IN), harmless=True),
    Command.RESUME:         Policy(AWAKE, shout=True),
    Command.QUIT:           Policy(LISTENING, confirmed="if_loose", named="surely_done"),
    Command.WAIT:           Policy(QUESTIONING, harmless=True, shout=True),
    Command.REPEAT:         Policy(QUESTIONING, harmless=True),
    Command.HELP:           Policy(AWAKE, harmless=True),
    Command.RULES:          Policy(QUESTIONING, harmless=True, logged_as="help"),
    Command.HINT:           Policy(_ASKING, harmless=True, shout=True),
    Command.OTHERS:         Policy(_ASKING, harmless=True, shout=True),
    Command.STATUS:         Policy(AWAKE, harmless=True),
    Command.WHOSE_TURN:     Policy(AWAKE, harmless=True, needs_a_game=True, logged_as="status"),
    Command.YOU_PICK:       Policy(_ASKING, moves_on=True, shout=True),
    Command.UNDO:           Policy(_ASKING, moves_on=True),
    Command.SKIP:           Policy(_ASKING, needs_a_game=True, moves_on=True, undoable=True),
    Command.SIT_OUT:        Policy(_ASKING, moves_on=True, undoable=True, confirmed="always", named="sitting_out"),
    Command.BRING_BACK:     Policy(_OR_RESTING, needs_a_game=True, moves_on=True, undoable=True),
    Command.LAST_ROUND:     Policy(_OR_RESTING, needs_a_game=True, moves_on=True, undoable=True, confirmed="if_loose", named="surely_last_round"),
    Command.MORE_ROUNDS:    Policy(_OR_RESTING, moves_on=True, undoable=True),
    Command.START_OVER:     Policy(_OR_RESTING, moves_on=True, confirmed="in_a_game", named="start_over"),
    Command.OLD_GAME:       Policy(_OR_RESTING, moves_on=True, undoable=True, confirmed="if_loose", named="old_game"),
    Command.CHANGE_GAME:    Policy(_OR_RESTING, moves_on=True, confirmed="in_a_game"),
    Command.QUICK_GAME:     Policy(_OR_RESTING, moves_on=True, confirmed="once_begun", named="quick_game"),
    Command.TEAM_GAME:      Policy(_OR_RESTING, moves_on=True, confirmed="once_begun", named="team_game"),
    Command.CLASSIC_GAME:   Policy(_OR_RESTING, moves_on=True, confirmed="once_begun", named="classic_game"),
    Command.JOIN:           Policy(_OR_RESTING, moves_on=True, undoable=True, confirmed="if_loose", named="joining"),
    Command.NAME_SEAT:      Policy(_ASKING, moves_on=True, undoable=True),
    Command.TRY_HARDER:     Policy(AWAKE),
    Command.GO_EASY:        Policy(AWAKE),
    Command.LOUDER:         Policy(AWAKE),
    Command.QUIETER:        Policy(AWAKE),
    Command.SET_VOLUME:     Policy(AWAKE),
    Command.SLOWER:         Policy(AWAKE),
    Command.FASTER:         Policy(AWAKE),
    Command.SET_SPEED:      Policy(AWAKE),
    Command.LESS_TALKING:   Policy(AWAKE),
    Command.MORE_TALKING:   Policy(AWAKE),
    Command.NEEDS_GROWN_UP: Policy(LISTENING, harmless=True),
    Command.UPSET:          Policy(QUESTIONING, harmless=True),
    Command.BORED:          Policy(QUESTIONING, harmless=True, logged_as="upset"),
}
# fmt: on
