"""Actions that carry out a command, ask about one first, or let it pass."""

from dataclasses import replace

from voice_game.dialogue import changes, moments, seats
from voice_game.dialogue.commands import policy
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Commanded, Doubted, Input
from voice_game.language.intent import Command, Intent


def obey(context: Context, commanded: Commanded) -> Context:
    for intent in commanded.intent.parts:
        intent = seats.as_returning(context, intent)
        deed, subject = policy(intent).deed, policy(intent).changes
        assert deed
        context = deed(changes.begin(context, subject) if subject else context, intent)
        # A name notes its own seat, and after a repeat "another one" is still about the joke.
        if intent.command not in (Command.NAME_SEAT, Command.REPEAT):
            context = context.in_the_sitting(latest=replace(intent, terms=()))
    return context


def obey_at_a_quiz(context: Context, commanded: Commanded) -> Context:
    obeyed = obey(context, commanded).drafting(command=logged_as(commanded.intent))
    return moments.invite_again(obeyed, commanded)


def go_ahead(context: Context, answer: Answered) -> Context:
    intent = context.exchange.proposal
    assert intent
    return obey(context, Commanded(replace(intent, terms=answer.ahead or intent.terms)))


def say_not_now(context: Context, _: Input) -> Context:
    return context.say("not_now").ask()


def say_who_is_known(context: Context, _: Input) -> Context:
    return context.say("forget_whom").ask()


def ask_first(context: Context, given: Commanded | Doubted) -> Context:
    """A drastic step waits for the words that the host names."""
    intent = given.intent
    context = context.drafting(offered=logged_as(intent)) if isinstance(given, Doubted) else context
    named = policy(intent).named or intent.topic or intent.terms[0]
    context = context.at_the_question(proposal=intent, password=named)
    return context.troubled(misses=0, silences=0).ask()


def offer(context: Context, given: Commanded | Doubted) -> Context:
    """A request that is likely but not sure, or that would replace something, is read back."""
    context = context.troubled(guesses=context.troubles.guesses + 1, half_heard=given.intent)
    context = unheeded(context, given).drafting(offered=logged_as(given.intent))
    return context.at_the_question(proposal=given.intent).ask()


def drop_the_offer(context: Context, _: Input) -> Context:
    return context.troubled(half_heard=None).ask(briefly=True)


def take_up_the_offer(context: Context, _: Input) -> Context:
    return context.troubled(half_heard=None, guesses=0).ask(briefly=True)


def note_the_doubt(context: Context, doubt: Doubted) -> Context:
    """A half-heard command is obeyed once. A repeat is a miss: "duck" may sound like "joke"."""
    vital = doubt.intent.hinted or policy(doubt.intent).deed is None
    return context if vital else context.troubled(half_heard=doubt.intent)


def unheeded(context: Context, given: Commanded | Doubted) -> Context:
    """So that the log does not name a command that was not carried out."""
    own = context.draft.command == logged_as(given.intent)
    return context.drafting(command=None) if own else context


def ignore(context: Context, commanded: Commanded) -> Context:
    return unheeded(context, commanded).troubled(asides=context.troubles.asides + 1)


def logged_as(intent: Intent) -> str:
    way = intent.topic if intent.command is Command.CHANGE_RULES else ""
    return way or policy(intent).logged_as or str(intent.command)
