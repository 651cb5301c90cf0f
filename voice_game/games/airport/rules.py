"""The rules of Airport."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from voice_game.core import Chance, End, Event, Pending, Turns, replace_at
from voice_game.games.airport import events, questions
from voice_game.games.airport.state import Card, Components, Phase, State

Outcome = tuple[State, list[Event]]
NUMBERS_IN_A_BREATH = 5


class Airport:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.parts = Components(components)

    def start(self, players: tuple[str, ...]) -> State:
        cards = tuple(Card(*card) for card in product(self.parts.souvenirs, self.parts.cards))
        empty = ((),) * len(players)
        return State(Turns(players), tuple(self.parts.wishes), empty, cards, empty)

    def pending(self, state: State) -> Pending:
        if state.turns.over:
            return End.by_most(state.scores)
        player = state.turns.player
        match state.phase:
            case Phase.ROLL:
                rolls = tuple(" ".join(dice) for dice in product(self.parts.die, repeat=2))
                return Chance("roll", player, rolls)
            case Phase.ACTION:
                return questions.action(self.parts, state)
            case Phase.LOAD:
                return questions.passenger(self.parts, state)
            case Phase.FLY:
                return questions.destination(self.parts, state)
            case Phase.SOUVENIR:
                # Each stack is its own kind of draw, which makes it one fixed shuffle.
                place = self.parts.wishes[state.arriving[0]]
                stack = tuple(str(card.pictures) for card in state.stacks if card.place == place)
                return Chance(f"{place}_card", player, stack, prompted=False)

    def apply(self, state: State, value: str) -> Outcome:
        match state.phase:
            case Phase.ROLL:
                return self._roll(state, *value.split())
            case Phase.ACTION:
                return replace(state, phase=Phase.LOAD if value == "load" else Phase.FLY), []
            case Phase.LOAD:
                return self._load(state, value)
            case Phase.FLY:
                return self._fly(state, value)
            case Phase.SOUVENIR:
                return self._take_card(state, int(value))

    def advice(self, state: State) -> list[str]:
        return questions.advice(self.parts, state)

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        if topic == "score":
            return [events.Score(*score) for score in state.scores.items()]
        if topic == "waiting":
            return [events.Waiting(len(state.waiting))]
        plane = state.planes[state.turns.players.index(player)]
        if not plane:
            return [events.NobodyAboard(player)]
        if topic == "aboard":
            return [events.Aboard(player, plane)]
        return [events.Stops(player, tuple(questions.stops(self.parts, plane)))]

    def _roll(self, state: State, first: str, second: str) -> Outcome:
        player = state.turns.player
        faces = [face.split("_") for face in (first, second)]
        loads, flights = (
            max((int(pips) for shown, pips in faces if shown == action), default=0)
            for action in ("load", "fly")
        )
        news: list[Event] = [events.Rolled(player, first, second)]
        rolled = replace(state, loads=loads, flights=flights)
        can_load, can_fly = loads and self._can_load(state), flights and state.plane
        if can_load and can_fly:
            return replace(rolled, phase=Phase.ACTION), news
        if can_load:
            news += [events.MustLoad(player)] if flights else []
            return replace(rolled, phase=Phase.LOAD), news
        if can_fly:
            news += [events.MustFly(player)] if loads and state.waiting else []
            return replace(rolled, phase=Phase.FLY), news
        if state.turns.left is not None:
            return self._end_turn(state, [*news, events.NoFlight(player)])
        return state, [*news, events.NoRoom(player) if loads else events.NobodyToFly(player)]

    def _can_load(self, state: State) -> bool:
        return bool(state.waiting) and len(state.plane) < self.parts.seats

    def _load(self, state: State, passenger: str) -> Outcome:
        player = state.turns.player
        if passenger == questions.DONE:
            return self._end_turn(state, [events.StoppedLoading(player)])
        state = replace(
            state,
            waiting=tuple(p for p in state.waiting if p != passenger),
            planes=replace_at(state.planes, state.turns.seat, (*state.plane, passenger)),
            loads=state.loads - 1,
            optional=True,
        )
        news: list[Event] = [events.Loaded(player, passenger, self.parts.wishes[passenger])]
        if state.loads and self._can_load(state):
            return state, news
        return self._end_turn(state, news)

    def _fly(self, state: State, place: str) -> Outcome:
        player = state.turns.player
        if place == questions.DONE:
            return self._end_turn(state, [events.FlewHome(player)])
        arriving = questions.stops(self.parts, state.plane)[place]
        staying = tuple(p for p in state.plane if p not in arriving)
        state = replace(
            state,
            planes=replace_at(state.planes, state.turns.seat, staying),
            flights=state.flights - 1,
            optional=True,
            arriving=arriving,
            phase=Phase.SOUVENIR,
        )
        return state, [events.Flew(player, place, arriving)]

    def _take_card(self, state: State, pictures: int) -> Outcome:
        passenger, seat = state.arriving[0], state.turns.seat
        card = Card(self.parts.wishes[passenger], pictures)
        index = state.stacks.index(card)
        state = replace(
            state,
            stacks=state.stacks[:index] + state.stacks[index + 1 :],
            won=replace_at(state.won, seat, (*state.won[seat], card)),
            arriving=state.arriving[1:],
        )
        thing = self.parts.souvenirs[card.place]
        news: list[Event] = [events.Souvenir(state.turns.player, passenger, thing, pictures)]
        if state.arriving:
            return state, news
        if state.flights and state.plane:
            return replace(state, phase=Phase.FLY), news
        return self._end_turn(state, news)

    def _end_turn(self, state: State, news: list[Event]) -> Outcome:
        turns = state.turns.next()
        if not state.waiting and turns.left is None:
            turns = turns.last_round()
            news.append(events.AirportEmptied())
        while not state.waiting and not turns.over and not state.planes[turns.seat]:
            news.append(events.EmptyPlaneSkipped(turns.player))
            turns = turns.next()
        state = replace(state, turns=turns, phase=Phase.ROLL, loads=0, flights=0, optional=False)
        return state, news + (_count(state) if turns.over else [])


def _count(state: State) -> list[Event]:
    news: list[Event] = [events.CountingBegan()]
    for player, total in state.scores.items():
        if not total:
            news.append(events.CountedNone(player))
            continue
        numbers = range(1, total + 1)
        news.append(events.CountingFor(player))
        news += [
            events.CountedAloud(tuple(numbers[start : start + NUMBERS_IN_A_BREATH]))
            for start in range(0, total, NUMBERS_IN_A_BREATH)
        ]
        news.append(events.Counted(player, total))
    return news
