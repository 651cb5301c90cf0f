"""One row for each command: what it does, where it is allowed, and how much care it needs.

Nothing that ends, restarts or shortens a game, or takes a seat from a child, follows from one
loose sentence: it is confirmed, or it can be undone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from voice_game.dialogue import chat, children, requests, restarting, seats, timing, undoing
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import CHASE, CLASSIC, QUICK, SPEEDS, TEAM, VOLUMES
from voice_game.dialogue.states import AWAKE, LISTENING, QUESTIONING, State
from voice_game.language.intent import Command, Intent


@dataclass(frozen=True)
class Policy:
    deed: Callable[[Context, Intent], Context] | None
    """None where the machine's table has a row for it."""
    allowed: tuple[State, ...]
    harmless: bool = False
    """Obeyed even when half heard, because a wrong guess costs only a sentence."""
    needs_a_game: bool = False
    moves_on: bool = False
    """It may change the question."""
    confirmed: Literal["never", "if_hinted", "in_a_game", "once_begun", "always"] = "never"
    named: str = ""
    """The term that confirms it."""
    undoable: bool = False
    shout: bool = False
    """At a moment to join in, it is only a shout. Other commands are obeyed after the moment."""
    logged_as: str = ""

    def trusts(self, intent: Intent) -> bool:
        """Whether it is obeyed, and not offered, when the host is unsure of it."""
        return self.harmless and not (intent.hinted and intent.command is Command.PAUSE)

    @property
    def drastic(self) -> bool:
        """A mishearing would be a nuisance to put right, so the listener must be surer."""
        return (self.moves_on and not self.harmless) or self.confirmed != "never"


FEELINGS = (Command.NEEDS_GROWN_UP, Command.UPSET, Command.BORED)
_ASKING = (State.ASKING,)
_OR_RESTING = (State.ASKING, State.CHECKING, State.PAUSED)

