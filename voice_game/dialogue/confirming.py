"""Drastic steps wait for a named phrase, because a three-year-old says yes to anything."""

from dataclasses import replace

from voice_game.core import Option, Question
from voice_game.dialogue import children
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Input
from voice_game.dialogue.prompt import Prompt
from voice_game.language.intent import Command
from voice_game.language.tokens import NO, YES

_KEEP_GOING = Option(NO, "resume", (NO, "never_mind"))


def question(context: Context) -> Prompt:
    """Going on as before is spoken last, where a small child is likeliest to pick it."""
    intent, play = context.exchange.proposal, context.play
    assert intent and intent.command
    done = Option(Command.QUIT, "surely_done")
    kind, options = intent.command, [Option(YES, context.exchange.password)]
    if kind is Command.SIT_OUT and play and len(play.children) > 1:
        options = [replace(options[0], ahead=tuple(sorted(play.children))), done]
    elif kind in (Command.QUIT, Command.SIT_OUT):
        kind, options = Command.QUIT, [done]
    asked = Question(kind, "", (_KEEP_GOING, *options), spoken=3)
    named = tuple(map(children.called, children.named(context, intent)))
    who = next(iter(intent.terms), play.player if play else "")
    prompt = Prompt.of("confirm", asked, who=who, child=named)
    promising = kind is Command.CHANGE_GAME
    return (
        replace(prompt, wording="unsaved")
        if promising and context.sitting.saving.unsaved
        else prompt
    )


def insist(context: Context, _: Input) -> Context:
    return context.troubled(misses=1).say("say_the_words").ask()


def apologise(context: Context, _: Input) -> Context:
    return context.say("sound_back").ask()


def ask_again(context: Context, _: Input) -> Context:
    return context.ask()
