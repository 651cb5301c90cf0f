"""The animals that each child has met, and the postcards that they send her in later games."""

from dataclasses import replace

from voice_game.core import Meeting, Seat
from voice_game.dialogue import children
from voice_game.dialogue.child import Postcard, known_as
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.language.intent import Intent

# A postcard waits for a speech that is no longer than this.
WORDS_BEFORE_A_POSTCARD = 18
MOST_TO_LIST = 5


def list_them(context: Context, intent: Intent) -> Context:
    if not (child := children.named_or_playing(context, intent)):
        return context.say("keepsakes_of_whom").ask()
    met = context.memory.child(child).met[::-1]
    if met and "read" in intent.name.split() and met[0].game in context.registry.games:
        card = next((card for card in met if card.arrived), met[0])
        return context.narrate(
            lambda n: n.postcard(children.called(child), card.term, card.chapter), card.game
        ).ask()
    animals = context.memory.child(child).animals
    terms, more = animals[:MOST_TO_LIST], len(animals) - MOST_TO_LIST
    key = "met_nobody" if not met else "met_many" if more > 0 else "met"
    return context.say(key, child=children.called(child), terms=terms, more=more).ask()


def note_meetings(context: Context) -> Context:
    play, memory = context.latest_play, context.memory
    for event in context.draft.events:
        if play and isinstance(event, Meeting) and event.player in play.people:
            chapter = context.narrator(memory.told, play.game).chapter(event.passenger)
            child = memory.child(known_as(play.seat(event.player)))
            memory = memory.knowing(child.having_met(Postcard(play.game, event.passenger, chapter)))
    return replace(context, memory=memory)


def post_for(context: Context, party: tuple[Seat, ...]) -> dict[str, Postcard]:
    """One postcard for each child, from somebody whom they met in an earlier game."""
    due = (
        (known_as(seat), card)
        for seat in party
        for card in context.memory.child(known_as(seat)).met
        if not card.arrived and card.game in context.registry.games
    )
    return dict(due)


def deliver_post(context: Context, play: Play) -> Context:
    post, said = dict(context.arrangement.post), context.draft.lines
    card = post.pop(known_as(play.seat(play.player)), None)
    if not card or sum(len(line.text.split()) for line in said) > WORDS_BEFORE_A_POSTCARD:
        return context
    child = context.memory.child(known_as(play.seat(play.player)))
    child = replace(child, met=tuple(other for other in child.met if other != card))
    child = child.having_met(replace(card, arrived=True))
    context = replace(context, memory=context.memory.knowing(child))
    return context.arranging(post=post).narrate(
        lambda n: n.postcard(play.player, card.term, card.chapter), card.game
    )
