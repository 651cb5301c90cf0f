"""The story of today, told from the records of the games, so that every word of it is true."""

from collections import Counter, defaultdict
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from voice_game.core import Event
from voice_game.dialogue.context import Context
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Line, Narrator, Spoken

# About half a minute.
MOST_DEEDS = 6
# Each is played through again, and a long trip's worth would keep everybody waiting.
_GAMES_TOLD = 4


class Deed(NamedTuple):
    game: str
    event: Event


def on_request(context: Context, _: Intent) -> Context:
    told = tell(context)
    told = context.say("no_story_yet") if told is context else told
    return told.at_the_question(news=told.draft.lines[len(context.draft.lines) :]).ask()


def tell(context: Context) -> Context:
    if not (deeds := _shared_fairly(_deeds(context))):
        return context
    context = context.say("story_begins")
    for at, (game, event) in enumerate(deeds):
        place = "first" if not at else "next" if deeds[at + 1 :] else "last"
        context = context.narrate(partial(_retold, event, place), game)
    return context.say("story_ends")


def _retold(event: Event, place: str, narrator: Narrator) -> list[Line]:
    [link] = narrator.tell(f"lines.story_{place}", {})
    return narrator.tell(f"retold.{event.key()}", vars(event) | {"then": Spoken(link.text)})


def _deeds(context: Context) -> list[Deed]:
    """What these children have done lately that is worth retelling, in order."""
    if not (play := context.latest_play):
        return []
    party = {(seat.colour, seat.name) for seat in play.party}
    records = {(r.game, r.seed): r for r in (*context.sitting.played, play.match.record)}
    deeds = []
    for record in [*records.values()][-_GAMES_TOLD:]:
        game = context.registry.games[record.game]
        ours = {seat.colour for seat in record.seats if (seat.colour, seat.name) in party}
        deeds += [
            Deed(record.game, event)
            for event in game.replay(record).history()
            if f"retold.{event.key()}" in game.catalogue.wordings and vars(event)["player"] in ours
        ]
    return deeds


def _shared_fairly(deeds: list[Deed]) -> list[Deed]:
    """Each child gets as many, and her latest of each kind comes before a second of any kind."""
    of_that_kind, ranks = Counter[tuple[str, str]](), defaultdict[str, list[tuple[int, int]]](list)
    for at, (_, event) in reversed([*enumerate(deeds)]):
        player = vars(event)["player"]
        ranks[player].append((of_that_kind[player, event.key()], -at))
        of_that_kind[player, event.key()] += 1
    in_turn = (rank for row in zip_longest(*map(sorted, ranks.values())) for rank in row if rank)
    return [deeds[at] for at in sorted(-at for _, at in islice(in_turn, MOST_DEEDS))]
