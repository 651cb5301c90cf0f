"""The story of today, told from the records of the games, so that every word of it is true."""

from itertools import zip_longest

from voice_game.core import Event
from voice_game.dialogue.context import Context
from voice_game.language.intent import Intent

# About half a minute.
MOST_DEEDS = 6


def on_request(context: Context, _: Intent) -> Context:
    told = tell(context) if _deeds(context) else context.say("no_story_yet")
    return told.at_the_question(news=told.draft.lines[len(context.draft.lines) :]).ask()


def tell(context: Context) -> Context:
    if not (deeds := _deeds(context)):
        return context
    context = context.say("story_begins")
    for game, event in deeds:
        context = context.narrate(lambda n: n.tell(f"retold.{event.key()}", vars(event)), game)  # noqa: B023 (it is called at once)
    return context.say("story_ends")


def _deeds(context: Context) -> list[tuple[str, Event]]:
    """In the order that they happened, with as many for one child as for another."""
    if not (play := context.latest_play):
        return []
    party = {(seat.colour, seat.name) for seat in play.party}
    records = {(r.game, r.seed): r for r in (*context.sitting.played, play.match.record)}
    deeds = [
        (record.game, event)
        for record in records.values()
        for game in [context.registry.games[record.game]]
        for event in game.replay(record).history()
        for seat in record.seats
        if f"retold.{event.key()}" in game.catalogue.wordings
        if seat.colour == vars(event)["player"] and (seat.colour, seat.name) in party
    ]
    chosen: list[list[int]] = []
    for colour in play.people:
        hers = [at for at in reversed(range(len(deeds))) if vars(deeds[at][1])["player"] == colour]
        kinds = [deeds[at][1].key() for at in hers]
        # Her latest deed of each kind comes before a second of any kind.
        chosen.append(
            [
                at
                for _, at in sorted(enumerate(hers), key=lambda e: kinds[: e[0]].count(kinds[e[0]]))
            ]
        )
    fairly = [at for rank in zip_longest(*chosen) for at in rank if at is not None]
    return [deeds[at] for at in sorted(fairly[:MOST_DEEDS])]
