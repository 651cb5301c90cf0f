"""What each command does. `commands.py` says when it may."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voice_game.dialogue import asking, moves, repair
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Commanded, Input
from voice_game.dialogue.memory import SPEEDS, VOLUMES
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.dialogue.states import State
from voice_game.language.intent import Command, Intent


def obey(context: Context, commanded: Commanded) -> Context:
    assert commanded.intent.command
    return _DEEDS[commanded.intent.command](context, commanded.intent)


def ask_first(context: Context, commanded: Commanded) -> Context:
    return replace(context, proposal=commanded.intent).ask()


def go_ahead(context: Context, _: Input) -> Context:
    assert context.proposal
    return obey(context, Commanded(context.proposal))


def say_not_now(context: Context, _: Input) -> Context:
    return context.say("not_now").ask()


def seat_meant(play: Play, intent: Intent) -> str:
    return next((seat.colour for seat in play.seats if seat.colour in intent.terms), play.player)


def _repeat(context: Context, _: Intent) -> Context:
    news = context.news if context.state is State.ASKING else ()
    return context.narrate(lambda _: news).ask()


def _help(context: Context, intent: Intent) -> Context:
    if context.state is State.PAUSED:
        return context.say("paused_help")
    helps = context.troubles.helps
    context = context.troubled(helps=helps + 1)
    return _rules(context, intent) if helps else repair.explain(context)


def _rules(context: Context, _: Intent) -> Context:
    setup = context.activity
    game = setup.game or setup.just_played if isinstance(setup, Setup) else None
    return context.tell(say("rules"), game).ask()


def _hint(context: Context, _: Intent) -> Context:
    question = context.question
    if question.kind == "roll":
        return repair.explain(context)
    context = context.say("hint", option=asking.name(question.best, context))
    return context.ask(asking.suggested(question), briefly=True)


def _others(context: Context, _: Intent) -> Context:
    others = context.question.others()
    return context.ask(others) if others else context.say("nobody_else").ask()


def _status(context: Context, intent: Intent) -> Context:
    play = context.latest_play if intent.topic == "score" else context.play
    if not play:
        return context.say("not_now").ask()
    return context.tell(play.report(intent.topic, seat_meant(play, intent)), play.game).ask()


def _whose_turn(context: Context, _: Intent) -> Context:
    return context.say("turn_of", player=context.question.question.player).ask()


def _undo(context: Context, intent: Intent) -> Context:
    if not (earlier := _undone(context)):
        return context.say("nothing_to_undo")
    context = moves.carry_on(earlier.say("undone"))
    terms = intent.terms
    if terms and (option := asking.vocabulary(context, context.question).find(terms[0])):
        return moves.take(context, option, terms if terms[0] in option.ahead else terms[1:])
    return moves.recap(context) if context.play else context


def _undone(context: Context) -> Context | None:
    activity = context.activity
    if isinstance(activity, Setup):
        return context.doing(activity.before) if activity.before else None
    if activity.match.record.steps:
        return context.doing(earlier) if (earlier := activity.undo()) else None
    if not (setup := activity.came_from) or not setup.before:
        return None
    # Nothing was played yet, so the game that this one pushed aside comes back.
    memory = context.memory.without(activity.match.record)
    memory = memory.keeping(activity.displaced) if activity.displaced else memory
    return replace(context, memory=memory).doing(setup.before)


def _skip(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    colour = seat_meant(play, intent)
    if intent.terms and colour not in intent.terms:
        return context.say("not_playing", player=intent.terms[0])
    play = play.run_by(colour, "stand_in") if colour in play.children else play
    return moves.carry_on(context.doing(play, say("standing_in", player=colour)))


def _bring_back(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    away = [seat.colour for seat in play.seats if seat.runner == "stand_in"]
    away = [colour for colour in away if colour in intent.terms or not intent.terms]
    for colour in away:
        play = play.run_by(colour, "child")
        context = context.doing(play, say("welcome_back", player=colour))
    return moves.carry_on(context) if away else context.say("everyone_here")


def _last_round(context: Context, _: Intent) -> Context:
    play = context.play
    assert play
    match = play.match.call_last_round()
    if match.state == play.match.state:
        return context.say("already_last_round")
    return moves.carry_on(context.doing(replace(play, match=match), say("last_round")))


def _more_rounds(context: Context, _: Intent) -> Context:
    play = context.play
    assert play
    steps = play.match.record.steps
    if steps and steps[-1].source == "last_round" and (earlier := play.undo()):
        return moves.carry_on(context.doing(earlier, say("undone")))
    return context.say("already_last_round" if play.last_round_called else "resuming")


def _start_over(context: Context, _: Intent) -> Context:
    registry, memory = context.registry, context.memory
    if play := context.play:
        setup = Setup.blank(registry, memory).with_party(play.party)
        return context.doing(replace(setup, declined=frozenset([play.game])))
    afresh = replace(context.request, game=None, start="new")
    return context.doing(Setup.opening(afresh, registry, memory))


def _adjust(setting: str, step: int, allowed: range, context: Context, intent: Intent) -> Context:
    if (value := getattr(context.memory.preferences, setting) + step) not in allowed:
        return context.say("at_the_limit").ask()
    return _prefer(setting, value, context, intent)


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
    Command.UNDO: _undo,
    Command.SKIP: _skip,
    Command.BRING_BACK: _bring_back,
    Command.LAST_ROUND: _last_round,
    Command.MORE_ROUNDS: _more_rounds,
    Command.START_OVER: _start_over,
    Command.LOUDER: partial(_adjust, "volume", +1, VOLUMES),
    Command.QUIETER: partial(_adjust, "volume", -1, VOLUMES),
    Command.FASTER: partial(_adjust, "speed", +1, SPEEDS),
    Command.SLOWER: partial(_adjust, "speed", -1, SPEEDS),
    Command.LESS_TALKING: partial(_prefer, "talk", "less"),
    Command.MORE_TALKING: partial(_prefer, "talk", "normal"),
}
