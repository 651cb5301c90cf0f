"""The choices in a turn of Pigeon. With no board to see, a way is named by where it leads."""

from voice_game.core import Event, Option, Question
from voice_game.games.pigeon import advice, events
from voice_game.games.pigeon.state import DEPOT, DIRECTIONS, Board, State, nearness

AWAY, LONG_WAY = "away", "long_way"
# These are accepted, but never offered beside something better.
_DUDS = ("lose_turn", LONG_WAY)
_EXPLAINED: dict[str, Event] = {
    "lose_turn": events.JamExplained(),
    LONG_WAY: events.LongWayExplained(),
}


def way(board: Board, state: State) -> Question:
    wanted = board.wanted(state.held)
    ends = {d: board.drive(state.bus, d, state.steps, state.held) for d in DIRECTIONS}
    goals = {d: board.first(state.bus, d, wanted) for d in DIRECTIONS}
    steps = {d: board.steps_to(state.bus, d, goals[d]) for d in DIRECTIONS}
    names = {d: _landmark(board, state, ends[d]) or goals[d] for d in DIRECTIONS}
    if names["forward"] == names["back"]:
        names = dict(goals)
    if len(wanted) == 1:
        # Both ways lead to the one goal, and only the better may bear its name.
        better, worse = advice.rank(board, state)
        longer = worse if steps[worse] == steps[better] else max(steps, key=steps.__getitem__)
        if names[longer] == wanted[0]:
            names[longer] = LONG_WAY
    also: dict[str, list[str]] = {d: [d] for d in DIRECTIONS}
    for goal in (goal for goal in wanted if goal not in names.values()):
        also[min(DIRECTIONS, key=lambda d: board.steps_to(state.bus, d, goal))].append(goal)
    toward, away = sorted(DIRECTIONS, key=lambda d: board.distance(ends[d], state.pigeon))
    also[away].append(AWAY)
    also[toward].append("toward_pigeon")
    also[min(steps, key=steps.__getitem__)].append("short_way")
    styles = {d: _style(names[d], goals[d], steps[d], state) for d in DIRECTIONS}
    if styles["forward"] == styles["back"]:
        styles = dict.fromkeys(DIRECTIONS, "plain")
    options = tuple(
        Option(
            d,
            names[d],
            tuple(also[d]),
            ahead=(names[d],) if names[d] in ("ticket", "switch") else (),
            style=styles[d],
            about=_EXPLAINED.get(names[d])
            or _jump_from(board, state, ends[d], names[d])
            or events.Distance(goals[d], steps[d], nearness(steps[d])),
        )
        for d in DIRECTIONS
    )
    refused: dict[str, Event] = {token: events.AlreadyHave(token) for token in sorted(state.held)}
    if DEPOT not in wanted:
        refused[DEPOT] = events.DepotClosed()
    spoken = 1 if names[advice.rank(board, state)[-1]] in _DUDS else 2
    jumps = tuple(d for d in DIRECTIONS if names[d] in ("ticket", "switch"))
    return Question("way", state.turns.player, options, refused, spoken, introduced=jumps)


def pigeon_way(board: Board, state: State) -> Question:
    ends = {d: board.step(state.pigeon, d, state.steps) for d in DIRECTIONS}
    victims = {d: state.victims(ends[d]) for d in DIRECTIONS}
    caught = victims["forward"] + victims["back"]
    if not caught:
        return _shoo(board, state)
    options = []
    for d in DIRECTIONS:
        if victims[d]:
            first, *rest = victims[d]
            also = (d, *rest, "catch")
            options.append(
                Option(d, first, also, style="catch", about=events.CatchExplained(first))
            )
        else:
            options.append(Option(d, AWAY, (d,)))
    refused: dict[str, Event] = {p: events.OutOfReach(p) for p in state.rivals if p not in caught}
    refused[state.turns.player] = events.OwnBus()
    return Question("catch", state.turns.player, tuple(options), refused)


