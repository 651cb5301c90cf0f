"""The rules of Pigeon."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voice_game.core import Chance, End, Event, Pending, Turns, replace_at
from voice_game.games.pigeon import advice, events, questions
from voice_game.games.pigeon.state import DEPOT, HOP, MOODS, Board, Phase, State, Walk, nearness

Outcome = tuple[State, list[Event]]


class Pigeon:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.board = Board(components["board"], components.get("needed"))
        self.spinner: tuple[str, ...] = tuple(components["spinner"])
        self.ride: tuple[int, ...] = tuple(components.get("ride", ()))
        self.last_stretch: tuple[int, ...] = tuple(components.get("last_stretch", ()))

    def start(self, players: tuple[str, ...]) -> State:
        buses = tuple(map(self.board.start, players))
        tokens = (frozenset[str](),) * len(players)
        walk = Walk(self.ride[len(players) - 1]) if self.ride else None
        return State(Turns(players), buses, tokens, self.board.goals[DEPOT], walk=walk)

    def join(self, state: State, player: str) -> State | None:
        if state.turns.left is not None:
            return None
        buses, tokens = (*state.buses, self.board.start(player)), (*state.tokens, frozenset[str]())
        return replace(state, turns=state.turns.joined(player), buses=buses, tokens=tokens)

    def pending(self, state: State) -> Pending:
        if state.walk and (state.winner or state.turns.over):
            # A race that the family cut short is won by being ahead of him so far.
            ahead = len(state.held) / self.board.needed > state.walk.gone / state.walk.length
            return End.together(bool(state.winner) or ahead, state.scores)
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
                return questions.ticket(self.board, state)
            case Phase.SWITCH:
                return questions.switch(self.board, state)

    def apply(self, state: State, value: str) -> Outcome:
        player = state.turns.player
        if state.phase is Phase.SPIN:
            piece, steps = value.split()
            driving = piece == "bus"
            if state.walk and not driving:
                return self._waddle(state, state.walk, int(steps))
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
        if "stay" in ranked[2:]:
            # The host offers the first two, and staying must be one of them.
            ranked.remove("stay")
            ranked.insert(1, "stay")
        return ranked

    def gentle_advice(self, state: State) -> list[str]:
        return advice.gently(self.board, state)

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def finish_round(self, state: State) -> State:
        return replace(state, turns=state.turns.finish_round())

    def praise(self, state: State, player: str) -> list[Event]:
        tokens = tuple(store for store in self.board.stores if store in state.held_by(player))
        return [events.FoundWell(player, tokens) if tokens else events.DroveWell(player)]

    def play_longer(self, state: State) -> State:
        over = state.winner or (state.walk and state.walk.gone >= state.walk.length)
        return state if over else replace(state, turns=replace(state.turns, left=None))

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        held = state.held_by(player)
        wanted = self.board.wanted(held)
        if topic == "score" and state.walk:
            return [events.TeamTokens(len(held))]
        if topic == "score":
            return [events.Tokens(*score) for score in state.scores.items()]
        if topic == "where_pigeon" and state.walk:
            return [events.WalkSoFar(state.walk.stage)]
        if topic == "where_pigeon":
            return [events.PigeonNear(self.board.nearest(state.pigeon, tuple(self.board.goals)))]
        if topic == "where_am_i":
            return [self._nearest_goal(state.buses[state.turns.players.index(player)], wanted)]
        if topic == "comfort":
            tokens = tuple(store for store in self.board.stores if store in held)
            return [events.GladOfTokens(player, tokens) if tokens else events.GladOfBus(player)]
        return [self._needs(state, player)]

    def _needs(self, state: State, player: str) -> Event:
        held = state.held_by(player)
        wanted, missing = self.board.wanted(held), self.board.needed - len(held)
        if not missing:
            return events.NeedsDepot(player)
        if state.walk:
            return events.TeamNeeds(wanted)
        if missing < len(wanted):
            return events.NeedsAny(player, missing)
        return events.NeedsOne(player, *wanted) if missing == 1 else events.Needs(player, wanted)

    def _nearest_goal(self, space: int, wanted: tuple[str, ...]) -> Event:
        goal = self.board.nearest(space, wanted)
        steps = self.board.distance(space, self.board.goals[goal])
        return events.Distance(goal, steps, nearness(steps))

    def _mood(self, state: State) -> str:
        return MOODS[4 * state.most_held // self.board.needed]

    def _drive(self, state: State, direction: str) -> Outcome:
        player, board = state.turns.player, self.board
        goal = board.first(state.bus, direction, board.wanted(state.held))
        space = board.drive(state.bus, direction, state.steps, state.held)
        chosen = next(o for o in questions.way(board, state).options if o.value == direction)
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
        if chosen.term == questions.LONG_WAY:
            return self._end_turn(state, [*news, events.WentTheLongWay(player)])
        steps = board.steps_to(space, direction, goal)
        heading = events.Heading(
            player, goal, steps, nearness(steps), steps + state.steps, state.steps
        )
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
        seat, mood = state.turns.seat, self._mood(state)
        state = replace(state, tokens=replace_at(state.tokens, seat, state.tokens[seat] | {goal}))
        news.append(events.Collected(player, goal))
        missing = self.board.needed - len(state.held)
        if not missing:
            news.append(events.TeamCollectedAll() if state.walk else events.CollectedAll(player))
        elif missing == 1:
            news.append(self._needs(state, player))
        if self._mood(state) != mood:
            news.append(events.MoodChanged(self._mood(state)))
        return self._end_turn(self._keeping_up(state, news), news)

    def _keeping_up(self, state: State, news: list[Event]) -> State:
        """He hurries whenever a team finds something, so that the end is close."""
        if not (state.walk and self.last_stretch):
            return state
        most = state.walk.length - self.last_stretch[len(state.turns.players) - 1]
        gone = max(state.walk.gone, most * len(state.held) // self.board.needed)
        walk = replace(state.walk, gone=gone)
        news += [events.WalkReached(walk.stage)] * (walk.stage != state.walk.stage)
        return replace(state, walk=walk)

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
        if not victims:
            options = questions.pigeon_way(self.board, state).options
            toward = next(option.term for option in options if option.value == direction)
            mood = self._mood(state)
            buses = dict(zip(state.turns.players, state.buses, strict=True))
            if toward == questions.AWAY:
                news.append(events.KeptAway(mood))
            elif self.board.distance(space, buses[toward]) <= HOP:
                news.append(events.RightBehind(toward, mood))
            else:
                news.append(events.CreptUp(toward, mood))
        for victim in victims:
            state = _put(state, victim, self.board.start(victim))
            news.append(events.Caught(player, victim))
        return self._end_turn(replace(state, pigeon=space), news)

    def _waddle(self, state: State, before: Walk, steps: int) -> Outcome:
        walk = replace(before, gone=before.gone + steps)
        news: list[Event] = [events.SpunPigeon(state.turns.player, steps)]
        if walk.stage == before.stage:
            news.append(events.Waddled(self._mood(state), walk.danger))
        else:
            news.append(events.WalkReached(walk.stage))
        if walk.gone >= walk.length:
            return replace(state, walk=walk, turns=replace(state.turns, left=0)), news
        return self._end_turn(replace(state, walk=walk), news)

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
