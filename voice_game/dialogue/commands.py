"""Any-time commands that tell or change something, after which the question is put again."""

from dataclasses import replace

from voice_game.core import COLOURS
from voice_game.dialogue.memory import SPEEDS, VOLUMES
from voice_game.dialogue.session import Session
from voice_game.dialogue.table import Table

_ADJUSTMENTS = {
    "louder": ("volume", +1, VOLUMES),
    "quieter": ("volume", -1, VOLUMES),
    "faster": ("speed", +1, SPEEDS),
    "slower": ("speed", -1, SPEEDS),
}
_TALK = ("less_talking", "more_talking")
COMFORTS = (*_ADJUSTMENTS, *_TALK)


def adjust(session: Session, command: str) -> None:
    preferences = session.memory.preferences
    if command in _TALK:
        preferences = replace(preferences, talk="less" if command == "less_talking" else "normal")
    else:
        setting, step, allowed = _ADJUSTMENTS[command]
        value = getattr(preferences, setting) + step
        if value not in allowed:
            session.say("at_the_limit")
            return
        preferences = replace(preferences, **{setting: value})
    session.memory.preferences = preferences
    session.say(command)


def tell(session: Session, table: Table, topic: str, terms: tuple[str, ...]) -> None:
    if topic == "whose_turn":
        session.say("turn_of", player=table.player)
    else:
        session.lines += table.report(topic, _named(table, terms) or table.player)


def call_last_round(session: Session, table: Table) -> None:
    match = table.match.call_last_round()
    if match.state == table.match.state:
        session.say("already_last_round")
    else:
        table.match = match
        session.say("last_round")


def call_off_last_round(session: Session, table: Table) -> None:
    steps = table.match.record.steps
    session.say(
        "undone" if steps and steps[-1].source == "last_round" and table.undo() else "resuming"
    )


def skip(session: Session, table: Table, terms: tuple[str, ...]) -> bool:
    """False when nobody would be left: the host never plays on to a sleeping car."""
    colour = _named(table, terms) or table.player
    if table.children == {colour}:
        return False
    if colour in table.children:
        table.seat(colour, present=False)
    session.say("standing_in", player=colour)
    return True


def bring_back(session: Session, table: Table, terms: tuple[str, ...]) -> None:
    named = _named(table, terms)
    away = [s.colour for s in table.seats if s.runner == "stand_in" and named in (None, s.colour)]
    for colour in away:
        table.seat(colour, present=True)
        session.say("welcome_back", player=colour)
    if not away:
        session.say("everyone_here")


def _named(table: Table, terms: tuple[str, ...]) -> str | None:
    seated = {seat.colour for seat in table.seats}
    return next((term for term in terms if term in COLOURS and term in seated), None)
