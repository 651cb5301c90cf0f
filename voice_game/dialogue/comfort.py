"""What the host does when a child says how they feel. It gives no advice, and asks nothing."""

from voice_game.dialogue import breaks
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Confided
from voice_game.language.intent import Command


def point_to_the_grown_up(context: Context, confided: Confided) -> Context:
    return breaks.fall_silent(context.say("needs_grown_up"), confided)


def say_a_kind_word(context: Context, confided: Confided) -> Context:
    bored = confided.feeling is Command.BORED
    return context.say("bored" if bored and context.play else "upset").ask(briefly=True)
