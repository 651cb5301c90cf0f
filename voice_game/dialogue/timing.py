"""An ending that the parent sets: a time to finish by, or bedtime."""

from dataclasses import replace

from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import MINUTES
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.language.details import MORE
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
SHORTEST_GAME_S = 150.0


def set_timer(context: Context, intent: Intent) -> Context:
    if intent.level not in MINUTES:
        return context.say("no_such_timer", least=MINUTES[0], most=MINUTES[-1]).ask()
    assert intent.level
    play, clock = context.play, context.clock
    if play and clock.warned:
        match = play.match.play_longer(by_timer=True)
        memory = context.memory.keeping(match.record)
        context = replace(context, memory=memory).doing(replace(play, match=match))
    start = max(clock.now, clock.deadline or 0) if intent.topic == MORE else clock.now
    clock = replace(clock, deadline=start + 60 * intent.level, warned=False)
    return replace(context, clock=clock).say("set_timer", minutes=intent.level).ask()


def bedtime(context: Context, _: Intent) -> Context:
    return replace(context, bedtime=True).say("bedtime").ask()


def at_a_turn(context: Context) -> Context:
    """Notes the family's pace, and calls the end when another round would not fit."""
    play, clock = context.play, context.clock
    assert play
    if clock.turn_began is not None and (took := clock.now - clock.turn_began) <= LONGEST_TURN_S:
        clock = replace(clock, turns=clock.turns + 1, turns_s=clock.turns_s + took)
    context = replace(context, clock=replace(clock, turn_began=clock.now))
    if clock.deadline is None:
        return context
    pace = (clock.turns_s + USUAL_TURN_S * USUAL_TURNS) / (clock.turns + USUAL_TURNS)
    order = [seat.colour for seat in play.seats if seat.colour in play.children]
    to_come = len(order) - order.index(play.player)
    if clock.deadline - clock.now >= (to_come + ROUND_THAT_FITS * len(order)) * pace + CLOSING_S:
        return context
    match = play.match.finish_round()
    if match.state == play.match.state:
        return context
    warning = say("nearly_time" if to_come == len(order) else "nearly_time_this_round")
    memory = context.memory.keeping(match.record)
    context = replace(context, clock=replace(context.clock, warned=True), memory=memory)
    return context.doing(replace(play, match=match), warning)


def sitting_is_over(context: Context) -> bool:
    """A game has just ended, and the host should not offer another."""
    clock, setup = context.clock, context.activity
    if not (isinstance(setup, Setup) and context.draft.end):
        return False
    out_of_time = clock.deadline is not None and clock.deadline - clock.now < SHORTEST_GAME_S
    return context.bedtime or clock.warned or out_of_time
