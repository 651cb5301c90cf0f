"""Conversations brought to a known question."""

from copy import copy
from dataclasses import replace
from functools import cache

from voice_game.core import COLOURS, Chance, Record, Seat, Step
from voice_game.dialogue.context import Context
from voice_game.dialogue.conversation import step
from voice_game.dialogue.inputs import SpeechFinished, Started
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.request import Request
from voice_game.dialogue.stakes import typed
from voice_game.registry import load_registry

registry = cache(load_registry)


def two_games():
    """For tests of the menu, which a new game should not disturb."""
    return replace(
        registry(), games={name: registry().games[name] for name in ("airport", "pigeon")}
    )


def played(start, *values, players=2, seed=1):
    """A match, or a new one of the named game, after these chance outcomes and choices."""
    match = start
    if isinstance(start, str):
        box = registry().games[start]
        match = box.replay(Record(start, box.components, seed, tuple(map(Seat, COLOURS[:players]))))
    for value in values:
        pending = match.pending
        match = match.take(
            Step("chance" if isinstance(pending, Chance) else "child", pending.kind, value)
        )
    return match


class Family:
    def __init__(self, memory=None, games=None, seed=1, **request):
        self.context = Context.opening(
            games or registry(), memory or Memory(), Request(seed, **request)
        )
        self.take(Started())

    @classmethod
    def at(cls, match, **request):
        return cls(Memory(saves={match.record.game: match.record}), start="resume", **request)

    def copy(self):
        return copy(self)

    def take(self, given):
        self.context, self.turn = step(self.context, given)
        return self

    def say(self, *utterances, sure=True):
        for text in utterances:
            heard = typed(self.take(SpeechFinished()).ask, text)
            self.take(replace(heard, sure=sure and heard.sure))
        return self

    def insist(self, said):
        """Says it, and agrees if the host asks whether it was meant."""
        return self.say("yes") if self.say(said).turn.offered else self

    @property
    def memory(self):
        return self.context.memory

    @property
    def state(self):
        return self.context.state

    @property
    def ask(self):
        return self.turn.ask

    @property
    def speech(self):
        return " ".join(line.text for line in self.turn.lines if line.text)

    @property
    def events(self):
        return [event.key() for event in self.turn.events]

    @property
    def record(self):
        return list(self.memory.saves.values())[-1]


_ONE_EACH = ("load_1 load_1", "cat", "load_1 load_1", "duck")
_TWO_ABOARD = ("load_2 load_2", "cat", "pig", "load_1 load_1", "duck")
_THREE_ABOARD = (*_TWO_ABOARD, "load_1 load_1", "zebra", "load_1 load_1", "horse")

SCENES = {
    "game": lambda: Family(games=two_games()),
    "saved": lambda: Family(Memory(saves={"pigeon": played("pigeon", "bus 3").record})),
    "count": lambda: Family(game="airport"),
    "colour": lambda: Family(players=2).say("airport"),
    "second colour": lambda: Family(players=2).say("airport", "green"),
    "roll": lambda: Family.at(played("airport")),
    "spin": lambda: Family.at(played("pigeon")),
    # The cat is aboard, for the beach, and the pig, for the forest.
    "action": lambda: Family.at(played("airport", *_TWO_ABOARD, "load_1 fly_1")),
    # Pig, or cat?
    "passenger": lambda: Family.at(played("airport", "load_1 load_1")),
    "two passengers": lambda: Family.at(played("airport", "load_2 load_1")),
    "second passenger": lambda: Family.at(played("airport", "load_2 load_1", "cat")),
    # The forest, or the beach?
    "destination": lambda: Family.at(played("airport", *_TWO_ABOARD, "fly_1 fly_1")),
    # The city, the forest, or the beach?
    "two destinations": lambda: Family.at(played("airport", *_THREE_ABOARD, "fly_2 fly_1")),
    "after the forest": lambda: Family.at(
        played("airport", *_TWO_ABOARD, "fly_1 fly_1", "forest", "2")
    ),
    # Blue is between the bunny, behind, and the hot dog. The Pigeon is behind too.
    "way": lambda: Family.at(played("pigeon", "pigeon 3", "forward", "bus 3")),
    "catch": lambda: Family.at(played("pigeon", "pigeon 4", "forward", "pigeon 3")),
    "ticket": lambda: Family.at(
        played("pigeon", "bus 3", "forward", "pigeon 3", "back", "bus 4", "forward")
    ),
    "switch": lambda: Family.at(
        played(
            "pigeon",
            "bus 3",
            "back",
            "pigeon 3",
            "back",
            "pigeon 3",
            "back",
            "bus 4",
            "back",
            players=3,
        )
    ),
}


def asleep():
    return Family(always_on=True).say("goodbye")


def until(state, family, said):
    for _ in range(200):
        if family.state is state:
            return family
        family.say(said)
    raise AssertionError(f"never came to {state}")
