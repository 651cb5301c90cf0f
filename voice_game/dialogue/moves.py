"""Actions that take an answer, and carry the family on to the next question."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.core import COLOURS, End, Option, Record, Seat
from voice_game.dialogue import asking, changes, trip
from voice_game.dialogue.child import known_as
from voice_game.dialogue.context import Context, Troubles
from voice_game.dialogue.games import CLASSIC, QUICK, TEAM
from voice_game.dialogue.inputs import Answered, Input
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import Script, say
from voice_game.dialogue.setup import Setup
from voice_game.dialogue.sitting import Result

# With no more time than this, a family that names no way to play gets a quick game.
QUICK_WITHIN_S = 6 * 60


def take_answer(context: Context, answer: Answered) -> Context:
    player = context.prompt.question.player
    answered = context.sitting.answered | {player} - {""}
    context = context.in_the_sitting(answered=answered, quiet=context.sitting.quiet - {player})
    return take(introduce(context, answer.names), answer.option, answer.ahead)


def introduce(context: Context, names: tuple[str, ...]) -> Context:
    if names and isinstance(setup := context.activity, Setup):
        return changes.begin(context, "game").doing(replace(setup, names=names))
    return context


def take(context: Context, option: Option, ahead: Sequence[str] = ()) -> Context:
    """An answer, and any that came with it for this same player's next questions."""
    asker = _asker(context)
    rolling = context.prompt.kind == "roll"
    context = changes.at_a_roll(context) if rolling else changes.begin(context, "game")
    activity, script = context.activity.take(option)
    context = context.in_the_sitting(latest=None).doing(activity, script)
    context = context.troubled(half_heard=None)
    if isinstance(activity, Setup) and activity.picking_the_first_colour and not activity.names:
        context = context.tell(say("who_starts"), activity.game)
    context = carry_on(context)
    for index, term in enumerate(ahead):
        if _asker(context) != asker or context.prompt.kind == "roll":
            break
        if found := asking.vocabulary(context, context.prompt).only(term):
            return take(context, found, ahead[index + (term not in found.ahead) :])
    return context


def carry_on(context: Context) -> Context:
    """Sit down, play the host's own turns and finish, until there is something to ask."""
    if isinstance(context.activity, Setup) and context.activity.ready:
        context = _sit_down(context, context.activity)
    if not context.play:
        return context
    play, script = context.play.play_on(context.arrangement.gentle)
    memory = context.memory.keeping(play.match.record, play.displaced)
    context = replace(context, memory=memory).doing(play, script)
    return _finish(context, play, play.end) if play.end else context


def fresh_question(context: Context) -> Context:
    news = tuple(line for line in context.draft.lines if line.text and line.role == "news")
    # A doubtful request is remembered until a move, since a riddle also ends in a fresh question.
    doubt = context.troubles.half_heard
    troubles = Troubles(half_heard=doubt if doubt and doubt.command else None)
    return context.at_the_question(news=news, cut_off=False, troubles=troubles, offer=None)


def starts_a_turn(context: Context) -> bool:
    return context.prompt.kind == "roll"


def put_away(context: Context, _: Input) -> Context:
    """A finished game stays saved until the family has heard who won."""
    result = context.sitting.result
    if not (result and result.spoken):
        return context
    return result_spoken(replace(context, memory=context.memory.without(result.record)), False)


def result_spoken(context: Context, spoken: bool) -> Context:
    result = context.sitting.result
    return context.in_the_sitting(result=result and replace(result, spoken=spoken))


def recap(context: Context) -> Context:
    """Where things stand, or the news or result that may have gone unheard."""
    setup, play = context.activity, context.latest_play
    if not play or (isinstance(setup, Setup) and not setup.just_played):
        return context
    if context.exchange.cut_off and context.exchange.news and not play.end:
        return context.at_the_question(cut_off=False).narrate(lambda _: context.exchange.news)
    lines = context.tell(play.recap(), play.game).draft.lines[len(context.draft.lines) :]
    context = context.narrate(lambda _: (x for x in lines if x.text and x.role == "news"))
    return _announce(context, play, play.end) if play.end else context


def resume(context: Context, saved: Record, way_named: str | None = None) -> Context:
    """Goes on with a saved or a shelved game."""
    displaced = context.memory.saves.get(saved.game)
    memory = context.memory.keeping(saved, displaced)
    match = context.registry.games[saved.game].replay(saved)
    named = way_named or (match.variant != CLASSIC and not context.memory.trip_s)
    play = Play(match, way_named=match.variant if named else None, resumed=True)
    if not context.sitting.request.reloaded:
        # A child who was asleep may be awake by now, and that day's timer is not today's.
        play = replace(play, match=match.without_timer()).everyone_awake()
    context = _with_ages(replace(context, memory=memory), play.party)
    context = trip.pick_up(context.doing(play, say("resuming_game", game=saved.game)))
    return context if play.end else recap(context)


