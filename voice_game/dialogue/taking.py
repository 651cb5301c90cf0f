"""Turns what the listener heard into the machine's inputs. What they lead to is for the table."""

from dataclasses import replace
from itertools import groupby

from voice_game.dialogue.inputs import (
    Aside,
    Doubted,
    Input,
    Missed,
    Noticed,
    Refused,
    Silence,
    Wondered,
    as_meant,
)
from voice_game.dialogue.turn import Heard
from voice_game.language.intent import Command, Intent, Kind, in_order


def inputs_of(heard: Heard, setting_up: bool) -> list[Input]:
    noticed: list[Input] = [Noticed(heard.notice)] if heard.notice else []
    if not heard.text.strip():
        return [*noticed, Silence()]
    if heard.intent.names and not heard.sure:
        return [*noticed, Doubted(heard.intent)]
    # Half hearing a long request is no ground for doing the rest of it, unless that is to stop.
    later = (i for i in heard.intent.then if heard.sure or i.command is Command.PAUSE)
    intents = [replace(heard.intent, then=()), *later]
    if setting_up:
        # How to play is settled before the answer that may start the game.
        intents.sort(key=lambda intent: intent.command is not Command.CHANGE_RULES)
    # Two children's ages are one request, so that one question covers both.
    runs = (in_order([*run]) for _, run in groupby(intents, lambda i: i.command or id(i)))
    return [*noticed, *(_input(intent, heard) for intent in runs)]


def _input(intent: Intent, heard: Heard) -> Input:
    match intent.kind:
        case Kind.ANSWER | Kind.COMMAND:
            lone = len(heard.text.split()) == 1
            return as_meant(intent, lone) if heard.sure else Doubted(intent)
        case Kind.REFUSED:
            return Refused(intent.terms[0])
        case Kind.ABOUT:
            return Wondered(intent.option)
        case Kind.AMONG | Kind.MISS:
            return Missed(intent.options, intent.terms)
    return Aside(wordless=intent.kind is Kind.TALK)
