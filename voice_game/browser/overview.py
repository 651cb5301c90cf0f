"""What the page shows a parent before Play: who plays, what is saved, and the postcards."""

from collections import Counter
from typing import Any

from voice_game.core import Record, Seat
from voice_game.dialogue.child import Postcard, known_as
from voice_game.dialogue.children import called
from voice_game.dialogue.games import Registry
from voice_game.dialogue.memory import Memory, named_party
from voice_game.narration.narrator import Narrator
from voice_game.narration.voicing import Calls


def overview(memory: Memory, registry: Registry, calls: Calls) -> dict[str, Any]:
    seats = named_party(memory.preferences.names)
    return {
        "children": [_child(seat, memory, registry, calls) for seat in seats],
        "saved": [_saved(record, registry) for record in memory.saves.values()],
        "postcards": [
            {"to": called(child.name), **_postcard(card, registry)}
            for child in memory.children.values()
            for card in reversed(child.met)
            if card.arrived and card.game in registry.games
        ],
    }


def _child(seat: Seat, memory: Memory, registry: Registry, calls: Calls) -> dict[str, Any]:
    name = known_as(seat)
    child = memory.child(name)
    return {
        "name": name,
        "age": str(child.age or ""),
        "called": calls(name, seat.colour),
        "byColour": calls(name, seat.colour) == seat.colour.title() != name.title(),
        "animals": [*child.animals],
        "words": [registry.catalogue.term(term).name for term in child.ways_of_saying],
    }


def _saved(record: Record, registry: Registry) -> dict[str, str]:
    people = (called(seat.name or seat.colour) for seat in record.seats if seat.runner != "host")
    return {"game": registry.catalogue.term(record.game).name, "players": ", ".join(people)}


def _postcard(card: Postcard, registry: Registry) -> dict[str, str]:
    catalogue = registry.games[card.game].catalogue
    lines = Narrator(catalogue, Counter(), {}).postcard("red", card.term, card.chapter)
    words = " ".join(line.text for line in lines if line.speaker == "character")
    return {"from": catalogue.term(card.term).name, "words": words}
