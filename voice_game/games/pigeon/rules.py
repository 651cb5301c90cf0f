"""The rules of Pigeon."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voice_game.core import Chance, End, Event, Pending, Turns, replace_at
from voice_game.games.pigeon import advice, events, questions
from voice_game.games.pigeon.state import DEPOT, Board, Phase, State

Outcome = tuple[State, list[Event]]


class Pigeon:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.board = Board(components["board"])
        self.spinner: tuple[str, ...] = tuple(components["spinner"])

    def start(self, players: tuple[str, ...]) -> State:
        buses = tuple(map(self.board.start, players))
        return State(Turns(players), buses, (frozenset(),) * len(players), self.board.goals[DEPOT])

    def pending(self, state: State) -> Pending:
        if state.winner:
            return End((state.winner,), state.scores)
        if state.turns.over:
            return End.by_most(state.scores)
        match state.phase:
            case Phase.SPIN:
                return Chance("spin", state.turns.player, self.spinner)
            case Phase.DRIVE:
                return questions.way(self.board, state)
            case Phase.PIGEON:
                return questions.pigeon_way(self.board, state)
            case Phase.TICKET:
                return questions.ticket(state)
            case Phase.SWITCH:
                return questions.switch(self.board, state)

    def apply(self, state: State, value: str) -> Outcome:
        player = state.turns.player
        if state.phase is Phase.SPIN:
            piece, steps = value.split()
            driving = piece == "bus"
            state = replace(state, phase=Phase.DRIVE if driving else Phase.PIGEON, steps=int(steps))
            return state, [(events.SpunBus if driving else events.SpunPigeon)(player, state.steps)]
        if state.phase is Phase.DRIVE:
            return self._drive(state, value)
        if state.phase is Phase.PIGEON:
            return self._move_pigeon(state, value)
        if value == "stay":
            return self._end_turn(state, [events.Stayed(player)])
        if state.phase is Phase.TICKET:
            space = self.board.twin(state.bus)
            return self._arrive(_put(state, player, space), [events.RodeTicket(player, space)])
        switched = _put(_put(state, value, state.bus), player, state.rivals[value])
        return self._arrive(switched, [events.Switched(player, value)])

    def advice(self, state: State) -> list[str]:
        ranked = advice.rank(self.board, state)
        if state.phase is Phase.SWITCH and ranked[0] != "stay":
            # The host offers the first two, and staying must be one of them.
            ranked.remove("stay")
            ranked.insert(1, "stay")
        return ranked

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        if topic == "score":
            return [events.Tokens(*score) for score in state.scores.items()]
        if topic == "where_pigeon":
            return [events.PigeonNear(self.board.nearest(state.pigeon, tuple(self.board.goals)))]
        seat = state.turns.players.index(player)
        wanted = self.board.wanted(state.tokens[seat])
        if topic == "where_am_i":
            return [self._nearest_goal(state.buses[seat], wanted)]
        if wanted == (DEPOT,):
            return [events.NeedsDepot(player)]
        return [
            events.NeedsOne(player, *wanted) if len(wanted) == 1 else events.Needs(player, wanted)
        ]

    def _nearest_goal(self, space: int, wanted: tuple[str, ...]) -> Event:
        goal = self.board.nearest(space, wanted)
        return events.Distance(goal, self.board.distance(space, self.board.goals[goal]))

    def _drive(self, state: State, direction: str) -> Outcome:
        player, board = state.turns.player, self.board
        goal = board.first(state.bus, direction, board.wanted(state.held))
        space = board.drive(state.bus, direction, state.steps, state.held)
        state = _put(state, player, space)
        news: list[Event] = [events.Drove(player, direction, space)]
        if board.goal_at(space, state.held):
            return self._arrive(state, news)
        if board.kinds[space] == "ticket":
            return replace(state, phase=Phase.TICKET), news
        if board.kinds[space] == "switch" and state.partners(state.bus):
            return replace(state, phase=Phase.SWITCH), news
        if board.kinds[space] == "lose_turn":
            state = replace(state, jammed=state.jammed | {player})
            return self._end_turn(state, [*news, events.LostTurn(player)])
        heading = events.Heading(player, goal, board.steps_to(space, direction, goal))
        return self._end_turn(state, [*news, heading])

    def _arrive(self, state: State, news: list[Event]) -> Outcome:
        """Collect or win where the mover now stands. Special spaces never chain."""
        player = state.turns.player
        goal = self.board.goal_at(state.bus, state.held)
        if goal == DEPOT:
            return replace(state, winner=player), [*news, events.ReachedDepot(player)]
        if goal is None:
            news.append(self._nearest_goal(state.bus, self.board.wanted(state.held)))
            return self._end_turn(state, news)
        held = state.held | {goal}
        state = replace(state, tokens=replace_at(state.tokens, state.turns.seat, held))
        news.append(events.Collected(player, goal))
        wanted = self.board.wanted(held)
        if wanted == (DEPOT,):
            news.append(events.CollectedAll(player))
        elif len(wanted) == 1:
            news.append(events.NeedsOne(player, wanted[0]))
        return self._end_turn(state, news)

    def _move_pigeon(self, state: State, direction: str) -> Outcome:
        player = state.turns.player
        space = self.board.step(state.pigeon, direction, state.steps)
        victims = state.victims(space)
        heading = questions.pigeon_heading(self.board, state, direction)
        news: list[Event] = [
            events.PigeonSwooped(player, direction, space)
            if victims
            else events.PigeonFlew(player, direction, space, heading)
        ]
        for victim in victims:
            state = _put(state, victim, self.board.start(victim))
            news.append(events.Caught(player, victim))
        return self._end_turn(replace(state, pigeon=space), news)

    def _end_turn(self, state: State, news: list[Event]) -> Outcome:
        turns, jammed = state.turns.next(), state.jammed
        while not turns.over and turns.player in jammed:
            news.append(events.SatOut(turns.player))
            turns, jammed = turns.next(), jammed - {turns.player}
        if turns.over:
            news += [events.TokensCounted(), *self.report(state, "score", turns.player)]
        return replace(state, turns=turns, jammed=jammed, phase=Phase.SPIN, steps=0), news


def _put(state: State, player: str, space: int) -> State:
    return replace(state, buses=replace_at(state.buses, state.turns.players.index(player), space))
