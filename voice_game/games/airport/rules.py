"""The rules of Airport."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from voice_game.core import Chance, End, Event, Pending, Turns, replace_at
from voice_game.games.airport import events, questions, race
from voice_game.games.airport.state import Card, Components, Day, Phase, State

Outcome = tuple[State, list[Event]]


class Airport:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.parts = Components(components)

    def start(self, players: tuple[str, ...]) -> State:
        cards = tuple(Card(*card) for card in product(self.parts.souvenirs, self.parts.cards))
        empty = ((),) * len(players)
        day = Day(self.parts.bedtime[len(players) - 1]) if self.parts.bedtime else None
        return State(Turns(players), tuple(self.parts.wishes), empty, cards, empty, day=day)

    def join(self, state: State, player: str) -> State | None:
        if state.turns.left is not None or not state.waiting:
            return None
        turns = state.turns.joined(player)
        return replace(state, turns=turns, planes=(*state.planes, ()), won=(*state.won, ()))

    def pending(self, state: State) -> Pending:
        if state.turns.over and state.day:
            # A day that the family cut short is won by being on time so far.
            on_time = state.delivered / self.parts.tickets >= state.day.gone / state.day.length
            return End.together(on_time, state.scores)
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
                phase = Phase.LOAD if value == "load" else Phase.FLY
                return replace(state, phase=phase), [events.Chose(state.turns.player, value)]
            case Phase.LOAD:
                return self._load(state, value)
            case Phase.FLY:
                return self._fly(state, value)
            case Phase.SOUVENIR:
                return self._take_card(state, int(value))

    def advice(self, state: State) -> list[str]:
        return questions.advice(self.parts, state)

    def varied_advice(self, state: State, seed: int) -> list[str]:
        return questions.advice(self.parts, state, seed)

    def gentle_advice(self, state: State) -> list[str]:
        return questions.gentle_advice(self.parts, state)

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def finish_round(self, state: State) -> State:
        return replace(state, turns=state.turns.finish_round())

    def praise(self, state: State, player: str) -> list[Event]:
        flown = len(state.won[state.turns.players.index(player)])
        return [events.FlewWell(player, flown) if flown else events.CaredWell(player)]

    def play_longer(self, state: State) -> State:
        day = state.day
        more = (
            day.gone < day.length and state.delivered < self.parts.tickets if day else state.waiting
        )
        return replace(state, turns=replace(state.turns, left=None)) if more else state

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        if topic == "score" and state.day:
            return [events.TeamScore(state.delivered, self.parts.tickets - state.delivered)]
        if topic == "score":
            return [events.Score(*score) for score in state.scores.items()]
        if topic == "waiting":
            return [events.Waiting(self.parts.tickets - state.boarded)]
        plane = state.planes[state.turns.players.index(player)]
        if topic == "comfort":
            if total := state.scores[player]:
                return [events.GladOfSouvenirs(player, total)]
            return [events.GladOfPassengers(player, plane) if plane else events.GladOfPlane(player)]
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
        can_load = questions.loads(self.parts, rolled)
        can_fly = questions.flights(self.parts, rolled)
        if can_load and can_fly:
            return replace(rolled, phase=Phase.ACTION), [*news, events.MayChoose(player)]
        if can_load:
            news += [events.MustLoad(player)] if flights else []
            return replace(rolled, phase=Phase.LOAD), [*news, events.MayLoad(player, can_load)]
        if can_fly:
            news += [events.MustFly(player)] if loads and state.waiting else []
            return replace(rolled, phase=Phase.FLY), [*news, events.MayFly(player, can_fly)]
        if state.turns.left is not None:
            return self._end_turn(state, [*news, events.NoFlight(player)])
        if not state.waiting:
            return state, [*news, events.NobodyToLoad(player)]
        return state, [*news, events.NoRoom(player) if loads else events.NobodyToFly(player)]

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
        if questions.loads(self.parts, state):
            return state, news
        if state.day and not state.waiting:
            news.append(events.EveryoneBoarded())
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
            landed=len(arriving),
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
        player, company = state.turns.player, "together" if state.landed > 1 else "alone"
        total = state.scores[player]
        news: list[Event] = [
            events.Souvenir(player, passenger, thing, pictures, total - pictures, total, company)
        ]
        if state.arriving:
            return state, news
        if state.landed > 1:
            news.append(events.TripTotal(player, total))
        if state.flights and state.plane:
            return replace(state, phase=Phase.FLY), news
        return self._end_turn(state, news)

    def _end_turn(self, state: State, news: list[Event]) -> Outcome:
        state = replace(state, phase=Phase.ROLL, loads=0, flights=0, optional=False)
        turns = state.turns.next()
        if state.day:
            day = replace(state.day, gone=state.day.gone + 1)
            remaining = self.parts.tickets - state.delivered
            if not remaining:
                news.append(events.EveryoneArrived())
            elif day.time != state.day.time:
                news.append(events.TimePassed(day.time, remaining))
            if not remaining or day.gone == day.length:
                turns = replace(turns, left=0)
            state = replace(state, day=day)
        elif state.waiting and state.boarded == self.parts.tickets:
            state, turns = replace(state, waiting=()), turns.last_round()
            news.append(events.TicketsRanOut())
        elif not state.waiting and turns.left is None:
            turns = turns.last_round()
            news.append(events.AirportEmptied())
        elif (
            turns.left is None and (due := race.standings_due(self.parts, state)) > state.standings
        ):
            state = replace(state, standings=due)
            news.append(race.standing(self.parts, state))
        while not state.waiting and not turns.over and not state.planes[turns.seat]:
            news.append(events.EmptyPlaneSkipped(turns.player))
            turns = turns.next()
        return replace(state, turns=turns), news + (
            race.count(self.parts, state) if turns.over else []
        )
