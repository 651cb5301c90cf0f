"""Turns what the listener heard into the machine's inputs."""

from voice_game.dialogue import seats
from voice_game.dialogue.commands import POLICIES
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
from voice_game.language.requests import FEELINGS
from voice_game.language.tokens import YES

_WAYS_TO_PLAY = (Command.QUICK_GAME, Command.TEAM_GAME, Command.CLASSIC_GAME)


def inputs_of(context: Context, heard: Heard) -> list[Input]:
    noticed: list[Input] = [Noticed(heard.notice)] if heard.notice else []
    if not heard.text.strip():
        return [*noticed, Silence()]
    # Half hearing a long request is no ground for doing the rest of it.
    intents = [heard.intent, *(i for i in heard.intent.then if heard.sure or _harmless(i))]
    if context.state is State.JOINING_IN:
        return [*noticed, *_at_a_moment(context, intents, heard.sure)]
    if not context.play:
        # How to play is settled before the answer that may start the game.
        intents.sort(key=lambda intent: intent.command not in _WAYS_TO_PLAY)
    return [*noticed, *(_input(context, i, heard.sure and i.sure) for i in intents)]


def _at_a_moment(context: Context, intents: list[Intent], sure: bool) -> list[Input]:
    """Only a command that is plainly heard and named is more than a shout."""
    meant = [
        (POLICIES[intent.command], _input(context, intent, sure))
        for intent in intents
        if intent.command and sure and (not intent.loose or intent.command is Command.PAUSE)
        if not POLICIES[intent.command].shout
    ]
    if not meant:
        option = intents[0].option
        return [Shouted(yes=option is not None and option.value == YES)]
    at_once = all(State.JOINING_IN in policy.allowed for policy, _ in meant)
    return [*([] if at_once else [Silence()]), *(given for _, given in meant)]


def _input(context: Context, intent: Intent, sure: bool) -> Input:
    if intent.kind in (Kind.ASIDE, Kind.TALK, Kind.UNFINISHED):
        return Aside()
    if not (sure or _may_be_trusted(context, intent)):
        return Doubted(intent) if intent.kind in (Kind.ANSWER, Kind.COMMAND) else Missed()
    match intent.kind:
        case Kind.ANSWER if intent.option:
            return Answered(intent.option, intent.terms)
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
    """Half heard is enough if a mistake is harmless, and half heard twice is heard."""
    if context.state not in QUESTIONING:
        return False
    if intent.command:
        return _harmless(intent) or intent == context.troubles.half_heard
    agreeing = intent.option is not None and intent.option.value == YES
    return context.state is State.GUESSING and agreeing


def _harmless(intent: Intent) -> bool:
    return intent.command is not None and POLICIES[intent.command].harmless
