"""What the host knows of each child: an age, a need for help, and keepsakes. And forgetting it."""

from dataclasses import replace

from voice_game.core import Meeting, Seat
from voice_game.dialogue import seats
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import AGES, Postcard, known_as
from voice_game.dialogue.play import Play
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent
from voice_game.language.text import words
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written

# A postcard waits for a speech that is no longer than this.
WORDS_BEFORE_A_POSTCARD = 18
MOST_TO_LIST = 5


def set_age(context: Context, intent: Intent) -> Context:
    if intent.level not in AGES:
        return context.say("no_such_age", least=AGES[0], most=AGES[-1]).ask()
    assert intent.level
    child = meant(context, intent) or intent.name.title()
    context = replace(context, memory=context.memory.aged({child: intent.level}))
    return context.say("set_age", child=_called(child), age=intent.level).ask()


def make_easier(context: Context, intent: Intent) -> Context:
    """For whoever is named, or else for the child whose turn it is."""
    if not (child := meant(context, intent) or _whose_turn(context, intent)):
        return context.say("easier_for_whom").ask()
    context = replace(context, memory=context.memory.knowing(child, helped=True))
    return context.say("make_easier", child=_called(child)).ask()


def keepsakes(context: Context, intent: Intent) -> Context:
    if not (child := meant(context, intent) or _whose_turn(context, intent)):
        return context.say("keepsakes_of_whom").ask()
    met = context.memory.child(child).met[::-1]
    terms, more = tuple(card.term for card in met[:MOST_TO_LIST]), len(met) - MOST_TO_LIST
    key = "met_nobody" if not met else "met_many" if more > 0 else "met"
    return context.say(key, child=_called(child), terms=terms, more=more).ask()


def forget(context: Context, intent: Intent) -> Context:
    for child in all_meant(context, intent):
        context = _without(child, context)
    return context.say("forgotten").ask()


def _without(child: str, context: Context) -> Context:
    memory, activity, request = context.memory.forgetting(child), context.activity, context.request
    if isinstance(activity, Setup):
        activity = replace(activity, last_party=memory.party, names=(), finished=None, before=None)
    else:
        activity = replace(activity, came_from=None, displaced=None)
    if isinstance(request.players, tuple) and child in request.players:
        request = replace(request, players=None)
    unnamed = (replace(s, name=None) if known_as(s) == child else s for s in activity.seats)
    concluded = context.concluded and context.concluded.without_name(child)
    context = replace(context, memory=memory, request=request, concluded=concluded)
    context = replace(context, undo_to=None, news=(), post={}, postponed=())
    return context.doing(activity.with_seats(tuple(unnamed)))


def all_meant(context: Context, intent: Intent) -> tuple[str, ...]:
    """The children who are named, whether seated or only remembered."""
    seats = context.activity.seats
    seated = [known_as(seat) for seat in seats if seat.colour in intent.terms] or intent.terms
    known = [*context.memory.everyone, *(seat.name for seat in seats if seat.name)]
    named = (c for c in known if f" {' '.join(words(written(c)))} " in f" {intent.name} ")
    return tuple(dict.fromkeys([*seated, *named]))


def meant(context: Context, intent: Intent) -> str:
    return next(iter(all_meant(context, intent)), "")


def note_meetings(context: Context) -> Context:
    play, memory = context.latest_play, context.memory
    for event in context.draft.events:
        if play and isinstance(event, Meeting) and event.player in play.people:
            chapter = context.narrator(memory.told, play.game).chapter(event.passenger)
            card = Postcard(play.game, event.passenger, chapter)
            memory = memory.having_met(known_as(play.seat(event.player)), card)
    return replace(context, memory=memory)


def post_for(context: Context, party: tuple[Seat, ...]) -> dict[str, Postcard]:
    """One postcard for each child, from somebody whom they met in an earlier game."""
    due = (
        (seat.colour, card)
        for seat in party
        for card in context.memory.child(known_as(seat)).met
        if not card.arrived and card.game in context.registry.games
    )
    return dict(due)


def deliver_post(context: Context, play: Play) -> Context:
    card, said = context.post.get(play.player), context.draft.lines
    if not card or sum(len(line.text.split()) for line in said) > WORDS_BEFORE_A_POSTCARD:
        return context
    child = known_as(play.seat(play.player))
    met = (replace(x, arrived=True) if x == card else x for x in context.memory.child(child).met)
    post = {colour: other for colour, other in context.post.items() if colour != play.player}
    context = replace(context, memory=context.memory.knowing(child, met=tuple(met)), post=post)
    return context.narrate(lambda n: n.postcard(play.player, card.term, card.chapter), card.game)


def _whose_turn(context: Context, intent: Intent) -> str:
    play = context.play
    return known_as(play.seat(seats.meant(play, intent))) if play else ""


def _called(child: str) -> Spoken:
    return Spoken(written(child)[:1].upper() + written(child)[1:])
