"""Turns what the listener heard into the machine's inputs."""

from dataclasses import replace

from voice_game.dialogue import asking, seats
from voice_game.dialogue.commands import FEELINGS, POLICIES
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
    Refused,
    Shouted,
    Silence,
    Wondered,
)
from voice_game.dialogue.states import QUESTIONING, State
from voice_game.dialogue.turn import Heard
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import YES

_WAYS_TO_PLAY = (Command.QUICK_GAME, Command.TEAM_GAME, Command.CLASSIC_GAME, Command.CHASE_GAME)
_NEVER_A_SHOUT = (Command.PAUSE, Command.NEEDS_GROWN_UP)


def inputs_of(context: Context, heard: Heard) -> list[Input]:
    noticed: list[Input] = [Noticed(heard.notice)] if heard.notice else []
    if not heard.text.strip():
        return [*noticed, Silence()]
    # Half hearing a long request is no ground for doing the rest of it.
    intents = [heard.intent, *(i for i in heard.intent.then if heard.sure or _trusted(i))]
    if context.state is State.JOINING_IN:
        return [*noticed, *_at_a_moment(context, heard, intents)]
    if context.state is State.GUESSING and (request := _taken_up(context, heard.intent)):
        agreed = Answered(asking.prompt(context).offered[0])
        return [*noticed, agreed, Commanded(seats.as_returning(context, request))]
    if not context.play:
        # How to play is settled before the answer that may start the game.
        intents.sort(key=lambda intent: intent.command not in _WAYS_TO_PLAY)
    return [*noticed, *(_input(context, intent, heard.sure) for intent in intents)]


def may_be_a_misheard_answer(heard: Heard) -> bool:
    """As "joke" may be "duck". It is obeyed once, and is then a miss, so that the game goes on."""
    intent = heard.intent
    vital = intent.command in (Command.PAUSE, *FEELINGS)
    return not (heard.sure or intent.hinted or vital) and _trusted(intent)


def _taken_up(context: Context, reply: Intent) -> Intent | None:
    """The request on offer, if the reply is a yes, or is that request over again."""
    request = context.proposal
    if not request or not request.command:
        return None
    agreeing = reply.option is not None and reply.option.value == YES
    return request if agreeing else reply if reply.command is request.command else None


def _at_a_moment(context: Context, heard: Heard, intents: list[Intent]) -> list[Input]:
    """A request is obeyed as at any question, unless it is only a word that a child might shout."""
    lone = len(heard.text.split()) == 1
    if invited := context.held and context.held.player:
        # "He's asleep" is about the child who was just spoken to.
        unnamed = [i for i in intents if i.command is Command.SKIP and not i.terms]
        intents = [replace(i, terms=(invited,)) if i in unnamed else i for i in intents]
    meant = [
        (POLICIES[command], _input(context, intent, sure=True))
        for intent in intents
        if (command := intent.command) and not POLICIES[command].shout
        if command in _NEVER_A_SHOUT or (heard.sure and not (lone and intent.hinted))
    ]
    if not meant:
        option = intents[0].option
        return [Shouted(yes=option is not None and option.value == YES)]
    at_once = all(State.JOINING_IN in policy.allowed for policy, _ in meant)
    asks_first = heard.intent.hinted and heard.intent.command is Command.QUIT
    return [*([] if at_once and not asks_first else [Silence()]), *(given for _, given in meant)]


def _input(context: Context, intent: Intent, sure: bool) -> Input:
    if intent.kind in (Kind.ASIDE, Kind.TALK, Kind.UNFINISHED):
        return Aside()
    if not (sure or _may_be_trusted(context, intent)):
        return Doubted(intent) if intent.kind in (Kind.ANSWER, Kind.COMMAND) else Aside()
    if not sure and intent == context.troubles.half_heard:
        return Missed()
    match intent.kind:
        case Kind.ANSWER if intent.option:
            return Answered(
                intent.option, intent.terms, tuple(filter(None, intent.name.split(",")))
            )
        case Kind.COMMAND if intent.command and intent.command in FEELINGS:
            return Confided(intent.command, intent.terms)
        case Kind.COMMAND:
            return Commanded(seats.as_returning(context, intent))
        case Kind.REFUSED:
            return Refused(intent.terms[0])
        case Kind.ABOUT:
            return Wondered(intent.option)
    return Missed(intent.options, intent.terms)


def _may_be_trusted(context: Context, intent: Intent) -> bool:
    """Half heard is enough if a mistake is harmless."""
    if context.state not in QUESTIONING:
        return intent.command is Command.NEEDS_GROWN_UP
    if intent.kind is not Kind.ANSWER:
        return not intent.command or _trusted(intent)
    agreeing = intent.option is not None and intent.option.value == YES
    return context.state is State.GUESSING and agreeing


def _trusted(intent: Intent) -> bool:
    return intent.command is not None and POLICIES[intent.command].trusts(intent)
