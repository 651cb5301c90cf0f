"""Actions that take an answer, and carry the family on to the next question."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.core import COLOURS, End, Option, Record, Seat
from voice_game.dialogue import asking
from voice_game.dialogue.context import Context, Troubles
from voice_game.dialogue.inputs import Answered, Input
from voice_game.dialogue.memory import CHASE, CLASSIC, QUICK, TEAM, known_as
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import Script, say
from voice_game.dialogue.setup import Setup

# With no more time than this, a family that names no way to play gets a quick game.
QUICK_WITHIN_S = 6 * 60


def take_answer(context: Context, answer: Answered) -> Context:
    if answer.names and isinstance(context.activity, Setup):
        context = context.doing(replace(context.activity, names=answer.names))
    return take(context, answer.option, answer.ahead)


def take(context: Context, option: Option, ahead: Sequence[str] = ()) -> Context:
    """An answer, and any that came with it for this same player's next questions."""
    asker = _asker(context)
    activity, script = context.activity.take(option)
    context = replace(context, undo_to=None, just_named="").doing(activity, script)
    context = context.troubled(half_heard=None)
    if isinstance(activity, Setup) and activity.picking_the_first_colour:
        context = context.tell(say("who_starts"), activity.game)
    context = carry_on(context)
    for index, term in enumerate(ahead):
        if _asker(context) != asker or context.question.kind == "roll":
            break
        if found := asking.vocabulary(context, context.question).only(term):
            return take(context, found, ahead[index + (term not in found.ahead) :])
    return context


def carry_on(context: Context) -> Context:
    """Sit down, play the host's own turns and finish, until there is something to ask."""
    if isinstance(context.activity, Setup) and context.activity.ready:
        context = _sit_down(context, context.activity)
    if not context.play:
        return context
    play, script = context.play.play_on(context.request.opponent == "gentle")
    memory = context.memory.keeping(play.match.record, play.displaced)
    context = replace(context, memory=memory).doing(play, script)
    return _finish(context, play, play.end) if play.end else context


def fresh_question(context: Context) -> Context:
    news = tuple(line for line in context.draft.lines if line.text and line.role == "news")
    # A doubtful request is remembered until a move, since a riddle also ends in a fresh question.
    doubt = context.troubles.half_heard
    troubles = Troubles(half_heard=doubt if doubt and doubt.command else None)
    return replace(context, news=news, cut_off=False, troubles=troubles, offer=None)


def starts_a_turn(context: Context) -> bool:
    return context.question.kind == "roll" and context.question.wording == "ask"


def put_away(context: Context, _: Input) -> Context:
    """A finished game stays saved until the family has heard who won."""
    memory = context.memory
    if context.verdict_spoken and context.concluded:
        memory = memory.without(context.concluded)
    return replace(context, memory=memory, verdict_spoken=False)


def recap(context: Context) -> Context:
    """Where things stand, or the news or result that may have gone unheard."""
    setup, play = context.activity, context.latest_play
    if not play or (isinstance(setup, Setup) and not setup.just_played):
        return context
    if context.cut_off and context.news and not play.end:
        return replace(context, cut_off=False).narrate(lambda _: context.news)
    lines = context.tell(play.recap(), play.game).draft.lines[len(context.draft.lines) :]
    context = context.narrate(lambda _: (x for x in lines if x.text and x.role == "news"))
    return _announce(context, play, play.end) if play.end else context


def resume(context: Context, saved: Record, setup: Setup) -> Context:
    """Goes on with a saved or a shelved game."""
    displaced = context.memory.saves.get(saved.game)
    memory = context.memory.keeping(saved, displaced)
    # A child who was asleep when the game was put away may be awake by now.
    play = Play(context.registry.games[saved.game].replay(saved), False, setup)
    play = play if context.request.reloaded else play.everyone_awake()
    context = _with_ages(replace(context, memory=memory), play.party)
    context = context.doing(play, say("resuming_game", game=saved.game))
    return context if play.end else recap(context)


def _announce(context: Context, play: Play, end: End) -> Context:
    told = context.tell(play.result(end), play.game)
    verdict = next(line for line in told.draft.lines[len(context.draft.lines) :] if line.text)
    return replace(told, concluded=play.match.record, verdict=verdict, verdict_spoken=False)


def _asker(context: Context) -> tuple[int, str]:
    return context.games_begun, context.question.question.player


def _finish(context: Context, play: Play, end: End) -> Context:
    context = _announce(context, play, end)
    others = [s.colour for s in play.party if s.colour in play.children - {*end.winners}]
    praise: Script = [e for child in others if end.won is None for e in play.match.praise(child)]
    context = context.tell(praise or say("well_played")).drafting(end=end)
    return context.doing(
        Setup.after(play, context.registry, context.memory, context.request.scripted)
    )


def _sit_down(context: Context, setup: Setup) -> Context:
    assert setup.game
    game, saved = context.registry.games[setup.game], context.memory.saves.get(setup.game)
    if setup.resuming and saved:
        return resume(context, saved, setup)
    seed = context.request.seed + context.games_begun
    clock = context.clock
    hurried = clock.deadline is not None and clock.deadline - clock.now <= QUICK_WITHIN_S
    rules = setup.rules or (QUICK if hurried else CLASSIC)
    components = game.variants.get(rules, game.components)
    rival = _host_seat(setup.party) if components.get("rules") != TEAM else ()
    record = Record(setup.game, components, seed, setup.party + rival)
    memory = context.memory.with_party(setup.party)
    context = replace(context, memory=memory, games_begun=context.games_begun + 1)
    context = _with_ages(replace(context, clock=replace(clock, warned=False)), setup.party)
    play = Play(game.replay(record), False, setup, saved)
    context = context.doing(play, play.about("opening") + _introductions(setup, record.seats))
    if CHASE in game.variants and not setup.rules:
        context = context.say("chase_tip")
    return context.say("gentle_tip") if rival and context.request.opponent == "gentle" else context


def _with_ages(context: Context, party: tuple[Seat, ...]) -> Context:
    ages = dict(zip(map(known_as, party), context.request.ages, strict=False))
    request = replace(context.request, ages=())
    return replace(context, memory=context.memory.aged(ages), request=request)


def _introductions(setup: Setup, seats: tuple[Seat, ...]) -> Script:
    children = tuple(seat.colour for seat in setup.party)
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
