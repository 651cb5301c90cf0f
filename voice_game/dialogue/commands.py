"""One row for each command: what it does, where it is allowed, and how much care it needs.

Nothing that ends, restarts or shortens a game, or takes a seat from a child, follows from one
loose sentence: it is confirmed, or it is a change, which "oops" takes back.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from voice_game.dialogue import (
    chat,
    children,
    keepsakes,
    replies,
    restarting,
    seats,
    story,
    timing,
    trip,
    undoing,
    voice,
    warm_up,
)
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import SPEEDS, VOLUMES
from voice_game.dialogue.sitting import Subject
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
    changes: Subject | None = None
    """What it does that outlasts the question."""
    shout: bool = False
    """At a moment to join in, it is only a shout. Other commands are obeyed after the moment."""
    logged_as: str = ""

    def trusts(self, intent: Intent) -> bool:
        """Whether it is obeyed, and not offered, when the host is unsure of it."""
        return self.harmless and not (intent.hinted and intent.command is Command.PAUSE)

    @property
    def asks_first(self) -> bool:
        """Whether a request for it that was only inferred is always put to the family."""
        return self.confirmed != "never" or self.changes in ("seat", "child")

    @property
    def drastic(self) -> bool:
        """A mishearing would be a nuisance to put right, so the listener must be surer."""
        return (self.moves_on and not self.harmless) or self.confirmed != "never"


_ASKING = (State.ASKING,)
_OR_RESTING = (State.ASKING, State.CHECKING, State.PAUSED)

# fmt: off
POLICIES = {
    Command.PAUSE:          Policy(None, (*QUESTIONING, State.JOINING_IN), harmless=True),
    Command.RESUME:         Policy(None, AWAKE, shout=True),
    Command.QUIT:           Policy(None, LISTENING, confirmed="if_hinted", named="surely_done"),
    Command.WAIT:           Policy(replies.wait, QUESTIONING, harmless=True, shout=True),
    Command.REPEAT:         Policy(replies.repeat, QUESTIONING, harmless=True),
    Command.HELP:           Policy(replies.explain, QUESTIONING, harmless=True),
    Command.RULES:          Policy(replies.rules, QUESTIONING, harmless=True, logged_as="help"),
    Command.HINT:           Policy(replies.hint, _ASKING, harmless=True, shout=True),
    Command.OTHERS:         Policy(replies.others, _ASKING, harmless=True, shout=True),
    Command.STATUS:         Policy(replies.status, AWAKE, harmless=True),
    Command.WHOSE_TURN:     Policy(replies.whose_turn, AWAKE, harmless=True, needs_a_game=True, logged_as="status"),
    Command.YOU_PICK:       Policy(replies.you_pick, _ASKING, moves_on=True, shout=True),
    Command.UNDO:           Policy(undoing.undo, _OR_RESTING, moves_on=True),
    Command.SKIP:           Policy(seats.skip, _OR_RESTING, needs_a_game=True, moves_on=True, changes="game"),
    Command.SIT_OUT:        Policy(seats.skip, _ASKING, moves_on=True, changes="game", confirmed="always", named="sitting_out"),
    Command.BRING_BACK:     Policy(seats.bring_back, _OR_RESTING, needs_a_game=True, moves_on=True, changes="game"),
    Command.LAST_ROUND:     Policy(restarting.last_round, _OR_RESTING, needs_a_game=True, moves_on=True, changes="game", confirmed="if_hinted", named="surely_last_round"),
    Command.MORE_ROUNDS:    Policy(restarting.more_rounds, _OR_RESTING, moves_on=True, changes="game"),
    Command.START_OVER:     Policy(restarting.start_over, _OR_RESTING, moves_on=True, changes="game", confirmed="in_a_game", named="start_over"),
    Command.OLD_GAME:       Policy(restarting.old_game, _OR_RESTING, moves_on=True, changes="game", confirmed="if_hinted", named="old_game"),
    Command.CHANGE_GAME:    Policy(restarting.change_game, _OR_RESTING, moves_on=True, changes="game", confirmed="in_a_game"),
    Command.CHANGE_RULES:   Policy(restarting.change_rules, _OR_RESTING, moves_on=True, changes="game", confirmed="once_begun"),
    Command.SET_AGE:        Policy(children.set_age, AWAKE, changes="child"),
    Command.MAKE_EASIER:    Policy(children.make_easier, AWAKE, changes="child"),
    Command.MAKE_HARDER:    Policy(children.make_harder, AWAKE, changes="child"),
    Command.KEEPSAKES:      Policy(keepsakes.list_them, AWAKE, harmless=True),
    Command.FORGET:         Policy(children.forget, _OR_RESTING, confirmed="always", named="erase"),
    Command.SET_TIMER:      Policy(timing.set_timer, AWAKE, changes="timer"),
    Command.CANCEL_TIMER:   Policy(timing.cancel_timer, AWAKE, changes="timer"),
    Command.TIME_LEFT:      Policy(timing.time_left, AWAKE, harmless=True, logged_as="status"),
    Command.BEDTIME:        Policy(partial(timing.bedtime, True), AWAKE, changes="bedtime"),
    Command.END_BEDTIME:    Policy(partial(timing.bedtime, False), AWAKE, changes="bedtime"),
    Command.JOKE:           Policy(replies.amuse, QUESTIONING, harmless=True),
    Command.RIDDLE:         Policy(replies.riddle, _ASKING, harmless=True, moves_on=True),
    Command.OWN_JOKE:       Policy(replies.amuse, _ASKING, harmless=True, moves_on=True),
    Command.STORY:          Policy(story.on_request, QUESTIONING, harmless=True),
    Command.TRIP:           Policy(trip.on_request, AWAKE, changes="timer"),
    Command.NEARLY_THERE:   Policy(timing.nearly_there, AWAKE, harmless=True, logged_as="status"),
    Command.WARM_UP:        Policy(warm_up.on_request, _OR_RESTING, moves_on=True),
    Command.SHY:            Policy(partial(replies.be_patient, True), _ASKING, harmless=True, needs_a_game=True),
    Command.MORE_TIME:      Policy(partial(replies.be_patient, False), _ASKING, harmless=True, needs_a_game=True),
    Command.GOES_FIRST:     Policy(seats.go_first, _ASKING, harmless=True, needs_a_game=True, moves_on=True, changes="game"),
    Command.TURN_DISPUTE:   Policy(replies.settle_a_dispute, _ASKING, harmless=True, needs_a_game=True, logged_as="upset"),
    Command.JOIN:           Policy(seats.join, _OR_RESTING, moves_on=True, changes="seat"),
    Command.NAME_SEAT:      Policy(seats.name, _OR_RESTING, moves_on=True, changes="seat"),
    Command.TRY_HARDER:     Policy(partial(replies.be_gentle, False), AWAKE, changes="game"),
    Command.GO_EASY:        Policy(partial(replies.be_gentle, True), AWAKE, changes="game"),
    Command.LOUDER:         Policy(partial(voice.adjust, "volume", +1, VOLUMES), AWAKE, changes="voice"),
    Command.QUIETER:        Policy(partial(voice.adjust, "volume", -1, VOLUMES), AWAKE, changes="voice"),
    Command.SET_VOLUME:     Policy(partial(voice.adjust, "volume", 0, VOLUMES), AWAKE, changes="voice"),
    Command.SLOWER:         Policy(partial(voice.adjust, "speed", -1, SPEEDS), AWAKE, changes="voice"),
    Command.FASTER:         Policy(partial(voice.adjust, "speed", +1, SPEEDS), AWAKE, changes="voice"),
    Command.SET_SPEED:      Policy(partial(voice.adjust, "speed", 0, SPEEDS), AWAKE, changes="voice"),
    Command.LESS_TALKING:   Policy(partial(voice.prefer, "talk", "less"), AWAKE, changes="voice"),
    Command.MORE_TALKING:   Policy(partial(voice.prefer, "talk", "normal"), AWAKE, changes="voice"),
    Command.HOUSE:          Policy(None, LISTENING, harmless=True),
    Command.NEEDS_GROWN_UP: Policy(None, LISTENING, harmless=True),
    Command.UPSET:          Policy(None, QUESTIONING, harmless=True),
    Command.BORED:          Policy(None, QUESTIONING, harmless=True, logged_as="upset"),
    Command.CHAT:           Policy(chat.reply, QUESTIONING, harmless=True),
}
# fmt: on


def policy(intent: Intent) -> Policy:
    assert intent.command
    return POLICIES[intent.command]
