"""What each command does. `commands.py` says when it may."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from voice_game.dialogue import asking, repair, restarting, seats, undoing
from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Commanded, Input
from voice_game.dialogue.memory import CLASSIC, QUICK, SPEEDS, TEAM, VOLUMES
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.dialogue.states import State
from voice_game.language.intent import HIGHEST, LOWEST, Command, Intent


def obey(context: Context, commanded: Commanded) -> Context:
    command = commanded.intent.command
    assert command
    after = _DEEDS[command](context, commanded.intent)
    if after.activity == context.activity or command is Command.UNDO:
        return after
    return replace(after, undo_to=context.activity if POLICIES[command].undoable else None)


def go_ahead(context: Context, answer: Answered) -> Context:
    intent = context.proposal
    assert intent
    return obey(context, Commanded(replace(intent, terms=answer.ahead or intent.terms)))


def say_not_now(context: Context, _: Input) -> Context:
    return context.say("not_now").ask()


def _repeat(context: Context, _: Intent) -> Context:
    news = context.news if context.state is State.ASKING else ()
    return context.narrate(lambda _: news).ask()


def _help(context: Context, intent: Intent) -> Context:
    if context.state is State.PAUSED:
        return context.say("paused_help")
    helps = context.troubles.helps
    context = context.troubled(helps=helps + 1)
    again = helps and context.state is State.ASKING
    return _rules(context, intent) if again else repair.explain(context)


def _rules(context: Context, _: Intent) -> Context:
    activity = context.activity
    if isinstance(activity, Play):
        return context.inform(activity.about("rules"))
    return context.inform(say("rules"), activity.game or activity.just_played)


def _hint(context: Context, _: Intent) -> Context:
    question = context.question
    if question.kind == "roll":
        return repair.explain(context)
    context = context.inform(say("hint", option=asking.name(question.best, context)))
    return context.ask(asking.suggested(question), briefly=True)


def _others(context: Context, _: Intent) -> Context:
    others = context.question.others()
    return context.ask(others) if others else context.say("nobody_else").ask()


def _status(context: Context, intent: Intent) -> Context:
    play = context.latest_play if intent.topic == "score" else context.play
    if not play:
        return context.say("not_now").ask()
    return context.inform(play.report(intent.topic, seats.meant(play, intent)), play.game)


def _whose_turn(context: Context, _: Intent) -> Context:
    return context.inform(say("turn_of", player=context.question.question.player))


def _be(opponent: Literal["gentle", "best"], context: Context, intent: Intent) -> Context:
    play = context.play
    if play and all(seat.runner != "host" for seat in play.seats):
        return context.say("no_host_seat").ask()
    context = replace(context, request=replace(context.request, opponent=opponent))
    return context.say(str(intent.command)).ask()


def _adjust(setting: str, step: int, allowed: range, context: Context, intent: Intent) -> Context:
    stepped = getattr(context.memory.preferences, setting) + step
    if intent.level is None:
        reachable = stepped in allowed
        return _prefer(setting, stepped, context, intent) if reachable else _at_the_limit(context)
    level = {HIGHEST: allowed[-1], LOWEST: allowed[0]}.get(intent.level, intent.level)
    if level not in allowed:
        return context.say("no_such_level", least=allowed[0], most=allowed[-1]).ask()
    memory = context.memory.preferring(**{setting: level})
    return replace(context, memory=memory).say(f"set_{setting}", level=level).ask()


def _at_the_limit(context: Context) -> Context:
    return context.say("at_the_limit").ask()


def _prefer(setting: str, value: int | str, context: Context, intent: Intent) -> Context:
    context = replace(context, memory=context.memory.preferring(**{setting: value}))
    return context.say(str(intent.command)).ask()


_DEEDS: dict[Command, Callable[[Context, Intent], Context]] = {
    Command.WAIT: lambda context, _: context.say("waiting"),
    Command.REPEAT: _repeat,
    Command.HELP: _help,
    Command.RULES: _rules,
    Command.HINT: _hint,
    Command.OTHERS: _others,
    Command.STATUS: _status,
    Command.WHOSE_TURN: _whose_turn,
    Command.YOU_PICK: lambda context, _: repair.pick(context),
    Command.UNDO: undoing.undo,
    Command.SKIP: seats.skip,
    Command.SIT_OUT: seats.skip,
    Command.BRING_BACK: seats.bring_back,
    Command.LAST_ROUND: restarting.last_round,
    Command.MORE_ROUNDS: restarting.more_rounds,
    Command.START_OVER: restarting.start_over,
    Command.OLD_GAME: restarting.old_game,
    Command.CHANGE_GAME: restarting.change_game,
    Command.QUICK_GAME: partial(restarting.change_rules, QUICK),
    Command.TEAM_GAME: partial(restarting.change_rules, TEAM),
    Command.CLASSIC_GAME: partial(restarting.change_rules, CLASSIC),
    Command.TRY_HARDER: partial(_be, "best"),
    Command.GO_EASY: partial(_be, "gentle"),
    Command.JOIN: seats.join,
    Command.NAME_SEAT: seats.name,
    Command.SET_VOLUME: partial(_adjust, "volume", 0, VOLUMES),
    Command.SET_SPEED: partial(_adjust, "speed", 0, SPEEDS),
    Command.LOUDER: partial(_adjust, "volume", +1, VOLUMES),
    Command.QUIETER: partial(_adjust, "volume", -1, VOLUMES),
    Command.FASTER: partial(_adjust, "speed", +1, SPEEDS),
    Command.SLOWER: partial(_adjust, "speed", -1, SPEEDS),
    Command.LESS_TALKING: partial(_prefer, "talk", "less"),
    Command.MORE_TALKING: partial(_prefer, "talk", "normal"),
}
