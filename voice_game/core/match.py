"""One game being played: chance, the record, replay and undo.

The record is the save. A draw depends only on the seed and on how many draws of its kind came
before, so taking a choice back can never change a roll, a spin or a shuffle.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core.rules import Chance, Event, Pending, Question, Rules


class IllegalChoice(ValueError):
    """The step is not one that the rules allow now."""


@dataclass(frozen=True)
class Seat:
    colour: str
    name: str | None = None
    runner: Literal["child", "host", "stand_in"] = "child"
    """`stand_in` is the host playing for a child who may come back."""


@dataclass(frozen=True)
class Step:
    source: Literal["chance", "child", "host", "last_round"]
    kind: str = ""
    value: str = ""


@dataclass(frozen=True)
class Record:
    game: str
    components: Mapping[str, Any]
    """The board, dice and cards, so that a save outlives any retuning of them."""
    seed: int
    seats: tuple[Seat, ...]
    steps: tuple[Step, ...] = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Match:
    rules: Rules[Any]
    record: Record
    state: Any
    events: tuple[Event, ...] = ()
    """What the latest step caused."""
    undone: "Match | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def replay(cls, rules: Rules[Any], record: Record) -> Self:
        state = rules.start(tuple(seat.colour for seat in record.seats))
        match = cls(rules, replace(record, steps=()), state)
        for step in record.steps:
            match = match.take(step)
        return match

    @property
    def pending(self) -> Pending:
        return self.rules.pending(self.state)

    def draw(self) -> Self:
        """Roll, spin or turn over a card."""
        chance = self.pending
        if not isinstance(chance, Chance):
            raise IllegalChoice("nothing is to be drawn now")
        earlier = sum(s.source == "chance" and s.kind == chance.kind for s in self.record.steps)
        digest = hashlib.sha256(f"{self.record.seed}/{chance.kind}/{earlier}".encode()).digest()
        outcome = chance.outcomes[int.from_bytes(digest) % len(chance.outcomes)]
        return self.take(Step("chance", chance.kind, outcome))

    def choose(self, value: str, by: Literal["child", "host"] = "child") -> Self:
        question = self.pending
        if not isinstance(question, Question):
            raise IllegalChoice("nothing is to be chosen now")
        return self.take(Step(by, question.kind, value))

    def call_last_round(self) -> Self:
        return self.take(Step("last_round"))

    def undo(self) -> "Match | None":
        """The match just before the family's latest decision, if they have made one."""
        return self.undone.with_seats(self.record.seats) if self.undone else None

    def with_seats(self, seats: tuple[Seat, ...]) -> Self:
        return replace(self, record=replace(self.record, seats=seats))

    def take(self, step: Step) -> Self:
        """One step of a record, then any choices that have a single answer."""
        events: list[Event] = []
        if step.source == "last_round":
            state = self.rules.last_round(self.state)
        elif step.value in self._allowed(step):
            state, caused = self.rules.apply(self.state, step.value)
            events += caused
        else:
            raise IllegalChoice(f"{step.value!r} is not allowed now")
        while isinstance(ask := self.rules.pending(state), Question) and len(ask.options) == 1:
            state, caused = self.rules.apply(state, ask.options[0].value)
            events += caused
        record = replace(self.record, steps=(*self.record.steps, step))
        undone = self if step.source in ("child", "last_round") else self.undone
        return replace(self, record=record, state=state, events=tuple(events), undone=undone)

    def _allowed(self, step: Step) -> tuple[str, ...]:
        pending = self.pending
        if isinstance(pending, Chance) and step.source == "chance":
            return pending.outcomes
        if isinstance(pending, Question) and step.source != "chance":
            return tuple(option.value for option in pending.options)
        return ()

    def __deepcopy__(self, memo: object) -> Self:
        return self
