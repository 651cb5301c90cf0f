"""Simulated families, through the real dialogue."""

import random
from itertools import product

import numpy as np

from benchmarks.common import header, percent, row
from tests.support.scenes import registry
from tests.support.simulation import STYLES, evenings, novelty, questions_to_find, simulate, travel

# The games and the pacing were tuned on seeds below a thousand.
FIRST_SEED = 10_000
FAMILIES, GAMES_EACH, GAMES_FOR_A_RATE = 20, 30, 200
BOXED = ("airport", "pigeon")
FAMILY = {"ages": (6, 3)}
STANDINGS = ("leading", "close_race", "level_race")


def games(count, game, players, **request):
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return [simulate(game, players, seed, **{"join_in": True} | request) for seed in seeds]


def spread(values, worst=max):
    values = list(values)
    return f"{np.median(values):.3g} ({worst(values):.3g})"


def p95_words(played):
    return np.percentile([count for one in played for count in one.speech_words if count], 95)


def freshness():
    header(
        *("game", "joining in", "repeated, %", "new in the sixth game, %", "moments"),
        *("minutes", "first game's minutes", "p95 words a speech", "words to first roll"),
    )
    for game in BOXED:
        for join_in in (True, False):
            seeds = range(FIRST_SEED, FIRST_SEED + 6 * FAMILIES, 6)
            families = [evenings(game, 3, seed, 6, join_in=join_in) for seed in seeds]
            played = [one for family in families for one in family]
            row(
                *(game, "on" if join_in else "off"),
                spread(100 * one.repeated for one in played),
                spread((100 * novelty(game, family) for family in families), min),
                spread((one.moments for one in played), min),
                spread(one.minutes for one in played),
                spread(family[0].minutes for family in families),
                p95_words(played),
                max(one.speech_words[0] for one in played),
            )


def four_children():
    header("game", "longest wait, s", "moments", "minutes")
    for game in BOXED:
        played = games(2 * GAMES_EACH, game, 4)
        row(
            game,
            spread(one.longest_wait_s for one in played),
            spread(one.moments for one in played),
            spread(one.minutes for one in played),
        )


def other_ways():
    header("game", "rules", "toddlers", "won, %", "minutes", "moments")
    ways = [("quick", 3), ("classic", 1)]
    for game, box in ((game, registry().games[game]) for game in BOXED):
        for rules, players in (way for way in ways if way[0] in box.variants):
            count = 2 * GAMES_EACH if rules == "quick" else GAMES_FOR_A_RATE
            played = games(count, game, players, rules=rules)
            row(
                *(game, rules, players),
                "" if rules == "quick" else percent("red" in one.end.winners for one in played),
                spread(one.minutes for one in played),
                spread((one.moments for one in played), min),
            )


def lost_answers():
    header("game", "players", "minutes with 0% of answers lost", "20%", "50%")
    for game in registry().games:
        for style in STYLES:
            cells = (games(GAMES_EACH, game, 3, style=style, lost=lost) for lost in (0, 0.2, 0.5))
            row(game, style, *(spread(one.minutes for one in played) for played in cells))


def won(played, colour="red"):
    """A shared win counts as a share."""
    shares = [(colour in one.end.winners) / max(1, len(one.end.winners)) for one in played]
    return f"{100 * np.mean(shares):.0f}"


def idle_share(played):
    """Turns in which no bus gained or lost anything: the strictest reading of "nothing"."""
    events = [event for one in played for event in one.events]
    turns = sum(event.key() in ("stores_opened", "pursued") for event in events)
    changes = sum(e.key() in ("bought", "robbed") for e in events)
    return f"{100 * (1 - changes / turns):.0f}"


def chase():
    header("toddlers", "idle turns, %", "minutes", "first seat wins, %", "p95 words a speech")
    for players in (1, 2, 3, 4):
        played = games(GAMES_FOR_A_RATE, "pigeon", players, rules="chase")
        minutes = spread(one.minutes for one in played)
        row(players, idle_share(played), minutes, won(played), p95_words(played))


def duel(game, rules, one, other, **request):
    """How often the first style beats the second, starting in half of the games."""
    wins = []
    for turn, seats in enumerate((("red", "blue"), ("blue", "red"))):
        style = dict(zip(seats, (one, other), strict=True))
        ages = request.get("ages", ())[:: -1 if turn else 1]
        asked = request | {"ages": ages, "rules": rules, "style": style, "join_in": False}
        wins.append(float(won(games(GAMES_FOR_A_RATE, game, 2, **asked), seats[0])))
    return f"{np.mean(wins):.0f}"