def _shoo(board: Board, state: State) -> Question:
    """He can catch nobody, so each way is named by whom he would creep up on."""
    ends = {d: board.step(state.pigeon, d, state.steps) for d in DIRECTIONS}
    farther, nearer = sorted(DIRECTIONS, key=lambda d: -board.distance(ends[d], state.bus))
    buses = {d: approached(board, state, d) for d in DIRECTIONS}
    names = {farther: (*buses[farther], AWAY), nearer: (*buses[nearer], state.turns.player)}
    options = []
    for d in DIRECTIONS:
        name, *rest = names[d]
        about = None if name == AWAY else events.CreepExplained(name)
        also = (d, pigeon_heading(board, state, d), *rest)
        style = "plain" if buses[nearer] or name == AWAY else "follow"
        options.append(Option(d, name, also, style=style, about=about))
    named = (*names[farther], *names[nearer])
    refused: dict[str, Event] = {p: events.OutOfReach(p) for p in state.rivals if p not in named}
    # Nobody is asked to send him after their own bus.
    spoken = 2 if buses[nearer] else 1
    return Question("shoo", state.turns.player, tuple(options), refused, spoken)


def approached(board: Board, state: State, direction: str) -> list[str]:
    """The rivals whom the Pigeon ends nearer to that way than the other, the nearest first."""
    end, other_end = (board.step(state.pigeon, direction, n) for n in (state.steps, -state.steps))
    gaps = {rival: board.distance(end, at) for rival, at in state.rivals.items()}
    nearer = (p for p, at in state.rivals.items() if gaps[p] < board.distance(other_end, at))
    return sorted(nearer, key=gaps.__getitem__)


def pigeon_heading(board: Board, state: State, direction: str) -> str:
    return board.first(state.pigeon, direction, tuple(board.stores))


def ticket(board: Board, state: State) -> Question:
    leads = events.TicketLeads(*_beside(board, state, board.twin(state.bus)))
    ride = Option("ticket", "ticket", ("yes", "go"), style="ticket", about=leads)
    return Question("ticket", state.turns.player, (ride, _STAY), introduced=("ticket",))


def switch(board: Board, state: State) -> Question:
    partners = (value for value in advice.rank(board, state) if value != "stay")
    options = [
        Option(p, p, ("yes", "switch"), style="switch", about=events.SwitchLeads(p, *where))
        for p in partners
        for where in [_beside(board, state, state.rivals[p])]
    ]
    refused: dict[str, Event] = {p: events.SameSpace(p) for p in state.victims(state.bus)}
    refused[state.turns.player] = events.OwnBus()
    values = tuple(option.value for option in options)
    return Question("switch", state.turns.player, (*options, _STAY), refused, introduced=values)


def _jump_from(board: Board, state: State, space: int, name: str) -> Event | None:
    if name == "ticket":
        return events.TicketLeads(*_beside(board, state, board.twin(space)))
    if name != "switch":
        return None
    other = advice.best_partner(board, state, space)
    return events.SwitchLeads(other, *_beside(board, state, state.rivals[other]))


def _beside(board: Board, state: State, space: int) -> tuple[str, str]:
    """The nearest goal to that space, and how near it is."""
    goal = board.nearest(space, board.wanted(state.held))
    return goal, nearness(board.distance(space, board.goals[goal]))


_STAY = Option("stay", "stay", ("no",))


def _style(name: str, goal: str, steps: int, state: State) -> str:
    """Says what a way is worth: a goal that this spin reaches, or one that it leaves far off."""
    if name != goal:
        return "place"
    if steps <= state.steps:
        return "park" if goal == DEPOT else "get"
    return "far" if nearness(steps - state.steps) == "far" else "place"


def _landmark(board: Board, state: State, space: int) -> str | None:
    """A special space that is worth knowing about before choosing to land on it."""
    kind = board.kinds[space]
    return kind if kind == "lose_turn" or advice.jump_helps(board, state, space) else None
