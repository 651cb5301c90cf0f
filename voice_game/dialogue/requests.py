"""Commands about the question, the host and its voice. `commands.py` says when each may be."""

from dataclasses import replace
from typing import Literal

from voice_game.dialogue import breaks, repair, seats
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.dialogue.states import State
from voice_game.language.intent import Intent


def wait(context: Context, _: Intent) -> Context:
    return context.say("waiting")


def you_pick(context: Context, _: Intent) -> Context:
    return repair.pick(context)


def repeat(context: Context, _: Intent) -> Context:
    news = context.news if context.state is State.ASKING else ()
    return context.narrate(lambda _: news).ask()


def explain(context: Context, intent: Intent) -> Context:
    if context.state is State.PAUSED:
        return breaks.show_the_way(context) if intent.hinted else context.say("paused_help")
    helps = context.troubles.helps
    context = context.troubled(helps=helps + 1)
    again = helps and context.state is State.ASKING
    return rules(context, intent) if again else repair.explain(context)


def rules(context: Context, _: Intent) -> Context:
    activity = context.activity
    if isinstance(activity, Play):
        return context.inform(activity.about("rules"))
    return context.inform(say("rules"), activity.game or activity.just_played)


def hint(context: Context, _: Intent) -> Context:
    return repair.explain(context) if context.question.kind == "roll" else repair.hint(context)


def others(context: Context, _: Intent) -> Context:
    more = context.question.others()
    return context.ask(more) if more else context.say("nobody_else").ask()


def status(context: Context, intent: Intent) -> Context:
    play = context.latest_play if intent.topic == "score" else context.play
    if not play:
        return context.say("not_now").ask()
    return context.inform(play.report(intent.topic, seats.meant(play, intent)), play.game)


def whose_turn(context: Context, _: Intent) -> Context:
    return context.inform(say("turn_of", player=context.question.question.player))


def settle_a_dispute(context: Context, _: Intent) -> Context:
    """The truth, once. After that the host takes no part."""
    if context.troubles.disputed:
        return context.ask(briefly=True)
    context = context.troubled(disputed=True)
    return context.say("turn_dispute", player=context.question.question.player).ask(briefly=True)


def amuse(context: Context, intent: Intent) -> Context:
    return context.inform(say(str(intent.command)))


def be(opponent: Literal["gentle", "best"], context: Context, intent: Intent) -> Context:
    play = context.play
    if play and all(seat.runner != "host" for seat in play.seats):
        return context.say("no_host_seat").ask()
    context = replace(context, request=replace(context.request, opponent=opponent))
    return context.say(str(intent.command)).ask()


def adjust(setting: str, step: int, allowed: range, context: Context, intent: Intent) -> Context:
    now, level = getattr(context.memory.preferences, setting), intent.level
    if level is None and not step:
        level = getattr(Preferences(), setting)
    if level is not None and intent.out_of:
        level = max(allowed[0], round(level * allowed[-1] / intent.out_of))
    # "Down to nine" from seven was misheard or mistaken, and is never made louder.
    if level is None or (level - now) * step < 0:
        reachable = now + step in allowed
        return prefer(setting, now + step, context, intent) if reachable else _at_the_limit(context)
    if level not in allowed:
        return context.say("no_such_level", least=allowed[0], most=allowed[-1]).ask()
    memory = context.memory.preferring(**{setting: level})
    return replace(context, memory=memory).say(f"set_{setting}", level=level).ask()


def _at_the_limit(context: Context) -> Context:
    return context.say("at_the_limit").ask()


def prefer(setting: str, value: int | str, context: Context, intent: Intent) -> Context:
    context = replace(context, memory=context.memory.preferring(**{setting: value}))
    return context.say(str(intent.command)).ask()