def _announce(context: Context, play: Play, end: End) -> Context:
    told = context.tell(
        say("all_did_well") if context.arrangement.bedtime else play.result(end), play.game
    )
    verdict = next(line for line in told.draft.lines[len(context.draft.lines) :] if line.text)
    return told.in_the_sitting(result=Result(play.match.record, verdict))


def _asker(context: Context) -> tuple[int, str]:
    return context.arrangement.games_begun, context.prompt.question.player


def _finish(context: Context, play: Play, end: End) -> Context:
    end = End.together(True, end.scores) if context.arrangement.bedtime else end
    context = _announce(context, play, end)
    others = [s.colour for s in play.party if s.colour in play.children - {*end.winners}]
    praise: Script = [e for child in others if end.won is None for e in play.match.praise(child)]
    context = context.tell(praise or say("well_played")).drafting(end=end)
    record, people = play.match.record, play.people
    played = (*(r for r in context.sitting.played if r.seed != record.seed), record)
    context = context.in_the_sitting(played=played).remembering(first=people[1 % len(people)])
    context = context.doing(Setup.after(play, context.registry, context.memory))
    return trip.between_games(context) if context.on_a_trip else context


def _sit_down(context: Context, setup: Setup) -> Context:
    assert setup.game
    game, saved = context.registry.games[setup.game], context.memory.saves.get(setup.game)
    if setup.resuming and saved:
        resumed = resume(context, saved, setup.rules)
        # "Oops" is then about the game's own last choice, if it has one.
        return changes.drop(resumed) if resumed.play and resumed.play.undo() else resumed
    seed = context.sitting.request.seed + context.arrangement.games_begun
    deadline, begun = context.arrangement.deadline, context.arrangement.games_begun
    hurried = deadline is not None and deadline - context.sitting.clock.now <= QUICK_WITHIN_S
    usual = trip.way_to_play(context, setup.game, game) if context.on_a_trip else CLASSIC
    rules = setup.rules or (QUICK if hurried or context.arrangement.bedtime else usual)
    components = game.variants.get(rules, game.components)
    together = components.get("together") or components.get("rules") == TEAM
    rival = () if together else _host_seat(setup.party)
    record = Record(setup.game, components, seed, _in_order(context, setup) + rival)
    memory = context.memory.with_party(setup.party)
    context = replace(context, memory=memory).arranging(games_begun=begun + 1, warned=False)
    context, match = _with_ages(context, setup.party), game.replay(record)
    named = setup.rules or (match.variant != CLASSIC and not context.on_a_trip)
    play = Play(match, way_named=match.variant if named else None, displaced=saved)
    context = context.doing(play, play.about("opening") + _introductions(setup, record.seats))
    if game.suggested and not setup.rules and match.variant == CLASSIC:
        context = context.say(f"{game.suggested}_tip")
    return context.say("gentle_tip") if rival and context.arrangement.gentle else context


def _in_order(context: Context, setup: Setup) -> tuple[Seat, ...]:
    """Starting goes round among the same children, and whoever was asleep still is."""
    colours, party = [seat.colour for seat in setup.party], setup.party
    asleep = context.asleep if {*colours} - context.asleep else set()
    ages = {seat.colour: context.memory.child(known_as(seat)).age or 0 for seat in party}
    if {*party} == {*context.memory.party} and context.memory.first in colours:
        party = starting_with(context.memory.first, party)
    elif all(ages.values()) and all(seat.name for seat in party) and not setup.handed_out:
        party = starting_with(min(ages, key=ages.__getitem__), party)
    return tuple(replace(s, runner="stand_in") if s.colour in asleep else s for s in party)


def starting_with(colour: str, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    first = [seat.colour for seat in seats].index(colour)
    return seats[first:] + seats[:first]


def _with_ages(context: Context, party: tuple[Seat, ...]) -> Context:
    ages = dict(zip(map(known_as, party), context.sitting.request.ages, strict=False))
    request = replace(context.sitting.request, ages=())
    return replace(context, memory=context.memory.aged(ages)).in_the_sitting(request=request)


def _introductions(setup: Setup, seats: tuple[Seat, ...]) -> Script:
    children = tuple(seat.colour for seat in seats if seat.runner != "host")
    host = say("host_seat", player=seats[-1].colour) if len(children) < len(seats) else []
    if not setup.handed_out:
        return host
    if seats[0].name:
        return [line for colour in children for line in say("seat", player=colour)] + host
    if children[1:]:
        return say("who_starts") + say("seat_order", first=children[0], others=children[1:])
    return say("picked_colour", player=children[0]) + host


def _host_seat(party: tuple[Seat, ...]) -> tuple[Seat, ...]:
    if len(party) > 1:
        return ()
    return (Seat(next(c for c in COLOURS if c != party[0].colour), runner="host"),)
