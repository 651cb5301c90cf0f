"""What the page shows a parent before Play: who plays, what is saved, and the postcards."""

from collections import Counter
from typing import Any

from voice_game.core import Record
from voice_game.dialogue.child import Postcard
from voice_game.dialogue.games import Registry
from voice_game.dialogue.memory import Memory
from voice_game.narration.narrator import Narrator
from voice_game.narration.voicing import written


def overview(memory: Memory, registry: Registry) -> dict[str, Any]:
    chosen = memory.preferences
    ages = [str(age) for name in chosen.names if (age := memory.child(name).age)]
    return {
        "names": ", ".join(chosen.names),
        "ages": ", ".join(ages) if len(ages) == len(chosen.names) else "",
        "saved": [_saved(record, registry) for record in memory.saves.values() if record.begun],
        "postcards": [
            {"to": _shown(child.name), **_postcard(card, registry)}
            for child in memory.children.values()
            for card in reversed(child.met)
            if card.arrived and card.game in registry.games
        ],
    }


def _saved(record: Record, registry: Registry) -> dict[str, str]:
    people = (_shown(seat.name or seat.colour) for seat in record.seats if seat.runner != "host")
    return {"game": registry.catalogue.term(record.game).name, "players": ", ".join(people)}


def _postcard(card: Postcard, registry: Registry) -> dict[str, str]:
    catalogue = registry.games[card.game].catalogue
    lines = Narrator(catalogue, Counter(), {}).postcard("red", card.term, card.chapter)
    words = " ".join(line.text for line in lines if line.speaker == "character")
    return {"from": catalogue.term(card.term).name, "words": words}


def _shown(name: str) -> str:
    return written(name)[:1].upper() + written(name)[1:]
