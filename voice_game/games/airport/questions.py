"""The choices in a turn of Airport, and which answers are good."""

from collections import Counter
from zlib import crc32

from voice_game.core import Event, Option, Question
from voice_game.games.airport import events
from voice_game.games.airport.state import Components, Phase, State

DONE = "done"
_A_PRIME = 65_521


def stops(parts: Components, plane: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Each place that somebody aboard is going to, with who."""
    places = (parts.wishes[passenger] for passenger in plane)
    return {place: tuple(p for p in plane if parts.wishes[p] == place) for place in places}


def loads(parts: Components, state: State) -> int:
    """How many passengers could really board on this roll."""
    room = parts.seats - len(state.plane)
    return min(state.loads, room, len(state.waiting), parts.tickets - state.boarded)


def flights(parts: Components, state: State) -> int:
    return min(state.flights, len(stops(parts, state.plane)))


def action(parts: Components, state: State) -> Question:
    places = stops(parts, state.plane)
    loading = "load_two" if loads(parts, state) > 1 else "load_one"
    flying = "fly_two" if flights(parts, state) > 1 else "plain"
    options = (
        Option("load", "load", (), state.waiting, loading, events.LoadingExplained()),
        Option("fly", "fly", (), (*places, *state.plane), flying, events.FlyingExplained()),
    )
    refused = _unwanted_places(parts, state)
    refused |= {p: events.NotWaiting(p) for p in _elsewhere(parts, state) if p not in state.plane}
    return Question("action", state.turns.player, options, refused)


def passenger(parts: Components, state: State) -> Question:
    options = [_boarding(parts, state, waiting) for waiting in state.waiting]
    if state.optional:
        options.append(Option(DONE, "no_more", also=("no",)))
    refused: dict[str, Event] = {p: events.NotWaiting(p) for p in _elsewhere(parts, state)}
    wishes = events.SharedWish if state.optional else Event
    return Question(
        "second_passenger" if state.optional else "passenger",
        state.turns.player,
        tuple(options),
        refused | {"fly": events.LoadingNow()},
        takes=min(state.loads, parts.seats - len(state.plane)),
        # The second time, only somebody who could share a trip is worth the wait.
        introduced=tuple(o.value for o in options if isinstance(o.about, wishes)),
    )


def destination(parts: Components, state: State) -> Question:
    places = stops(parts, state.plane)
    agreeing = ("yes", "fly") if state.optional and len(places) == 1 else ()
    options = [
        Option(place, place, (*riders, *agreeing), style="place", about=events.Bound(place, riders))
        for place, riders in places.items()
    ]
    if state.optional:
        options.append(Option(DONE, "home", also=("no", "no_more")))
    refused = _unwanted_places(parts, state) | {"load": events.FlyingNow()}
    refused |= {p: events.NotAboard(p) for p in parts.wishes if p not in state.plane}
    kind = "second_destination" if state.optional else "destination"
    # Going home would leave somebody undelivered, so it is accepted but not offered.
    spoken = min(3, len(places))
    return Question(kind, state.turns.player, tuple(options), refused, spoken, state.flights)


def advice(parts: Components, state: State, seed: int = 1) -> list[str]:
    places = stops(parts, state.plane)
    busiest = sorted(places, key=lambda place: -len(places[place]))
    if state.phase is Phase.ACTION:
        delivered = sum(len(places[place]) for place in busiest[: state.flights])
        boarded = loads(parts, state)
        flying = delivered >= max(boarded, 2) or len(state.plane) > boarded
        return ["fly", "load"] if flying or state.turns.left is not None else ["load", "fly"]
    ranked = busiest if state.phase is Phase.FLY else _passengers_in_order(parts, state, seed)
    return [*ranked, DONE] if state.optional else ranked


def gentle_advice(parts: Components, state: State) -> list[str]:
    """Level or ahead, it flies too early and takes only one passenger at a time."""
    ranked = advice(parts, state)
    leading = state.scores[state.turns.player] >= max(state.scores.values())
    return ranked[::-1] if leading else ranked


def _passengers_in_order(parts: Components, state: State, seed: int) -> list[str]:
    """Company for those aboard first, with places taking turns so that an offer is a choice."""
    aboard = Counter(parts.wishes[p] for p in state.plane)
    # Start further down the queue each turn, so that nobody is offered again and again.
    shift = state.turns.taken * 5 % len(state.waiting)
    # The seed shuffles the queue. Seed 1 leaves it in the order of the components.
    queue = sorted(state.waiting, key=lambda p: pow(crc32(p.encode()), abs(seed - 1), _A_PRIME))
    queues = stops(parts, (*queue[shift:], *queue[:shift]))
    return sorted(
        (p for queue in queues.values() for p in queue),
        key=lambda p: (queues[parts.wishes[p]].index(p), -aboard[parts.wishes[p]]),
    )


def _boarding(parts: Components, state: State, passenger: str) -> Option:
    place = parts.wishes[passenger]
    company = stops(parts, state.plane).get(place)
    wish = (
        events.SharedWish(passenger, company[0], place)
        if company
        else events.Wish(passenger, place)
    )
    style = "plain" if state.optional else f"for_{place}"
    return Option(passenger, passenger, (place,), style=style, about=wish)


def _unwanted_places(parts: Components, state: State) -> dict[str, Event]:
    wanted = stops(parts, state.plane)
    return {place: events.NobodyGoing(place) for place in parts.souvenirs if place not in wanted}


def _elsewhere(parts: Components, state: State) -> list[str]:
    return [p for p in parts.wishes if p not in state.waiting]