def rivals():
    header("game", "careful beats random, %", "toddler beats careful, %", "aged 3 and 6, %")
    for game, rules in (("airport", "classic"), ("pigeon", "chase")):
        row(
            f"{game}, {rules}",
            duel(game, rules, "careful", "random"),
            duel(game, rules, "toddler", "careful"),
            duel(game, rules, "toddler", "careful", ages=(3, 6)),
        )


def is_close(one):
    """Whether the clock had at most two rounds to run, or ran out, when a team game ended."""
    state = one.match.state
    if day := getattr(state, "day", None):
        return day.length - day.gone <= 2 * len(state.turns.players)
    # The Pigeon walks two steps a turn, on average.
    return state.walk.length - state.walk.gone <= 2 * 2 * len(state.turns.players)


def teams():
    header("game", "toddlers", "won, %", "decided in the last two rounds, %", "minutes")
    for game, players in product(BOXED, (1, 2, 3, 4)):
        played = games(GAMES_FOR_A_RATE // 2, game, players, rules="team")
        row(
            *(game, players, percent(one.end.won for one in played)),
            *(percent(map(is_close, played)), spread(one.minutes for one in played)),
        )


def twentieth_game():
    header("game", "new in game six, %", "in game twenty, %", "p95 words", "standings told")
    for game, rules in (("airport", "classic"), ("pigeon", "classic"), ("pigeon", "chase")):
        seeds = range(FIRST_SEED, FIRST_SEED + 200, 20)
        families = [evenings(game, 2, seed, 20, join_in=True, rules=rules) for seed in seeds]
        played = [one for family in families for one in family]
        told = [sum(event.key() in STANDINGS for event in one.events) for one in played]
        row(
            f"{game}, {rules}",
            *(spread((100 * novelty(game, f[:nth]) for f in families), min) for nth in (6, 20)),
            *(p95_words(played), f"{min(told)} to {max(told)}" if max(told) else ""),
        )


def on_time():
    header("game", "rules", "at most a minute late, %: 5 minutes", "10", "15")
    for game, box in registry().games.items():
        for rules in box.variants:
            cells = []
            for minutes in (5, 10, 15):
                asked = {"rules": rules, "minutes": minutes}
                played = [one for n in (2, 3, 4) for one in games(34, game, n, **asked)]
                timely = percent(one.minutes <= minutes + 1 for one in played)
                cells.append(f"{timely:.0f}; {spread(one.minutes for one in played)} min")
            row(game, rules, *cells)


def every_way():
    return [(game, way) for game, box in registry().games.items() for way in box.variants]


def quiet_child():
    header("game", "rules", "pauses", "times as long")
    for game, rules in every_way():
        talking = games(GAMES_EACH, game, 2, rules=rules, **FAMILY)
        quiet = games(GAMES_EACH, game, 2, rules=rules, silent="blue", **FAMILY)
        pauses = sum(turn.ask.resting for one in quiet for turn in one.turns)
        ratio = np.mean([one.minutes for one in quiet]) / np.mean([one.minutes for one in talking])
        row(game, rules, pauses, f"{ratio:.2f}")


def waiting():
    header("game", "rules", "words between the youngest's turns", "closing words", "minutes")
    together = []
    for game, rules in (way for way in every_way() if way[0] in BOXED):
        played = games(GAMES_EACH, game, 2, rules=rules, **FAMILY)
        gaps = [gap for one in played for gap in one.words_between_turns("blue")]
        together += gaps
        closing = spread(one.speech_words[-1] for one in played)
        row(game, rules, spread(gaps), closing, spread(one.minutes for one in played))
    row("all", "", spread(together), "", "")


def trips(count=40):
    header("minutes", "within two minutes, %", "minutes over", "games", "sentences repeated, %")
    for minutes in (30, 60, 120):
        made = [travel(minutes, FIRST_SEED + 100 * seed) for seed in range(count)]
        over = [family.context.sitting.clock.now / 60 - minutes for _, family in made]
        row(
            *(
                minutes,
                percent(abs(one) <= 2 for one in over),
                f"{min(over):.1f} to {max(over):.1f}",
            ),
            spread(len(family.context.sitting.played) for _, family in made),
            spread(100 * said.repeated for said, _ in made),
        )


def guessing():
    header("wrong answers", "found within eight questions, %")
    animals, chance = registry().games["guess"].components["animals"], random.Random(FIRST_SEED)
    for wrong in (0, 1):
        row(wrong, percent(bool(questions_to_find(a, chance, wrong)) for a in [*animals] * 5))


def run(recordings, scratch):
    print("Each cell is the median, with the worst game in brackets.")
    freshness()
    four_children()
    other_ways()
    lost_answers()
    for table in (
        chase,
        rivals,
        teams,
        twentieth_game,
        on_time,
        quiet_child,
        waiting,
        trips,
        guessing,
    ):
        table()
