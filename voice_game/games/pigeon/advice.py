"""Which moves are good in Pigeon, judged by the bus spins that a player still needs."""

from functools import lru_cache
from itertools import pairwise, permutations

from voice_game.games.pigeon.state import DEPOT, DIRECTIONS, Board, Phase, State

STEPS_PER_SPIN = 4
# Stopping at a goal wastes part of a spin.
SPINS_PER_STOP = 0.4
# Half of all turns move the Pigeon, so a lost turn is half a bus spin.
SPINS_PER_LOST_TURN = 0.5


def rank(board: Board, state: State) -> list[str]:
    if state.phase is Phase.DRIVE:
        costs = {way: _after_driving(board, state, way) for way in DIRECTIONS}
    elif state.phase is Phase.PIGEON:
        costs = {way: -_setback(board, state, way) for way in DIRECTIONS}
    else:
        spaces = {"stay": state.bus, **_jumps(board, state, state.bus)}
        costs = {value: _spins_left(board, space, state.held) for value, space in spaces.items()}
    return sorted(costs, key=costs.__getitem__)


def gently(board: Board, state: State) -> list[str]:
    """Never catches or swaps, and drives the wrong way rather than pull ahead or win early."""
    ranked = rank(board, state)
    if state.phase is Phase.PIGEON:
        return sorted(
            ranked, key=lambda way: state.victims(board.step(state.pigeon, way, state.steps))
        )
    if state.phase is Phase.DRIVE:
        leading = all(len(state.held) > state.scores[rival] for rival in state.rivals)
        # Once the child has everything too, it is a real race to the depot.
        waiting = len(state.held) == board.needed > min(state.scores.values())
        return ranked[::-1] if leading or waiting else ranked
    return sorted(ranked, key=lambda value: value != "stay")


def jump_helps(board: Board, state: State, space: int) -> bool:
    """Whether a ticket or a switch from that space would beat staying on it."""
    staying = _spins_left(board, space, state.held)
    jumps = _jumps(board, state, space).values()
    return any(_spins_left(board, to, state.held) < staying for to in jumps)


def best_partner(board: Board, state: State, space: int) -> str:
    partners = state.partners(space)
    return min(partners, key=lambda player: _spins_left(board, partners[player], state.held))


def _jumps(board: Board, state: State, space: int) -> dict[str, int]:
    if board.kinds[space] == "ticket":
        return {"ticket": board.twin(space)}
    if board.kinds[space] == "switch":
        return state.partners(space)
    return {}


def _after_driving(board: Board, state: State, direction: str) -> float:
    space = board.drive(state.bus, direction, state.steps, state.held)
    ends = (space, *_jumps(board, state, space).values())
    jam = SPINS_PER_LOST_TURN if board.kinds[space] == "lose_turn" else 0
    return jam + min(_spins_left(board, end, state.held) for end in ends)


def _setback(board: Board, state: State, direction: str) -> float:
    """What moving the Pigeon that way costs the others; failing a catch, how far off he stays."""
    space = board.step(state.pigeon, direction, state.steps)
    setback = board.distance(space, state.bus) / 1000
    for victim in state.victims(space):
        held = state.tokens[state.turns.players.index(victim)]
        setback += _spins_left(board, board.start(victim), held) - _spins_left(board, space, held)
    return setback


@lru_cache(maxsize=4096)
def _spins_left(board: Board, space: int, held: frozenset[str]) -> float:
    stores = [at for store, at in board.stores.items() if store not in held]
    return min(
        sum(
            board.distance(*leg) / STEPS_PER_SPIN + SPINS_PER_STOP
            for leg in pairwise((space, *order, board.goals[DEPOT]))
            if leg[0] != leg[1]
        )
        for order in permutations(stores, max(0, board.needed - len(held)))
    )
