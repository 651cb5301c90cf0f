"""Every kind of question, and everything that outlasts one."""

from functools import cache

from tests.support.scenes import Family, until
from voice_game.dialogue.states import State

KNOWN = {"players": ("Maya", "Leo"), "ages": (6, 3)}


def airport(*said, **request):
    return Family(game="airport", **KNOWN | request).say(*said)


QUESTIONS = {
    name: cache(scene)
    for name, scene in {
        "game": Family,
        "count": lambda: Family(game="airport"),
        "colour": lambda: Family(game="airport").say("two", "red"),
        "saved": lambda: Family(airport("roll").memory),
        "roll": airport,
        "unnamed": lambda: Family(game="airport", players=2),
        "no ages": lambda: airport(ages=()),
        "choice": lambda: airport("roll"),
        "after a move": lambda: airport("roll", "pig"),
        "spin": lambda: Family(game="pigeon", rules="classic", **KNOWN),
        "guess": lambda: airport("roll").say("pig", sure=False),
        "confirm": lambda: airport("roll", "start over"),
        "join in": lambda: until(State.JOINING_IN, airport(join_in=True), "you pick"),
        "paused": lambda: airport("roll", "stop"),
        "again": lambda: airport("last round", "roll", "pig", "roll", "you pick"),
    }.items()
}


def children_of(context):
    """Every stored name, age and level. Keepsakes come of moves, so they are left out."""
    memory = context.memory
    facts = {(c.name, c.age, c.asked_level) for c in memory.children.values()}
    facts -= {(name, None, None) for name, _, _ in facts}
    seats = (*context.activity.seats, *(s for r in memory.saves.values() for s in r.seats))
    return facts, {*memory.preferences.names, *(seat.name for seat in seats)} - {None}


def rest_of(context):
    """The settings, and what lasts for the sitting. A move is not among them."""
    arrangement, play = context.arrangement, context.play
    steps = (
        [s for s in play.match.record.steps if s.source in ("last_round", "join")] if play else []
    )
    return (
        *(context.preferences.volume, context.preferences.speed, context.preferences.talk),
        *(arrangement.deadline, arrangement.bedtime, arrangement.gentle, context.asleep, steps),
    )
