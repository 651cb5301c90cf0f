"""A whole trip: one game after another until the time is up, with something between, and rests."""

from dataclasses import replace

from voice_game.dialogue import story, timing
from voice_game.dialogue.context import Context, Troubles
from voice_game.dialogue.games import CLASSIC, Game
from voice_game.dialogue.inputs import Answered, Input
from voice_game.dialogue.request import TRIP_MINUTES
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent

USUAL_MINUTES, REST_S = 60, 180.0
# After this much play a rest comes between games, and after that much it breaks into one.
RESTS_AFTER_S, MUST_REST_AFTER_S = 17 * 60.0, 26 * 60.0
# A rest leaves time for a game.
_LEFT_AFTER_A_REST_S = 200.0


def on_request(context: Context, intent: Intent) -> Context:
    minutes = USUAL_MINUTES if intent.level is None else intent.level
    timed = timing.set_timer(context, replace(intent, level=minutes))
    left = timing.minutes_left(timed)
    if (
        timed.arrangement.deadline == context.arrangement.deadline
        or not left
        or left < TRIP_MINUTES[0]
    ):
        return timed
    timed = timed.drafting(lines=context.draft.lines).arranging(trip=True)
    if not context.on_a_trip:
        timed = timed.in_the_sitting(rested=context.sitting.clock.now)
    return with_a_choice(timed.say("trip", minutes=left))


def pick_up(context: Context) -> Context:
    """A trip that was cut off goes on with its game, unless today has a time of its own."""
    if context.arrangement.deadline is not None or not context.memory.trip_s:
        return context
    deadline = context.sitting.clock.now + context.memory.trip_s
    context = context.arranging(trip=True, deadline=deadline)
    return context.say("time_left", minutes=timing.minutes_left(context))


def remember(context: Context, over: bool) -> Context:
    """Stores what is left of the trip. Until a game is chosen, an earlier trip's time is kept."""
    if not (context.on_a_trip or context.play or over):
        return context
    left = 0 if over or not context.on_a_trip else timing.seconds_left(context)
    return context.remembering(trip_s=max(0, round(left or 0)))


def way_to_play(context: Context, name: str, game: Game) -> str:
    """The short ways, in turn."""
    ways = [way for way in game.variants if way != CLASSIC] or [CLASSIC]
    ways.sort(key=lambda way: way != game.suggested)
    return ways[sum(record.game == name for record in context.sitting.played) % len(ways)]


def with_a_choice(context: Context) -> Context:
    """The games that have been played least are the ones offered."""
    if not isinstance(setup := context.activity, Setup):
        return context
    played = [record.game for record in context.sitting.played]
    games = sorted(context.registry.games, key=lambda g: (g == setup.just_played, played.count(g)))
    return context.doing(replace(setup, on_offer=tuple(games), suggesting=False))


def between_games(context: Context) -> Context:
    context = with_a_choice(context)
    if timing.sitting_is_over(context) or rest_is_due(context):
        return context
    match len(context.sitting.played) % 3:
        case 0:
            return story.tell(context)
        case 1:
            return context.say("interlude").say("joke")
    return context.say("interlude").riddle()


def rest_is_due(context: Context, _: Input | None = None) -> bool:
    left, since = timing.seconds_left(context), context.sitting.clock.now - context.sitting.rested
    if not (context.on_a_trip and left and left > REST_S + _LEFT_AFTER_A_REST_S):
        return False
    if context.play:
        return since >= MUST_REST_AFTER_S and context.prompt.kind == "roll"
    return since >= RESTS_AFTER_S


def rest(context: Context, _: Input) -> Context:
    until = context.sitting.clock.now + REST_S
    context = context.in_the_sitting(rested=until).tell(say("rest"))
    return context.at_the_question(troubles=Troubles(resting=True), offer=None, news=())


def rest_on(context: Context, _: Input) -> Context:
    """Where there is no clock, each silence stands for a minute."""
    clock = context.sitting.clock
    return context.in_the_sitting(
        clock=replace(clock, now=clock.now + 60 * (clock.time_of_day is None))
    )


def rest_is_over(context: Context, given: Input) -> bool:
    return (
        context.troubles.resting
        and rest_on(context, given).sitting.clock.now >= context.sitting.rested
    )


def end_the_rest(context: Context, given: Input) -> Context:
    context = context if isinstance(given, Answered) else rest_on(context, given)
    context = context.in_the_sitting(rested=context.sitting.clock.now)
    return context.at_the_question(troubles=Troubles()).say("rest_is_over").ask()
