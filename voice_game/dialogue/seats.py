"""Commands about who is playing."""

from dataclasses import replace

from voice_game.core import COLOURS, Seat
from voice_game.dialogue import moves
from voice_game.dialogue.child import key, known_as
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Command, Intent
from voice_game.language.naming import MAX_NAME_LENGTH
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written


def meant(play: Play, intent: Intent) -> str:
    """The player who was named, or else the one whose turn it is."""
    return next((seat.colour for seat in play.seats if seat.colour in intent.terms), play.player)


def skip(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    colour = meant(play, intent)
    if intent.terms and colour not in intent.terms:
        return context.say("not_playing", player=intent.terms[0])
    play = play.run_by(colour, "stand_in") if colour in play.children else play
    return moves.carry_on(context.doing(play, say("standing_in", player=colour)))


def bring_back(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    away = [seat.colour for seat in play.seats if seat.runner == "stand_in"]
    away = [colour for colour in away if colour in intent.terms or not intent.terms]
    for colour in away:
        play = play.run_by(colour, "child")
        context = context.doing(play, say("welcome_back", player=colour))
    return moves.carry_on(context) if away else context.say("everyone_here")


def go_first(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    colour, record = meant(play, intent), play.match.record
    if record.begun or colour not in play.people:
        return context.say("starting_goes_round")
    match = context.registry.games[play.game].replay(
        replace(record, seats=moves.starting_with(colour, record.seats), steps=())
    )
    return moves.carry_on(
        context.doing(replace(play, match=match), say("goes_first", player=colour))
    )


def as_returning(context: Context, intent: Intent) -> Intent:
    """Whoever "wants to play" may have a seat already."""
    play = context.play
    if intent.command is not Command.JOIN or not play:
        return intent
    seated = tuple(
        seat.colour
        for seat in play.seats
        if seat.colour in intent.terms or _same(seat.name, intent.name)
    )
    away = any(seat.runner == "stand_in" for seat in play.seats)
    if seated or (away and not intent.terms and not intent.name):
        return replace(intent, command=Command.BRING_BACK, terms=seated, name="")
    return intent


def join(context: Context, intent: Intent) -> Context:
    if len(intent.name) > MAX_NAME_LENGTH:
        return context.say("name_too_long", most=MAX_NAME_LENGTH)
    activity = context.activity
    taken = {seat.colour for seat in activity.seats}
    free = [colour for colour in (*intent.terms, *COLOURS) if colour not in taken]
    if seated := next((s for s in activity.seats if _same(s.name, intent.name)), None):
        return context.say("already_playing", player=seated.colour)
    context = _postpone(context, intent)
    if isinstance(activity, Setup) and not activity.seated:
        return context.say("count_them_in")
    if not free and (own := next((s for s in activity.seats if s.runner == "host"), None)):
        return _hand_over(context, Seat(own.colour, _as_known(context, intent.name) or None))
    if not free:
        return context.say("seats_full")
    if isinstance(activity, Play) and not activity.match.can_join:
        return context.say("too_late_to_join")
    seat = Seat(free[0], _as_known(context, intent.name) or None)
    context = _remember(context.doing(activity.joined_by(seat)))
    return moves.carry_on(
        context.say("joined_by_name" if seat.name else "joined", player=seat.colour)
    )


def name(context: Context, intent: Intent) -> Context:
    """At the question of colours, "Maya is red" picks one too."""
    if not intent.name:
        return context.say("name_unheard", player=next(iter(intent.terms), COLOURS[0]))
    if len(intent.name) > MAX_NAME_LENGTH:
        return context.say("name_too_long", most=MAX_NAME_LENGTH)
    activity, called = context.activity, _as_known(context, intent.name)
    free = [o for o in context.prompt.question.options if o.value in intent.terms]
    if isinstance(activity, Setup) and free:
        activity, _ = activity.take(free[0])
    if own := [s for s in activity.seats if s.runner == "host" and s.colour in intent.terms]:
        return _hand_over(context, Seat(own[0].colour, called))
    context = _postpone(context, intent)
    people = {seat.colour: seat for seat in activity.seats if seat.runner != "host"}
    if intent in context.arrangement.postponed and not people:
        return context.say("will_do")
    unplaced = not intent.terms and all(seat.name for seat in activity.seats[-1:])
    if isinstance(activity, Setup) and not activity.seated and unplaced:
        waiting = replace(activity, names=tuple(dict.fromkeys([*activity.names, called])))
        return context.doing(waiting, say("hello_to", child=Spoken(written(called))))
    if not people:
        return context.say("colours_first")
    speaker = activity.player if isinstance(activity, Play) else [*people][-1]
    if (colour := next(iter(intent.terms), speaker)) not in people:
        return context.say("not_playing", player=colour)
    before = people[colour]
    if _goes_with_the_seat(context, before, called):
        context = replace(context, memory=context.memory.renaming(known_as(before), called))
    # A child who sat elsewhere changes places with this one, and each keeps her own things.
    names = (
        called if s == before else before.name if _same(s.name, called) else s.name
        for s in activity.seats
    )
    seats = tuple(replace(seat, name=new) for seat, new in zip(activity.seats, names, strict=True))
    context = context.in_the_sitting(latest=replace(intent, terms=(colour,)))
    return moves.carry_on(
        _remember(context.doing(activity.with_seats(seats))).say("named", player=colour)
    )


def _as_known(context: Context, name: str) -> str:
    """As a parent wrote it, with any hint for the voice."""
    known = (*(seat.name for seat in context.activity.seats), *context.memory.everyone)
    return next((other for other in known if other and _same(other, name)), name)


def _goes_with_the_seat(context: Context, seat: Seat, name: str) -> bool:
    """Whether this is the same child under another name, and not a second child in her place."""
    if not seat.name:
        return True
    latest, changes = context.sitting.latest, context.sitting.changes
    if latest and changes and latest.terms == (seat.colour,):
        # A name that was misheard a moment ago may be that of somebody whom we know.
        return key(seat.name) not in map(key, changes[-1].before[0].everyone)
    seated = (known_as(seat) for seat in context.activity.seats)
    return key(name) not in map(key, (*context.memory.everyone, *seated))


def _postpone(context: Context, intent: Intent) -> Context:
    """If the saved game goes on, the change must be made there too."""
    setup = context.activity
    if not (isinstance(setup, Setup) and setup.saved):
        return context
    return context.arranging(postponed=(*context.arrangement.postponed, intent))


def _hand_over(context: Context, seat: Seat) -> Context:
    """The host gives up its own seat."""
    seats = (
        seat
        if s.colour == seat.colour
        else replace(s, name=None)
        if _same(s.name, seat.name or "")
        else s
        for s in context.activity.seats
    )
    context = _remember(context.doing(context.activity.with_seats(tuple(seats))))
    return moves.carry_on(context.say("seat_handed_over", player=seat.colour))


def _same(name: str | None, other: str) -> bool:
    return name is not None and key(name) == key(other)


def _remember(context: Context) -> Context:
    if not context.play:
        return context
    return replace(context, memory=context.memory.with_party(context.play.party))
