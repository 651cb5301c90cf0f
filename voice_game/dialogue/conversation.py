"""One pure step of the conversation. Looking ahead is taking a step and keeping the old context."""

from dataclasses import replace
from itertools import zip_longest

from voice_game.dialogue import asking
from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.context import Context, Draft
from voice_game.dialogue.inputs import (
    Answered,
    Aside,
    Commanded,
    Confided,
    Doubted,
    Input,
    Missed,
    Noticed,
    Refused,
    Silence,
    Wondered,
)
from voice_game.dialogue.machine import fire
from voice_game.dialogue.states import QUESTIONING, State
from voice_game.dialogue.turn import Heard, Turn
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.narrator import Line, within_attention_span
from voice_game.language.requests import FEELINGS
from voice_game.language.tokens import YES


def step(context: Context, given: Input | Heard) -> tuple[Context, Turn]:
    for one in _inputs(context, given) if isinstance(given, Heard) else [given]:
        context = fire(_acknowledge(context, one), one)
    if context.draft.asking and context.state in QUESTIONING:
        context = asking.put(context)
    draft = context.draft
    ask = None if context.state is State.ENDED else asking.ask(context)
    told = context.memory.told.copy()
    lines = tuple(within_attention_span(draft.lines, told))
    context = replace(context, memory=replace(context.memory, told=told))
    turn = Turn(lines, ask, draft.events, draft.end, draft.chose, draft.command)
    return replace(context, draft=Draft()), turn


def foresee(context: Context) -> list[Line]:
    """What would be said after each answer on offer, so that it can be rendered ahead."""
    offered = reversed(asking.prompt(context).offered)
    replies = [step(context, Answered(option))[1].lines for option in offered]
    # Every reply's opening is wanted before any reply's ending.
    return [line for rank in zip_longest(*replies) for line in rank if line]


def _inputs(context: Context, heard: Heard) -> list[Input]:
    noticed: list[Input] = [Noticed(heard.notice)] if heard.notice else []
    if not heard.text.strip():
        return [*noticed, Silence()]
    # Half hearing a long request is no ground for doing the rest of it.
    intents = (heard.intent, *(i for i in heard.intent.then if heard.sure or _harmless(i)))
    return [*noticed, *(_input(context, i, heard.sure and i.sure) for i in intents)]


def _input(context: Context, intent: Intent, sure: bool) -> Input:
    if intent.kind in (Kind.ASIDE, Kind.TALK, Kind.UNFINISHED):
        return Aside()
    if not (sure or _may_be_trusted(context, intent)):
        return Doubted(intent) if intent.kind in (Kind.ANSWER, Kind.COMMAND) else Missed()
    match intent.kind:
        case Kind.ANSWER if intent.option:
            return Answered(intent.option, intent.terms)
        case Kind.COMMAND if intent.command and intent.command in FEELINGS:
            return Confided(intent.command)
        case Kind.COMMAND:
            return Commanded(intent)
        case Kind.REFUSED:
            return Refused(intent.terms[0])
        case Kind.ABOUT:
            return Wondered(intent.option)
    return Missed(intent.options, intent.terms)


def _may_be_trusted(context: Context, intent: Intent) -> bool:
    """Half heard is enough if a mistake is harmless, and half heard twice is heard."""
    if context.state not in QUESTIONING:
        return False
    if intent.command:
        return _harmless(intent) or intent == context.troubles.half_heard
    agreeing = intent.option is not None and intent.option.value == YES
    return context.state is State.GUESSING and agreeing


def _harmless(intent: Intent) -> bool:
    return intent.command is not None and POLICIES[intent.command].harmless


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
        case Refused() | Wondered() | Missed(among=[_, *_]):
            pass
        case _:
            return context
    return replace(context, helped=frozenset()).troubled(silences=0)
