"""Frog Hops: toss a coin, choose a big or a little hop, and be first across the pond."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from voice_game.core import Chance, End, Event, Option, Pending, Question, Turns, replace_at


@dataclass(frozen=True)
class Hopped(Event):
    player: str
    pads: int


@dataclass(frozen=True)
class Position(Event):
    player: str
    pads: int


@dataclass(frozen=True)
class State:
    turns: Turns
    pads: tuple[int, ...]
    toss: int = 0


class Hops:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.pond: int = components["pond"]

    def start(self, players: tuple[str, ...]) -> State:
        return State(Turns(players), (0,) * len(players))

    def pending(self, state: State) -> Pending:
        if state.turns.over or max(state.pads) >= self.pond:
            return End.by_most(dict(zip(state.turns.players, state.pads, strict=True)))
        if not state.toss:
            return Chance("toss", state.turns.player, ("1", "2"))
        options = (Option("big", "big_hop"), Option("little", "little_hop"))
        return Question("hop", state.turns.player, options)

    def apply(self, state: State, value: str) -> tuple[State, list[Event]]:
        if not state.toss:
            return replace(state, toss=int(value)), []
        hop, seat = state.toss + (value == "big"), state.turns.seat
        pads = replace_at(state.pads, seat, state.pads[seat] + hop)
        return State(state.turns.next(), pads), [Hopped(state.turns.player, hop)]

    def advice(self, state: State) -> list[str]:
        return ["big", "little"]

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        everyone = zip(state.turns.players, state.pads, strict=True)
        return [Position(p, pads) for p, pads in everyone if topic == "score" or p == player]


RULES = Hops
