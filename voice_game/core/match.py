"""One game being played: chance, the record, replay and undo.

The record is the save. A draw depends only on the seed and on how many draws of its kind came
before, so taking a choice back can never change a roll, a spin or a shuffle.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core.rules import (
    COLOURS,
    Chance,
    End,
    Event,
    Extendable,
    Gentle,
    Joinable,
    Pending,
    Praising,
    Question,
    Rules,
    Timed,
    Varied,
)

TIMER = "timer"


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
    source: Literal["chance", "child", "host", "last_round", "join"]
    kind: str = ""
    value: str = ""

    @property
    def undoable(self) -> bool:
        """Whether it was the family's own decision."""
        return self.source in ("child", "last_round", "join") and self.kind != TIMER


@dataclass(frozen=True)
class Record:
    game: str
    components: Mapping[str, Any] = field(hash=False)
    """The board, dice and cards, so that a save outlives any retuning of them."""
    seed: int
    seats: tuple[Seat, ...]
    """Those who joined late come last, each with a `join` step."""
    steps: tuple[Step, ...] = ()

    @property
    def begun(self) -> bool:
        """Whether anybody has made a move. Taking a seat is none."""
        return any(step.source in ("chance", "child", "host") for step in self.steps)

    def without_name(self, name: str) -> Self:
        seats = (replace(seat, name=None) if seat.name == name else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))


@dataclass(frozen=True)
class Match:
    rules: Rules[Any]
    record: Record
    state: Any
    events: tuple[Event, ...] = ()
    """What the latest step caused."""
    undone: "Match | None" = field(default=None, compare=False, repr=False)
    """For `undo`. It is kept without its steps, or a long game would hold a copy for each."""

    @classmethod
    def replay(cls, rules: Rules[Any], record: Record) -> Self:
        match = cls._at_the_start(rules, record)
        for step in record.steps:
            match = match._after(step)
        if _colours(match.record.seats) != _colours(record.seats):
            raise IllegalChoice("the seats are not those that joined")
        return replace(match, record=record)

    @classmethod
    def _at_the_start(cls, rules: Rules[Any], record: Record) -> Self:
        late = sum(step.source == "join" for step in record.steps)
        seats = record.seats[: len(record.seats) - late]
        return cls(rules, replace(record, seats=seats, steps=()), rules.start(_colours(seats)))

    @property
    def pending(self) -> Pending:
        return self.rules.pending(self.state)

    @property
    def variant(self) -> str:
        return str(self.record.components.get("rules", "classic"))

    @property
    def can_join(self) -> bool:
        return any(self._joined(colour) is not None for colour in COLOURS)

    def history(self) -> list[Event]:
        """Everything that has happened."""
        match, events = self._at_the_start(self.rules, self.record), list[Event]()
        for step in self.record.steps:
            match = match._after(step)
            events += match.events
        return events

    def advice(self, gentle: bool = False) -> Sequence[str]:
        """Every value of the pending question: best first, or as a gentle opponent would choose."""
        rules = self.rules
        if not isinstance(self.pending, Question):
            raise IllegalChoice("nothing is to be chosen now")
        if gentle and isinstance(rules, Gentle):
            return rules.gentle_advice(self.state)
        if isinstance(rules, Varied):
            return rules.varied_advice(self.state, self.record.seed)
        return rules.advice(self.state)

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

    def finish_round(self) -> Self:
        return self.take(Step("last_round", TIMER, "even"))

    def praise(self, player: str) -> Sequence[Event]:
        return self.rules.praise(self.state, player) if isinstance(self.rules, Praising) else ()

    def play_longer(self, by_timer: bool = False) -> Self:
        return self.take(Step("last_round", TIMER * by_timer, "off"))

    def without_timer(self) -> Self:
        """Calls off a last round that a timer called, and no other."""
        calls = [step for step in self.record.steps if step.source == "last_round"]
        timed = calls[-1:] == [Step("last_round", TIMER, "even")]
        return (
            self.play_longer(by_timer=True) if timed and not isinstance(self.pending, End) else self
        )

    def join(self, seat: Seat) -> Self:
        return self.take(Step("join", value=seat.colour)).with_seats((*self.record.seats, seat))

    def undo(self) -> "Match | None":
        """The match just before the family's latest decision, if they have made one."""
        if self.undone is None:
            return None
        steps = self.record.steps
        kept = next(i for i in reversed(range(len(steps))) if steps[i].undoable)
        seats = self.record.seats[: len(self.undone.record.seats)]
        return replace(self.undone, record=replace(self.record, seats=seats, steps=steps[:kept]))

    def with_seats(self, seats: tuple[Seat, ...]) -> Self:
        return replace(self, record=replace(self.record, seats=seats))

    def take(self, step: Step) -> Self:
        """One step of a record, then any choices that have a single answer."""
        return self._with_steps(())._after(step)._with_steps((*self.record.steps, step))

    def _with_steps(self, steps: tuple[Step, ...]) -> Self:
        return replace(self, record=replace(self.record, steps=steps))

    def _after(self, step: Step) -> Self:
        """`take`, without writing the step down."""
        events: list[Event] = []
        record = self.record
        if step.source == "last_round" and step.value == "off":
            extendable = self.rules if isinstance(self.rules, Extendable) else None
            state = extendable.play_longer(self.state) if extendable else self.state
        elif step == Step("last_round", TIMER, "even") and isinstance(self.rules, Timed):
            state = self.rules.finish_round(self.state)
        elif step.source == "last_round":
            state = self.rules.last_round(self.state)
        elif step.source == "join" and (state := self._joined(step.value)) is not None:
            record = replace(record, seats=(*record.seats, Seat(step.value)))
        elif step.value in self._allowed(step):
            state, caused = self.rules.apply(self.state, step.value)
            events += caused
        else:
            raise IllegalChoice(f"{step.value!r} is not allowed now")
        while isinstance(ask := self.rules.pending(state), Question) and len(ask.options) == 1:
            state, caused = self.rules.apply(state, ask.options[0].value)
            events += caused
        undone = self if step.undoable else self.undone
        return replace(self, record=record, state=state, events=tuple(events), undone=undone)

    def _joined(self, colour: str) -> Any:
        free = colour in COLOURS and colour not in _colours(self.record.seats)
        if free and isinstance(self.rules, Joinable) and not isinstance(self.pending, End):
            return self.rules.join(self.state, colour)
        return None

    def _allowed(self, step: Step) -> tuple[str, ...]:
        pending = self.pending
        if isinstance(pending, Chance) and step.source == "chance":
            return pending.outcomes
        if isinstance(pending, Question) and step.source in ("child", "host"):
            return tuple(option.value for option in pending.options)
        return ()


def _colours(seats: Sequence[Seat]) -> tuple[str, ...]:
    return tuple(seat.colour for seat in seats)
