"""Actions that begin, pause, resume and end a conversation."""

from dataclasses import replace

from voice_game.core import COLOURS
from voice_game.dialogue import confirming, moves, story, trip, warm_up
from voice_game.dialogue.context import Context, Troubles
from voice_game.dialogue.inputs import Input, Noticed, Started
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Command


def greet(context: Context, started: Started) -> Context:
    for key in ("hello", *started.notices):
        context = context.say(key)
    if (child := context.sitting.request.warm_up) is not None:
        return warm_up.begin(context, child)
    request = context.sitting.request
    if (
        request.start == "resume"
        and context.memory.trip_s
        and (request.trip or not request.minutes)
    ):
        return moves.carry_on(_back_on_the_trip(context))
    wanted = {request.game} if request.game else {*context.registry.games}
    if request.start == "resume" and not context.memory.saves.keys() & wanted:
        # A notice may have said that there is a saved game, which cannot be opened.
        context = context.say("starting_afresh" if started.notices else "no_saved_game")
    return moves.carry_on(context)


def _back_on_the_trip(context: Context) -> Context:
    context, setup = trip.pick_up(context.arranging(deadline=None)), context.activity
    assert isinstance(setup, Setup)
    party = setup.party or setup.last_party
    return trip.with_a_choice(context.doing(setup.with_party(party) if party else setup))


def wake(context: Context, _: Input) -> Context:
    """A new sitting, with the way to play that was asked for at the start."""
    request = replace(context.sitting.request, game=None, players=None, start="ask")
    context = context.arranging(
        deadline=None, warned=False, trip=False, bedtime=request.bedtime, voice={}
    )
    context = context.in_the_sitting(changes=(), latest=None, played=(), quiet=frozenset())
    return context.doing(Setup.opening(request, context.registry, context.memory)).say("hello")


def mention(context: Context, noticed: Noticed) -> Context:
    return context.say(noticed.key)


def fall_silent(context: Context, _: Input) -> Context:
    troubles = Troubles(wary=context.troubles.wary)
    context = context.at_the_question(troubles=troubles)
    return moves.result_spoken(context, False)


def announce_a_pause(context: Context, cause: Input) -> Context:
    return fall_silent(context.say("pausing"), cause)


def step_aside(context: Context, cause: Input) -> Context:
    return fall_silent(context.say("house"), cause)


def show_the_way(context: Context, _: Input) -> Context:
    """A paused host that is spoken to says how to go on, once."""
    if context.troubles.shown_the_way:
        return context
    return context.troubled(shown_the_way=True).say("paused_help")


def explain_the_pause(context: Context, _: Input) -> Context:
    return context.drafting(command=Command.HELP).say("paused_help")


def go_on(context: Context, cause: Input) -> Context:
    context = fall_silent(context, cause).in_the_sitting(
        helped=frozenset(), answered=frozenset(COLOURS)
    )
    return moves.recap(context.say("resuming")).ask()


def back_to_the_game(context: Context, cause: Input) -> Context:
    return moves.recap(fall_silent(context, cause).say("called_off")).ask()


def give_up_confirming(context: Context, cause: Input) -> Context:
    words = confirming.question(context).offered[0].term
    return moves.recap(fall_silent(context, cause).say("unconfirmed", words=words)).ask()


def apologise(context: Context, cause: Input) -> Context:
    return go_on(context.say("sound_back"), cause)


def retell_the_result(context: Context, cause: Input) -> Context:
    return moves.recap(fall_silent(context, cause))


def say_goodbye(context: Context, cause: Input) -> Context:
    context = fall_silent(context, cause)
    if not context.play:
        bedtime = context.arrangement.bedtime
        timed = context.owes_a_result and context.arrangement.deadline is not None
        if context.owes_a_result and (bedtime or context.on_a_trip):
            context = story.tell(context)
        return context.say("goodnight" if bedtime else "time_is_up" if timed else "goodbye")
    if context.play.match.record not in context.memory.saves.values():
        return context.say("goodbye")  # With no move made, an older game has kept its place.
    return context.say("goodbye_unsaved" if context.sitting.saving.unsaved else "goodbye_saved")


def say_goodnight(context: Context, cause: Input) -> Context:
    return say_goodbye(context, cause).say("sleeping")
