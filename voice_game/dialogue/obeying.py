"""Actions that carry out a command, or ask about one first."""

from dataclasses import replace

from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Commanded, Doubted, Input
from voice_game.language.intent import Command


def obey(context: Context, commanded: Commanded) -> Context:
    command = commanded.intent.command
    assert command
    deed = POLICIES[command].deed
    assert deed
    after = deed(context, commanded.intent)
    if after.activity == context.activity or command is Command.UNDO:
        return after
    return replace(after, undo_to=context.activity if POLICIES[command].undoable else None)


def go_ahead(context: Context, answer: Answered) -> Context:
    intent = context.proposal
    assert intent
    return obey(context, Commanded(replace(intent, terms=answer.ahead or intent.terms)))


def say_not_now(context: Context, _: Input) -> Context:
    return context.say("not_now").ask()


def say_who_is_known(context: Context, _: Input) -> Context:
    return context.say("forget_whom").ask()


def ask_first(context: Context, given: Commanded | Doubted) -> Context:
    """A drastic step waits for the words that the host names."""
    assert given.intent.command
    named = POLICIES[given.intent.command].named or given.intent.terms[0]
    context = replace(context, proposal=given.intent, password=named)
    return context.troubled(misses=0, silences=0).ask()


def offer(context: Context, doubt: Doubted) -> Context:
    """A request that is likely, but not sure, is put to the family."""
    context = context.troubled(guesses=context.troubles.guesses + 1, half_heard=doubt.intent)
    return replace(context, proposal=doubt.intent).ask()


def drop_the_offer(context: Context, _: Input) -> Context:
    return context.troubled(half_heard=None).ask(briefly=True)
