"""One pure step of the conversation. Looking ahead is taking a step and keeping the old context."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from voice_game.dialogue import asking, children, guards, moments, seats
from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.context import Context, Draft
from voice_game.dialogue.inputs import (
    Answered,
    Commanded,
    Confided,
    Doubted,
    Input,
    Missed,
    Refused,
    Shouted,
    Silence,
    Wondered,
)
from voice_game.dialogue.machine import fire
from voice_game.dialogue.memory import CLASSIC
from voice_game.dialogue.states import QUESTIONING, State
from voice_game.dialogue.taking import inputs_of, may_be_a_misheard_answer
from voice_game.dialogue.turn import Heard, Turn
from voice_game.language.intent import Command, Intent
from voice_game.narration.narrator import Line, within_attention_span
from voice_game.narration.voicing import hushed


def step(context: Context, given: Input | Heard) -> tuple[Context, Turn]:
    inputs = inputs_of(context, given) if isinstance(given, Heard) else [given]
    context = context.drafting(crowded=len(inputs) > 1)
    if isinstance(given, Heard) and may_be_a_misheard_answer(given):
        context = context.troubled(half_heard=given.intent)
    for one in inputs:
        # An earlier request in the same breath may have changed the question.
        if not isinstance(one, Answered) or one.option in asking.prompt(context).question.options:
            context = fire(_acknowledge(context, one), one)
    if context.play and (postponed := context.postponed):
        resumed = context.play.came_from and context.play.came_from.resuming
        context = replace(context, postponed=())
        for intent in postponed if resumed else ():
            context = fire(context, Commanded(seats.as_returning(context, intent)))
    return _reply(children.note_meetings(context))


def foresee(context: Context) -> list[Line]:
    """What would be said after each answer on offer, so that it can be rendered ahead."""
    likely: list[Input] = [Answered(option) for option in reversed(asking.prompt(context).offered)]
    if context.state is State.JOINING_IN:
        likely = [Shouted(), Silence()]
    replies = [step(context, given)[1].lines for given in likely]
    # Every reply's opening is wanted before any reply's ending.
    return [line for rank in zip_longest(*replies) for line in rank if line]


def _reply(context: Context) -> tuple[Context, Turn]:
    if context.state is not State.JOINING_IN:
        context = moments.break_off(context)
    context = moments.pass_over_the_rest(context)
    if context.draft.asking and context.state in QUESTIONING:
        context = asking.put(context)
    draft, told = context.draft, Counter(context.memory.told)
    said = tuple(within_attention_span(draft.lines, told))
    lines = hushed(said) if context.hushed else said
    ask = None if context.state is State.ENDED else asking.ask(context)
    rules = context.latest_play.rules if context.latest_play else CLASSIC
    turn = Turn(
        lines, ask, draft.events, draft.end, draft.chose, draft.command, draft.offered, rules
    )
    context = replace(context, verdict_spoken=context.verdict_spoken or context.verdict in said)
    return moments.keep_time(replace(context.remembering(told=told), draft=Draft()), turn), turn


def _acknowledge(context: Context, given: Input) -> Context:
    """Notes for the log how an utterance was taken. Being understood also restores patience."""
    match given:
        case Answered(option):
            named = next(
                (c for c in (Command.QUIT, Command.RESUME) if c in (option.term, option.value)),
                None,
            )
            context = context.drafting(chose=asking.phrase(option, context), command=named)
        case Commanded(Intent(command=command)) | Confided(command) if command:
            if context.state not in POLICIES[command].allowed:
                return context
            logged = context.draft.command or POLICIES[command].logged_as or command.value
            context = context.drafting(command=logged)
        case Doubted(Intent(command=command)) if command and guards.worth_offering(context, given):
            return context.drafting(offered=POLICIES[command].logged_as or command.value)
        case Refused() | Wondered() | Missed(among=[_, *_]):
            pass
        case _:
            return context
    return replace(context, helped=frozenset()).troubled(silences=0)
