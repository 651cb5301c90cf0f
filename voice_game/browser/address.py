"""The page's address, which takes `game`, `players`, `rules`, `minutes`, `trip` and `seed`.

An address is sent to the web host, so `players` takes only a number, and never names. The page
adds its own choices, and whose `warm_up` it is.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress

from voice_game.dialogue.games import Registry
from voice_game.dialogue.request import Request
from voice_game.problem import Problem
from voice_game.storage.names import checked_minutes, checked_players, checked_trip


def requested(query: Mapping[str, str], registry: Registry, chance_seed: int) -> Request:
    try:
        rules, game = _one_of(query, "rules", registry.ways), _one_of(query, "game", registry.games)
        if game and rules and rules not in registry.games[game].variants:
            raise ValueError(f"give other rules, because {game} has no {rules}")
        return Request(
            seed=_seed(query["seed"]) if "seed" in query else chance_seed,
            game=game,
            players=_count(query["players"]) if "players" in query else None,
            rules=rules,
            minutes=_minutes(query),
            trip="trip" in query,
            warm_up=query.get("warm_up"),
            join_in=True,
        )
    except ValueError as error:
        raise Problem(str(error)) from error


def _one_of(query: Mapping[str, str], key: str, allowed: Collection[str]) -> str | None:
    if key in query and query[key].lower() not in allowed:
        raise ValueError(f"give {' or '.join(allowed)} for {key}")
    return query[key].lower() if key in query else None


def _minutes(query: Mapping[str, str]) -> int | None:
    if "trip" in query:
        return checked_trip(query["trip"])
    return checked_minutes(query["minutes"]) if "minutes" in query else None


def _count(text: str) -> int:
    with suppress(ValueError):
        if isinstance(players := checked_players(text), int):
            return players
    raise ValueError("give a number from 1 to 4 for players, and type the names on the page")


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError("give a whole number for seed") from None
