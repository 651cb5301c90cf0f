"""Judges a typed wording by what the whole dialogue does with it.

A set of wordings is a file of tab-separated rows: scene, kind, wording, and the effects that it
should have, joined by `+`. All are model-written and model-labelled.
"""

from functools import cache
from pathlib import Path

from tests.support.scenes import Family, played
from voice_game.dialogue.conversation import step
from voice_game.dialogue.memory import named_party
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State

FOLDER = Path(__file__).with_name("wordings_of_1_1_0")
_PLAYERS = ("Kitty", "Theo")
_TWO_ABOARD = ("load_2 load_2", "cat", "pig", "load_1 load_1", "duck")
_LOGGED = ("undo", "repeat", "help", "status", "needs_grown_up", "upset")


def _at(game, *steps):
    return Family.at(played(game, *steps).with_seats(named_party(_PLAYERS)))


def _airport():
    return Family(game="airport", players=_PLAYERS)


_SCENES = {
    "roll": _airport,
    "passenger": lambda: _airport().say("roll"),
    "after_move": lambda: _airport().say("roll", "pig"),
    "theo_away": lambda: _airport().say("skip theo"),
    "paused": lambda: _airport().say("roll", "stop"),
    "confirm": lambda: _airport().say("roll", "start over"),
    "action": lambda: _at("airport", *_TWO_ABOARD, "load_1 fly_1").say("stop", "keep going"),
    "destination": lambda: _at("airport", *_TWO_ABOARD, "fly_1 fly_1").say("stop", "keep going"),
    "way": lambda: Family(game="pigeon", players=_PLAYERS).say("spin"),
    "count": lambda: Family(game="airport"),
    "colour": lambda: Family(game="airport").say("two"),
}


def rows(name):
    return [line.split("\t") for line in (FOLDER / f"{name}.tsv").read_text().splitlines()]


@cache
def _scene(name):
    return _SCENES[name]()


def effects(scene, said):
    family = _scene(scene)
    before = family.context
    heard = typed(family.ask, said)
    after, turn = step(before, heard)
    found = {turn.command, *(later.command for later in heard.intent.then)} & set(_LOGGED)
    if before.state is State.CONFIRMING and after.state in (State.CONFIRMING, State.ASKING):
        kept = after.play and after.play.match == before.play.match
        found |= {"still_confirming" if after.state is State.CONFIRMING else "called_off"}
        found = found if kept else {f"chose:{turn.chose}"}
    elif before.state is State.PAUSED and after.state is State.ASKING:
        found.add("resumed")
    elif "undo" in found and turn.events:
        chosen = [s.value for s in after.play.match.record.steps if s.source == "child"]
        found.add(f"chose:{chosen[-1]}")
    elif turn.chose or turn.events:
        found.add(f"chose:{turn.chose}")
    if after.state is not before.state and "needs_grown_up" not in found:
        names = {State.PAUSED: "paused", State.CONFIRMING: "asks_first", State.ENDED: "ended"}
        found |= {(names | {State.GUESSING: "checked"}).get(after.state)} - {None}
    for setting in ("volume", "speed", "talk"):
        if (now := getattr(after.preferences, setting)) != getattr(before.preferences, setting):
            found.add(f"{setting}:{now}")
    if before.play and after.play and "undo" not in found:
        for old, new in zip(before.play.seats, after.play.seats, strict=False):
            found |= (
                {f"{'back' if new.runner == 'child' else 'away'}:{new.colour}"}
                if old.runner != new.runner
                else set()
            )
        if (before.play.party != after.play.party) or (
            turn.command == "last_round" and "asks_first" not in found
        ):
            found.add(turn.command)
    if any(effect.startswith("away") for effect in found):
        found.discard("chose:None")  # The host has played for them.
    if after.troubles.misses > before.troubles.misses and before.state is State.ASKING:
        found.add("miss")
    return found or {"nothing"}


def is_right(got, expected):
    """Pointing to the grown-up pauses too, and help leaves a confirmation open."""
    implied = {"needs_grown_up": "paused", "help": "still_confirming", "repeat": "still_confirming"}

    def whole(found):
        return found - {implied.get(effect) for effect in found}

    return whole(got) == whole(set(expected.split("+"))) or (
        expected == "paused" and got == {"needs_grown_up"}
    )


def moves(got):
    return any(
        effect.startswith(("chose", "away", "undo", "ended", "last_round")) for effect in got
    )
