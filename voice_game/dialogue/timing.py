"""An ending that the parent sets: a time to finish by, or bedtime."""

from dataclasses import replace

from voice_game.dialogue.context import Context
from voice_game.dialogue.request import MINUTES
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.language.amounts import HALF_A_DAY, LESS, MORE, UNTIL
from voice_game.language.intent import Intent

# Until this family's own pace is known, a turn is taken to last this long.
USUAL_TURN_S, USUAL_TURNS = 20.0, 4
# A longer gap was a pause, and says nothing of their pace.
LONGEST_TURN_S = 60.0
# For the count and the cheers.
CLOSING_S = 42.0
# One more round is begun only if this share of it would fit.
ROUND_THAT_FITS = 0.85
# With less time than this, no new game is offered.
SHORTEST_GAME_S = 140.0


def set_timer(context: Context, intent: Intent) -> Context:
    left, minutes = seconds_left(context), intent.level
    if intent.topic == UNTIL:
        minutes = _minutes_until(minutes or 0, context.sitting.clock.time_of_day)
    if minutes is None:
        return context.say("how_many_minutes").drafting(asking=None)
    if intent.topic == LESS and left is None:
        return time_left(context, intent)
    seconds = 60.0 * minutes
    if intent.topic in (MORE, LESS):
        seconds = max(0, left or 0) + (seconds if intent.topic == MORE else -seconds)
        seconds = max(seconds, 60 * MINUTES[0])
    if round(seconds / 60) not in MINUTES:
        return context.say("no_such_timer", least=MINUTES[0], most=MINUTES[-1]).ask()
    context = _ending_at(context.sitting.clock.now + seconds, context)
    changed = intent.topic in (MORE, LESS) and left is not None
    return context.say("time_left" if changed else "set_timer", minutes=minutes_left(context)).ask()


def cancel_timer(context: Context, intent: Intent) -> Context:
    if context.arrangement.deadline is None:
        return time_left(context, intent)
    return _ending_at(None, context).arranging(trip=False).say("cancel_timer").ask()


def time_left(context: Context, _: Intent) -> Context:
    minutes = minutes_left(context)
    key = "no_timer" if minutes is None else "time_left" if minutes else "no_time_left"
    return context.drafting(timed=True).inform(say(key, minutes=minutes))


def nearly_there(context: Context, _: Intent) -> Context:
    """Only a trip's end says anything of the road."""
    minutes = minutes_left(context)
    key = (
        "cannot_see_the_road"
        if not context.on_a_trip
        else "still_to_go"
        if minutes
        else "nearly_there"
    )
    return context.say(key, minutes=minutes).ask(briefly=bool(context.play))


def minutes_left(context: Context) -> int | None:
    left = seconds_left(context)
    return None if left is None else max(0, round(left / 60))


def bedtime(begins: bool, context: Context, intent: Intent) -> Context:
    return context.arranging(bedtime=begins).say(str(intent.command)).ask()


def seconds_left(context: Context) -> float | None:
    deadline = context.arrangement.deadline
    return None if deadline is None else deadline - context.sitting.clock.now


def _minutes_until(time: int, time_of_day: float | None) -> int | None:
    """Nobody says whether six is in the morning, so it is the next six, if that is soon."""
    minutes = None if time_of_day is None else round(time - time_of_day / 60) % HALF_A_DAY
    return minutes if minutes in MINUTES else None


def _ending_at(deadline: float | None, context: Context) -> Context:
    if (play := context.play) and context.arrangement.warned:
        match = play.match.without_timer()
        memory = context.memory.keeping(match.record)
        context = replace(context, memory=memory).doing(replace(play, match=match))
    return context.arranging(deadline=deadline, warned=False).drafting(timed=True)


def at_a_turn(context: Context) -> Context:
    """Notes the family's pace, and calls the end when another round would not fit."""
    play, clock = context.play, context.sitting.clock
    assert play
    if clock.turn_began is not None and (took := clock.now - clock.turn_began) <= LONGEST_TURN_S:
        clock = replace(clock, turns=clock.turns + 1, turns_s=clock.turns_s + took)
    context = context.in_the_sitting(clock=replace(clock, turn_began=clock.now))
    if (left := seconds_left(context)) is None:
        return context
    pace = (clock.turns_s + USUAL_TURN_S * USUAL_TURNS) / (clock.turns + USUAL_TURNS)
    order = [seat.colour for seat in play.seats if seat.colour in play.children]
    to_come = len(order) - order.index(play.player)
    if left >= (to_come + ROUND_THAT_FITS * len(order)) * pace + CLOSING_S:
        return context
    match = play.match.finish_round()
    if match.state == play.match.state:
        return context
    warning = say("nearly_time" if to_come == len(order) else "nearly_time_this_round")
    memory = context.memory.keeping(match.record)
    context = replace(context, memory=memory).arranging(warned=True)
    return context.doing(replace(play, match=match), warning)


def sitting_is_over(context: Context) -> bool:
    """A game has just ended, and the host should not offer another."""
    arrangement, left = context.arrangement, seconds_left(context)
    setup = arrangement.activity
    if not (isinstance(setup, Setup) and setup.just_played and context.owes_a_result):
        return False
    called = arrangement.warned and not context.on_a_trip
    return arrangement.bedtime or called or (left is not None and left < SHORTEST_GAME_S)
