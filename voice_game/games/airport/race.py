"""Telling Airport's race: who is ahead on the way, and the count at the end."""

from voice_game.core import End, Event
from voice_game.games.airport import events
from voice_game.games.airport.state import Components, State

# The standing is told as these shares of the tickets are used.
TOLD_AT = (0.4, 0.65, 0.85)


def standings_due(parts: Components, state: State) -> int:
    """There is no race to tell of until somebody has flown."""
    return sum(state.boarded >= share * parts.tickets for share in TOLD_AT if state.delivered)


def standing(parts: Components, state: State) -> Event:
    """Only the leader, and whoever one card could bring level. Nobody is told that they trail."""
    scores, remaining = state.scores, parts.tickets - state.boarded
    leader, chaser, *_ = sorted(scores, key=lambda player: -scores[player])
    total, behind = scores[leader], scores[chaser]
    if total == behind:
        return events.LevelRace(End.by_most(scores).winners, total, remaining)
    if behind and total - behind <= max(parts.cards):
        return events.CloseRace(leader, total, chaser, behind, remaining)
    return events.Leading(leader, total, remaining)


def count(parts: Components, state: State) -> list[Event]:
    if not state.delivered:
        return [events.NothingToCount()]
    if state.day:
        return [events.CountedTogether(sum(state.scores.values()))]
    planes = zip(state.turns.players, state.planes, state.won, strict=True)
    news: list[Event] = [
        events.NightFlight(player, plane[0], parts.wishes[plane[0]])
        for player, plane, won in planes
        if plane and not won
    ]
    news += [events.SomeStillAboard()] if any(state.planes) and not news else []
    news.append(events.CountingBegan())
    counted = {player: total for player, total in state.scores.items() if total}
    for player, total in counted.items():
        # The very last souvenir is kept back for a moment.
        suspense = [*counted][1:][-1:] == [player] and total > 1
        news.append((events.OneMore if suspense else events.Counted)(player, total))
    return news
