"""One pure step of the conversation. Looking ahead is taking a step and keeping the old context."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from voice_game.dialogue import (
    asking,
    changes,
    keepsakes,
    learning,
    moments,
    moves,
    obeying,
    timing,
    trip,
)
from voice_game.dialogue.commands import policy
from voice_game.dialogue.context import Context, Draft
from voice_game.dialogue.games import CLASSIC
from voice_game.dialogue.inputs import (
    Answered,
    Commanded,
    Confided,
    Input,
    Missed,
    Refused,
    Silence,
    Wondered,
)
from voice_game.dialogue.machine import fire
from voice_game.dialogue.states import QUESTIONING, State
from voice_game.dialogue.taking import inputs_of
from voice_game.dialogue.turn import Heard, Turn
from voice_game.language.intent import Command
from voice_game.narration.narrator import Line, within_attention_span
from voice_game.narration.voicing import hushed

_MOST_HANDED_ON = 8


def step(context: Context, given: Input | Heard) -> tuple[Context, Turn]:
    inputs = inputs_of(given, not context.play) if isinstance(given, Heard) else [given]
    before = context = context.drafting(crowded=len(inputs) > 1)
    for one in inputs:
        context = _take(context, one) if _still_fits(context, one) else context
    if context.play and (postponed := context.arrangement.postponed):
        resumed, context = context.play.resumed, context.arranging(postponed=())
        for intent in postponed if resumed else ():
            context, _ = fire(context, Commanded(intent, agreed=True))
    context = learning.after(before, given, context) if isinstance(given, Heard) else context
    return _reply(changes.close(keepsakes.note_meetings(context)))


def foresee(context: Context) -> list[Line]:
    """What would be said after each answer on offer, so that it can be rendered ahead."""
    asked = asking.prompt(context)
    likely: list[Input] = [Answered(option) for option in reversed(asked.offered)]
    likely = [Missed(), Silence()] if asked.kind == "join_in" else likely
    replies = [step(context, given)[1].lines for given in likely]
    # Every reply's opening is wanted before any reply's ending.
    return [line for rank in zip_longest(*replies) for line in rank if line]


def _still_fits(context: Context, given: Input) -> bool:
    """An earlier request in the same breath may have changed the question, or ended the game."""
    if isinstance(given, Answered):
        return given.option in asking.prompt(context).question.options
    about_the_game = isinstance(given, Commanded) and policy(given.intent).changes == "game"
    return not (about_the_game and context.draft.end)


def _take(context: Context, given: Input | None) -> Context:
    for _ in range(_MOST_HANDED_ON):
        if not given:
            return context
        context, given = fire(_acknowledge(context, given), given)
    raise AssertionError("the table hands an input round in a ring")


def _reply(context: Context) -> tuple[Context, Turn]:
    if context.state is not State.JOINING_IN:
        context = moments.break_off(context)
    context = moments.pass_over_the_rest(context)
    if context.draft.asking and context.state in QUESTIONING:
        context = asking.put(context)
    draft, told = context.draft, Counter(context.memory.told)
    said = tuple(within_attention_span(draft.lines, told))
    turn = Turn(
        hushed(said) if context.hushed else said,
        None if context.state is State.ENDED else asking.ask(context),
        *(draft.events, draft.end, draft.chose, draft.command, draft.offered),
        context.latest_play.rules if context.latest_play else CLASSIC,
        ({"minutes": timing.minutes_left(context)} if draft.timed else {})
        | ({} if draft.correct is None else {"correct": draft.correct}),
    )
    if (result := context.sitting.result) and result.line in said:
        context = moves.result_spoken(context, True)
    context = trip.remember(context, over=context.state in (State.ENDED, State.ASLEEP))
    return moments.keep_time(replace(context.remembering(told=told), draft=Draft()), turn), turn


def _acknowledge(context: Context, given: Input) -> Context:
    """Notes for the log how an utterance was taken. Being understood also restores patience."""
    held = context.exchange.held
    at_a_quiz = held and held.moment.answer and isinstance(given, Answered)
    if held and not (at_a_quiz or isinstance(given, Commanded | Confided)):
        return context  # A shout answers nothing.
    match given:
        case Answered(option):
            named = next(
                (c for c in (Command.QUIT, Command.RESUME) if c in (option.term, option.value)),
                None,
            )
            context = context.drafting(chose=asking.phrase(option, context), command=named)
        case Commanded(intent) | Confided(intent) if context.state in policy(intent).allowed:
            context = context.drafting(command=context.draft.command or obeying.logged_as(intent))
        case Refused() | Wondered() | Missed(among=[_, *_]):
            pass
        case _:
            return context
    return context.in_the_sitting(helped=frozenset()).troubled(silences=0)
