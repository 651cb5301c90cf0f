"""The chase, a way to play that is ours: shop for things, and get away from the Pigeon.

Each spin shows a near store with a few things, and a far store with more. The Pigeon goes after
whoever last shopped far away. On that player's turn the choice is to hide, which is worth one
thing, or to dash for more at the risk of losing one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Any, NamedTuple

from voice_game.core import Chance, End, Event, Option, Pending, Question, Turns, replace_at
from voice_game.games.pigeon import chase_events as events
from voice_game.games.pigeon.events import GladOfBus, Tokens
from voice_game.games.pigeon.state import MOODS

NEAR, FAR, HIDE, DASH, CAUGHT = "near", "far", "hide", "dash", "caught"
# A bus with this much room left, or less, could be filled in one turn.
NEARLY_FULL = 3
# The gentle host chooses badly unless it is further behind than this.
GENTLE_GAP = 7


class Spin(NamedTuple):
    near: str
    far: str
    few: int
    things: int
    """How many the near store has, and the far one."""
    gap: str
    """How far behind the Pigeon is, if he is after this bus."""


@dataclass(frozen=True)
class State:
    turns: Turns
    loads: tuple[int, ...]
    full: int
    chased: str | None = None
    idle: int = 0
    """Turns for which the Pigeon has been after nobody."""
    spin: Spin | None = None
    dashing: bool = False

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(self.turns.players, self.loads, strict=True))

    @property
    def load(self) -> int:
        return self.loads[self.turns.seat]

    @property
    def leaders(self) -> tuple[str, ...]:
        return End.by_most(self.scores).winners

    @property
    def mood(self) -> str:
        return MOODS[4 * min(max(self.loads), self.full) // self.full]


Outcome = tuple[State, list[Event]]


class Chase:
    def __init__(self, components: Mapping[str, Any]) -> None:
        chase = components["chase"]
        self.full: list[int] = chase["full"]
        self.dashes: Mapping[str, list[str]] = chase["dashes"]
        spins = product(permutations(chase["stores"], 2), chase["hauls"], self.dashes)
        self.spinner = tuple(f"{near} {far} {haul} {gap}" for (near, far), haul, gap in spins)

    def start(self, players: tuple[str, ...]) -> State:
        return State(Turns(players), (0,) * len(players), self.full[len(players) - 1])

    def join(self, state: State, player: str) -> State | None:
        if state.turns.left is not None:
            return None
        return replace(state, turns=state.turns.joined(player), loads=(*state.loads, 0))

    def pending(self, state: State) -> Pending:
        player, spin = state.turns.player, state.spin
        if state.turns.over:
            return End.by_most(state.scores)
        if not spin:
            return Chance("spin", player, self.spinner)
        if state.dashing:
            return Chance(f"dash_{spin.gap}", player, tuple(self.dashes[spin.gap]), prompted=False)
        if state.chased == player:
            hide = Option(HIDE, HIDE, about=events.HidingExplained())
            dash = Option(DASH, DASH, (spin.far,), about=events.DashingExplained())
            return Question("escape", player, (hide, dash))
        near = Option(
            NEAR, spin.near, ("short_way",), style=f"some_{spin.few}", about=events.SafeStore()
        )
        far = Option(FAR, spin.far, style=f"some_{spin.things}", about=events.WatchedStore())
        return Question("store", player, (near, far))

    def apply(self, state: State, value: str) -> Outcome:
        player, spin = state.turns.player, state.spin
        if not spin:
            near, far, few, things, gap = value.split()
            spin = Spin(near, far, int(few), int(things), gap)
            if state.chased == player:
                return replace(state, spin=spin), [events.Pursued(player, gap, far, spin.things)]
            return replace(state, spin=spin), [events.StoresOpened(player, far)]
        if value == DASH:
            return replace(state, dashing=True), [events.Dashed(player)]
        if value == NEAR:
            news: list[Event] = [
                self._bought(state, spin.near, spin.few),
                events.Avoided(state.mood),
            ]
            return self._end_turn(state, spin.few, news)
        if value == FAR:
            lured = [events.Lured(player, state.chased)] if state.chased else []
            noticed: list[Event] = [*lured] or [events.Noticed(player, state.mood)]
            bought = self._bought(state, spin.far, spin.things)
            return self._end_turn(replace(state, chased=player), spin.things, [bought, *noticed])
        state = replace(state, chased=None)
        if value == HIDE:
            news = [events.Hid(player, state.mood), self._bought(state, spin.near, 1)]
            return self._end_turn(state, 1, news)
        if value == CAUGHT:
            # He is only ever after a bus that has something in it.
            return self._end_turn(state, -1, [events.Robbed(player)])
        news = [events.GotAway(player), self._bought(state, spin.far, spin.things)]
        return self._end_turn(state, spin.things, news)

    def advice(self, state: State) -> list[str]:
        spin = state.spin
        assert spin
        if state.chased == state.turns.player:
            risk = self.dashes[spin.gap].count(CAUGHT) / len(self.dashes[spin.gap])
            return [DASH, HIDE] if (1 - risk) * spin.things - risk > 1 else [HIDE, DASH]
        # The far store costs some of the next turn, and takes the Pigeon off a rival.
        ending = state.turns.left is not None or state.load + spin.things >= state.full
        return (
            [FAR, NEAR] if ending or spin.things - spin.few > 1 or not state.chased else [NEAR, FAR]
        )

    def gentle_advice(self, state: State) -> list[str]:
        ranked = self.advice(state)
        return ranked[::-1] if state.load >= max(state.loads) - GENTLE_GAP else ranked

    def last_round(self, state: State) -> State:
        return replace(state, turns=state.turns.last_round())

    def finish_round(self, state: State) -> State:
        return replace(state, turns=state.turns.finish_round())

    def play_longer(self, state: State) -> State:
        over = max(state.loads) >= state.full
        return state if over else replace(state, turns=replace(state.turns, left=None))

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        load = state.scores[player]
        if topic == "score":
            return [Tokens(*score) for score in state.scores.items()]
        if topic == "where_pigeon":
            return [events.After(state.chased) if state.chased else events.AfterNobody()]
        if topic == "comfort":
            return [events.GladOfLoad(player, load) if load else GladOfBus(player)]
        room = state.full - load
        return [events.RoomLeft(player, room) if room > 0 else Tokens(player, load)]

    def praise(self, state: State, player: str) -> list[Event]:
        load = state.scores[player]
        return [events.ShoppedWell(player, load) if load else GladOfBus(player)]

    def _bought(self, state: State, token: str, count: int) -> Event:
        return events.Bought(state.turns.player, token, count, state.load, state.load + count)

    def _end_turn(self, before: State, gain: int, news: list[Event]) -> Outcome:
        player, turns, load = before.turns.player, before.turns, before.load + gain
        state = replace(before, loads=replace_at(before.loads, turns.seat, load))
        if load >= state.full and turns.left is None:
            turns = turns.finish_round()
            news += [events.Filled(player), *([events.RoundGoesOn()] if turns.left != 1 else [])]
        elif before.load < state.full - NEARLY_FULL <= load < state.full:
            news.append(events.NearlyFull(player, state.full - load))
        elif state.leaders == (player,) != before.leaders and 2 * load > state.full:
            news.append(events.TookTheLead(player, load))
        turns = turns.next()
        state = replace(state, turns=turns, idle=0 if state.chased else state.idle + 1)
        if turns.over:
            news.append(events.ChaseEnded(state.leaders, max(state.loads)))
        elif state.idle >= len(turns.players):
            # A round with nobody to chase is as long as he can bear.
            target = player if player in state.leaders else state.leaders[0]
            state = replace(state, chased=target, idle=0)
            news.append(events.Noticed(target, state.mood))
        return replace(state, spin=None, dashing=False), news
