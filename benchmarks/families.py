"""Simulated families, through the real dialogue."""

import numpy as np

from benchmarks.common import header, percent, row
from tests.support.scenes import registry
from tests.support.simulation import STYLES, evenings, novelty, simulate

# The games and the pacing were tuned on seeds below a thousand.
FIRST_SEED = 10_000
FAMILIES, GAMES_EACH, GAMES_FOR_A_RATE = 20, 30, 200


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
    for game in registry().games:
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
    for game in registry().games:
        played = games(2 * GAMES_EACH, game, 4)
        row(
            game,
            spread(one.longest_wait_s for one in played),
            spread(one.moments for one in played),
            spread(one.minutes for one in played),
        )


def other_ways():
    header("game", "rules", "toddlers", "won, %", "minutes", "moments")
    ways = [("quick", 3), ("team", 1), ("team", 3), ("team", 4), ("classic", 1)]
    for game, box in registry().games.items():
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


def run(recordings, scratch):
    print("Each cell is the median, with the worst game in brackets.")
    freshness()
    four_children()
    other_ways()
    lost_answers()
