"""Simulated families of three, through the real dialogue."""

import numpy as np

from benchmarks.common import header, row
from tests.support.scenes import registry
from tests.support.simulation import STYLES, simulate

GAMES_EACH = 60


def run(recordings, scratch):
    header(
        "game",
        "players",
        "lost, %",
        "ended",
        "median minutes",
        "p95 words a speech",
        "words to first roll",
    )
    for game in registry().games:
        for style in STYLES:
            for lost in (0, 20, 50):
                games = [simulate(game, 3, seed, style, lost / 100) for seed in range(GAMES_EACH)]
                words = [count for played in games for count in played.speech_words if count]
                row(
                    *(game, style, lost),
                    f"{sum(bool(played.turns[-1].end) for played in games)}/{GAMES_EACH}",
                    np.median([played.minutes for played in games]),
                    np.percentile(words, 95),
                    max(played.speech_words[0] for played in games),
                )