# fmt: off
POLICIES = {
    Command.PAUSE:          Policy(None, (*QUESTIONING, State.JOINING_IN), harmless=True),
    Command.RESUME:         Policy(None, AWAKE, shout=True),
    Command.QUIT:           Policy(None, LISTENING, confirmed="if_hinted", named="surely_done"),
    Command.WAIT:           Policy(requests.wait, QUESTIONING, harmless=True, shout=True),
    Command.REPEAT:         Policy(requests.repeat, QUESTIONING, harmless=True),
    Command.HELP:           Policy(requests.explain, AWAKE, harmless=True),
    Command.RULES:          Policy(requests.rules, QUESTIONING, harmless=True, logged_as="help"),
    Command.HINT:           Policy(requests.hint, _ASKING, harmless=True, shout=True),
    Command.OTHERS:         Policy(requests.others, _ASKING, harmless=True, shout=True),
    Command.STATUS:         Policy(requests.status, AWAKE, harmless=True),
    Command.WHOSE_TURN:     Policy(requests.whose_turn, AWAKE, harmless=True, needs_a_game=True, logged_as="status"),
    Command.YOU_PICK:       Policy(requests.you_pick, _ASKING, moves_on=True, shout=True),
    Command.UNDO:           Policy(undoing.undo, _ASKING, moves_on=True),
    Command.SKIP:           Policy(seats.skip, _OR_RESTING, needs_a_game=True, moves_on=True, undoable=True),
    Command.SIT_OUT:        Policy(seats.skip, _ASKING, moves_on=True, undoable=True, confirmed="always", named="sitting_out"),
    Command.BRING_BACK:     Policy(seats.bring_back, _OR_RESTING, needs_a_game=True, moves_on=True, undoable=True),
    Command.LAST_ROUND:     Policy(restarting.last_round, _OR_RESTING, needs_a_game=True, moves_on=True, undoable=True, confirmed="if_hinted", named="surely_last_round"),
    Command.MORE_ROUNDS:    Policy(restarting.more_rounds, _OR_RESTING, moves_on=True, undoable=True),
    Command.START_OVER:     Policy(restarting.start_over, _OR_RESTING, moves_on=True, confirmed="in_a_game", named="start_over"),
    Command.OLD_GAME:       Policy(restarting.old_game, _OR_RESTING, moves_on=True, undoable=True, confirmed="if_hinted", named="old_game"),
    Command.CHANGE_GAME:    Policy(restarting.change_game, _OR_RESTING, moves_on=True, confirmed="in_a_game"),
    Command.QUICK_GAME:     Policy(partial(restarting.change_rules, QUICK), _OR_RESTING, moves_on=True, confirmed="once_begun", named="quick_game"),
    Command.TEAM_GAME:      Policy(partial(restarting.change_rules, TEAM), _OR_RESTING, moves_on=True, confirmed="once_begun", named="team_game"),
    Command.CLASSIC_GAME:   Policy(partial(restarting.change_rules, CLASSIC), _OR_RESTING, moves_on=True, confirmed="once_begun", named="classic_game"),
    Command.CHASE_GAME:     Policy(partial(restarting.change_rules, CHASE), _OR_RESTING, moves_on=True, confirmed="once_begun", named="chase_game"),
    Command.SET_AGE:        Policy(children.set_age, AWAKE),
    Command.MAKE_EASIER:    Policy(children.make_easier, AWAKE),
    Command.KEEPSAKES:      Policy(children.keepsakes, AWAKE, harmless=True),
    Command.FORGET:         Policy(children.forget, _OR_RESTING, confirmed="always", named="erase"),
    Command.SET_TIMER:      Policy(timing.set_timer, AWAKE),
    Command.BEDTIME:        Policy(timing.bedtime, AWAKE),
    Command.JOKE:           Policy(requests.amuse, QUESTIONING, harmless=True),
    Command.RIDDLE:         Policy(requests.amuse, _ASKING, harmless=True, moves_on=True),
    Command.TURN_DISPUTE:   Policy(requests.settle_a_dispute, _ASKING, harmless=True, needs_a_game=True, logged_as="upset"),
    Command.JOIN:           Policy(seats.join, _OR_RESTING, moves_on=True, undoable=True, confirmed="if_hinted", named="joining"),
    Command.NAME_SEAT:      Policy(seats.name, _OR_RESTING, moves_on=True, undoable=True),
    Command.TRY_HARDER:     Policy(partial(requests.be, "best"), AWAKE),
    Command.GO_EASY:        Policy(partial(requests.be, "gentle"), AWAKE),
    Command.LOUDER:         Policy(partial(requests.adjust, "volume", +1, VOLUMES), AWAKE),
    Command.QUIETER:        Policy(partial(requests.adjust, "volume", -1, VOLUMES), AWAKE),
    Command.SET_VOLUME:     Policy(partial(requests.adjust, "volume", 0, VOLUMES), AWAKE),
    Command.SLOWER:         Policy(partial(requests.adjust, "speed", -1, SPEEDS), AWAKE),
    Command.FASTER:         Policy(partial(requests.adjust, "speed", +1, SPEEDS), AWAKE),
    Command.SET_SPEED:      Policy(partial(requests.adjust, "speed", 0, SPEEDS), AWAKE),
    Command.LESS_TALKING:   Policy(partial(requests.prefer, "talk", "less"), AWAKE),
    Command.MORE_TALKING:   Policy(partial(requests.prefer, "talk", "normal"), AWAKE),
    Command.NEEDS_GROWN_UP: Policy(None, LISTENING, harmless=True),
    Command.UPSET:          Policy(None, QUESTIONING, harmless=True),
    Command.BORED:          Policy(None, QUESTIONING, harmless=True, logged_as="upset"),
    Command.CHAT:           Policy(chat.reply, QUESTIONING, harmless=True),
}
# fmt: on
