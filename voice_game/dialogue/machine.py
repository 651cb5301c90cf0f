"""The state machine that runs the conversation.

The host is always waiting for something, and that is its state. Each input is a trigger. The
first row whose state, input and guard all fit has its action run, and names the next state. An
input that fits no row changes nothing.

Guards only look, and actions return a new context. No action chooses a state or fires a trigger:
where the next state depends on what an action did, the row leads to a passing state, and the
rows for `Onward` choose. A row may also hand its input on, perhaps as another kind, to be taken
again in the next state.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from transitions import Machine

from voice_game.dialogue import (
    breaks,
    comfort,
    confirming,
    guards,
    moments,
    moves,
    obeying,
    questioning,
    repair,
    trip,
)
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import (
    Answered,
    Aside,
    Commanded,
    Confided,
    Doubted,
    Input,
    Missed,
    Noticed,
    Onward,
    Refused,
    Silence,
    SoundRestored,
    SpeechFinished,
    Started,
    Wondered,
    as_meant,
)
from voice_game.dialogue.states import AWAKE, LISTENING, PASSING, QUESTIONING, State
from voice_game.language.intent import Command


class Row(NamedTuple):
    states: Sequence[State]
    inputs: Sequence[type]
    guard: Callable[[Context, Any], bool] | None
    action: Callable[[Context, Any], Context] | None
    then: State | None
    """None stays in the same state."""
    again: Callable[[Context, Any], Input] | None = None
    """What to take next, given the context before the action."""


def _as_it_is(_: Context, given: Input) -> Input:
    return given


def _as_meant(_: Context, doubt: Doubted) -> Input:
    return as_meant(doubt.intent)


def _as_a_miss(_: Context, __: Input) -> Input:
    return Missed()


def _as_agreed(context: Context, _: Input) -> Input:
    assert context.exchange.proposal
    return Commanded(replace(context.exchange.proposal, hinted=False), agreed=True)


def _as_the_answer(context: Context, given: Answered | Commanded) -> Input:
    option = comfort.meant_all_along(context, given)
    assert option
    return Answered(option)


def _for_the_invited(context: Context, commanded: Commanded) -> Input:
    """ "He's asleep" is about the child who was just spoken to."""
    intent, held = commanded.intent, context.exchange.held
    if intent.command is Command.SKIP and not intent.terms and held and held.player:
        return Commanded(replace(intent, terms=(held.player,)))
    return commanded


STARTING, ASKING, GUESSING = State.STARTING, State.ASKING, State.GUESSING
CONFIRMING, CHECKING, PAUSED = State.CONFIRMING, State.CHECKING, State.PAUSED
ASLEEP, ENDED, MOVING_ON, LEAVING = State.ASLEEP, State.ENDED, State.MOVING_ON, State.LEAVING
UNCLEAR, QUIET = (Missed, Doubted), (Silence, Aside)
JOINING_IN = State.JOINING_IN
ANY_SHOUT = (Answered, Commanded, Refused, Wondered, *UNCLEAR, *QUIET)
AFTER_A_SPEECH = (*AWAKE, ASLEEP, ENDED)
AT_A_CHOICE, AT_A_PROPOSAL = (ASKING, GUESSING), (GUESSING, CONFIRMING)

# fmt: off
TABLE = (
    #   state             input             guard                           action                         then        again
    Row([STARTING],       [Started],        None,                           breaks.greet,                  MOVING_ON),
    Row([MOVING_ON],      [Onward],         guards.moment_is_due,           moments.invite,                JOINING_IN),
    Row([MOVING_ON],      [Onward],         guards.sitting_is_over,         None,                          LEAVING),
    Row([MOVING_ON],      [Onward],         trip.rest_is_due,               trip.rest,                     PAUSED),
    Row([MOVING_ON],      [Onward],         guards.round_unheard,           repair.ask_the_grown_ups,      CHECKING),
    Row([MOVING_ON],      [Onward],         None,                           questioning.put_the_question,  ASKING),
    Row([LEAVING],        [Onward],         guards.always_on,               breaks.say_goodnight,          ASLEEP),
    Row([LEAVING],        [Onward],         None,                           breaks.say_goodbye,            ENDED),

    # What is half heard is taken as meant where a mistake costs little, or a miss would cost much.
    Row([GUESSING],       [Answered, Commanded, Doubted], guards.takes_the_offer, obeying.take_up_the_offer, ASKING,   _as_agreed),
    Row(LISTENING,        [Doubted],        guards.may_be_a_need,           None,                          None,       _as_meant),
    Row([JOINING_IN],     [Doubted],        guards.may_be_a_stop,           None,                          None,       _as_meant),
    Row(QUESTIONING,      [Doubted],        guards.heard_so_before,         None,                          None,       _as_a_miss),
    Row(QUESTIONING,      [Doubted],        guards.harmless,                obeying.note_the_doubt,        None,       _as_meant),
    Row([GUESSING],       [Doubted],        guards.may_agree,               None,                          None,       _as_meant),

    # An answer, or an attempt at one.
    Row([ASKING],         [Answered],       guards.all_done,                None,                          LEAVING),
    Row([ASKING],         [Answered],       None,                           moves.take_answer,             MOVING_ON),
    Row(AT_A_CHOICE,      [Refused],        None,                           repair.say_why_not,            ASKING),
    Row(AT_A_CHOICE,      [Wondered],       None,                           repair.describe,               None),
    Row([ASKING],         [Doubted],        guards.worth_checking,          repair.check_the_guess,        GUESSING),
    Row([ASKING],         [Doubted],        guards.worth_confirming,        obeying.ask_first,             CONFIRMING),
    Row([ASKING],         [Doubted],        guards.worth_offering,          obeying.offer,                 GUESSING),
    Row(QUESTIONING,      [Doubted],        guards.is_a_request,            repair.let_it_pass,            None),
    Row([ASKING],         [Missed, Aside],  guards.is_his_noise,            repair.play_for_the_quiet,     MOVING_ON),
    Row([ASKING],         UNCLEAR,          guards.first_miss,              repair.make_it_easier,         None),
    Row([ASKING],         UNCLEAR,          guards.host_may_pick,           repair.pick_for_them,          MOVING_ON),

    # A reply to a guess or a confirmation is only ever a reply to that.
    Row([GUESSING],       [Answered],       guards.declines_the_offer,      obeying.drop_the_offer,        ASKING),
    Row([GUESSING],       [Silence],        guards.offering,                obeying.drop_the_offer,        ASKING),
    Row([GUESSING],       [Answered],       guards.says_yes,                repair.take_the_guess,         MOVING_ON),
    Row([GUESSING],       [Answered],       guards.says_no,                 repair.drop_the_guess,         ASKING),
    Row([GUESSING],       [Answered],       None,                           moves.take_answer,             MOVING_ON),
    Row([GUESSING],       [Commanded],      guards.is_undo,                 repair.drop_the_guess,         ASKING),
    Row([GUESSING],       [Commanded],      guards.out_of_place,            obeying.drop_the_offer,        ASKING,     _as_it_is),
    Row([GUESSING],       UNCLEAR,          None,                           repair.leave_the_guess,        ASKING),
    Row([CONFIRMING],     [Answered],       guards.says_yes,                obeying.go_ahead,              MOVING_ON),
    Row([CONFIRMING],     [Answered],       guards.all_done,                None,                          LEAVING),
    Row([CONFIRMING],     [Answered],       None,                           breaks.back_to_the_game,       ASKING),
    Row([CONFIRMING],     [Commanded],      guards.is_undo,                 breaks.back_to_the_game,       ASKING),
    Row([CONFIRMING],     UNCLEAR,          guards.first_miss,              confirming.insist,             None),
    Row([CONFIRMING],     UNCLEAR,          None,                           breaks.give_up_confirming,     ASKING),
    Row([CHECKING],       [Answered],       guards.says_no,                 breaks.announce_a_pause,       PAUSED),
    Row([CHECKING],       [Answered],       None,                           breaks.go_on,                  ASKING),

    Row(LISTENING,        [Commanded],      guards.is_for_the_house,        breaks.step_aside,             PAUSED),

    # Any shout counts, and so does none. A request is taken once the moment is over.
    Row([JOINING_IN],     [Commanded],      guards.is_pause,                breaks.fall_silent,            PAUSED),
    Row([JOINING_IN],     [Commanded],      guards.is_a_plain_goodbye,      None,                          LEAVING),
    Row([JOINING_IN],     [Commanded],      guards.asks_for_it_again,       moments.invite_again,          None),
    Row([JOINING_IN],     [Commanded],      guards.asks_for_a_clue,         moments.give_a_clue,           None),
    Row([JOINING_IN],     [Commanded],      guards.leaves_the_quiz_open,    obeying.obey_at_a_quiz,        None),
    Row([JOINING_IN],     [Commanded],      guards.is_no_shout,             moments.make_way,              MOVING_ON,  _for_the_invited),
    Row(LISTENING,        [Confided],       guards.needs_a_grown_up,        comfort.point_to_the_grown_up, PAUSED),
    Row([JOINING_IN],     [Confided],       None,                           moments.make_way,              MOVING_ON,  _as_it_is),
    Row([JOINING_IN],     ANY_SHOUT,        moments.has_another_clue,       moments.go_on_to_the_next_clue, None),
    Row([JOINING_IN],     ANY_SHOUT,        None,                           moments.respond,               MOVING_ON),

    # A closing speech that was cut off is said again.
    Row([ENDED],          [Commanded],      guards.cuts_off_the_result,     breaks.fall_silent,            PAUSED),
    Row([PAUSED],         [Commanded],      guards.resumes_for_the_result,  breaks.retell_the_result,      LEAVING),
    Row([PAUSED, ENDED],  [Answered, SoundRestored], guards.sitting_is_over, breaks.retell_the_result,     LEAVING),

    # A trip's rest is a pause that ends by itself, unless somebody says stop.
    Row([PAUSED],         [Commanded],      guards.is_pause,                breaks.fall_silent,            None),
    Row([PAUSED],         [Answered],       guards.is_resting,              trip.end_the_rest,             ASKING),
    Row([PAUSED],         QUIET + UNCLEAR,  trip.rest_is_over,              trip.end_the_rest,             ASKING),
    Row([PAUSED],         QUIET + UNCLEAR,  guards.is_resting,              trip.rest_on,                  None),

    Row([PAUSED],         [Answered, Commanded], guards.was_no_need,        breaks.fall_silent,            ASKING,     _as_the_answer),

    # Whether a command is ignored, asked about or carried out.
    Row([PAUSED],         [Commanded],      guards.not_plain,               obeying.ignore,                None),
    Row([PAUSED],         [Commanded],      guards.asks_for_help,           breaks.explain_the_pause,      None),
    Row([PAUSED],         [Commanded],      guards.out_of_place,            breaks.show_the_way,           None),
    Row(AWAKE,            [Commanded],      guards.out_of_place,            confirming.ask_again,          None),
    Row(AWAKE,            [Commanded],      guards.is_overheard,            obeying.ignore,                None),
    Row(AWAKE,            [Commanded],      guards.lacks_a_game,            obeying.say_not_now,           None),
    Row(AWAKE,            [Commanded],      guards.names_a_stranger,        obeying.say_who_is_known,      None),
    Row(AWAKE,            [Commanded],      guards.needs_confirming,        obeying.ask_first,             CONFIRMING),
    Row(AWAKE,            [Commanded],      guards.has_been_asked_enough,   obeying.ignore,                None),
    Row(AWAKE,            [Commanded],      guards.needs_a_question,        obeying.offer,                 GUESSING),
    Row(AWAKE,            [Commanded],      guards.is_pause,                breaks.fall_silent,            PAUSED),
    Row(AWAKE,            [Commanded],      guards.is_resume,               breaks.go_on,                  ASKING),
    Row(AWAKE,            [Commanded],      guards.is_quit,                 None,                          LEAVING),
    Row(AWAKE,            [Commanded],      guards.skips_the_last_child,    breaks.announce_a_pause,       PAUSED),
    Row(AWAKE,            [Commanded],      guards.moves_on,                obeying.obey,                  MOVING_ON),
    Row(AWAKE,            [Commanded],      None,                           obeying.obey,                  None),
    Row(QUESTIONING,      [Confided],       None,                           comfort.say_a_kind_word,       None),

    # Silence, and talk that is not for the host.
    Row(AWAKE,            [Aside],          guards.not_for_long,            repair.let_it_pass,            None),
    Row([ASKING],         QUIET,            guards.others_play_on,          repair.play_for_the_quiet,     MOVING_ON),
    Row([ASKING],         QUIET,            guards.nudges_left,             repair.nudge,                  None),
    Row(AT_A_PROPOSAL,    QUIET,            guards.nudges_left,             repair.nudge_to_confirm,       None),
    Row(QUESTIONING,      QUIET + UNCLEAR,  guards.nothing_to_wait_for,     None,                          LEAVING),
    Row(QUESTIONING,      QUIET + UNCLEAR,  None,                           breaks.announce_a_pause,       PAUSED),

    # Resting.
    Row([PAUSED],         [Answered],       None,                           breaks.go_on,                  ASKING),
    Row([PAUSED],         UNCLEAR,          guards.not_for_long,            repair.let_it_pass,            None),
    Row([PAUSED],         QUIET + UNCLEAR,  guards.tired,                   None,                          ASLEEP),
    Row([PAUSED],         QUIET + UNCLEAR,  None,                           repair.wait_on,                None),
    Row([ASLEEP],         [Answered],       None,                           breaks.wake,                   MOVING_ON),

    # The equipment.
    Row(AFTER_A_SPEECH,   [SpeechFinished], None,                           moves.put_away,                None),
    Row(LISTENING,        [Noticed],        None,                           breaks.mention,                None),
    Row([JOINING_IN],     [SoundRestored],  None,                           moments.apologise,             None),
    Row([CONFIRMING],     [SoundRestored],  None,                           confirming.apologise,          None),
    Row(QUESTIONING,      [SoundRestored],  None,                           breaks.apologise,              ASKING),
)
# fmt: on


@dataclass
class _Run:
    """What `transitions` calls a model. It lives for one trigger."""

    state: State
    context: Context
    input: Input
    again: Input | None = None


def build(table: Sequence[Row]) -> Machine:
    machine = Machine(None, State, STARTING, auto_transitions=False, ignore_invalid_triggers=True)
    for row in table:

        def fits(run: _Run, row: Row = row) -> bool:
            return row.guard is None or row.guard(run.context, run.input)

        def act(run: _Run, row: Row = row) -> None:
            run.again = row.again(run.context, run.input) if row.again else None
            run.context = row.action(run.context, run.input) if row.action else run.context

        for trigger in row.inputs:
            machine.add_transition(trigger.__name__, list(row.states), row.then, fits, before=act)
    return machine


MACHINE = build(TABLE)


def fire(context: Context, given: Input) -> tuple[Context, Input | None]:
    """One input, then onward until the host is waiting again. Also gives any input handed on."""
    again = None
    while True:
        run = _Run(context.state, context, given)
        trigger = MACHINE.events.get(type(given).__name__)
        fired = trigger is not None and trigger.trigger(run, run)
        assert fired or context.state not in PASSING, "a passing state must lead somewhere"
        context, given = run.context.at_the_question(state=run.state), Onward()
        again = again or run.again
        if context.state not in PASSING:
            return context, again


def diagram() -> str:
    """The table as Mermaid, for the manual: every way from one state to another."""
    arrows: dict[tuple[State, State], dict[str, None]] = {}
    for row in TABLE:
        for state in row.states:
            if row.then not in (None, state):
                assert row.then
                labels = dict.fromkeys(trigger.__name__ for trigger in row.inputs)
                arrows.setdefault((state, row.then), {}).update(labels)
    lines = (f"    {a.value} --> {b.value}: {', '.join(why)}" for (a, b), why in arrows.items())
    return "\n".join(["stateDiagram-v2", f"    [*] --> {STARTING.value}", *lines])
