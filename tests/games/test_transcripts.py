"""A change to rules or wording shows up here as a readable diff.

To accept it, run `UPDATE_TRANSCRIPTS=1 scripts/test tests/games`.
"""

import os
from pathlib import Path

import pytest

from tests.support.scenes import registry
from tests.support.simulation import simulate


@pytest.mark.parametrize("game", registry().games)
def test_the_recorded_game_is_unchanged(game):
    path = Path(__file__).with_name("transcripts") / f"{game}.txt"
    transcript = simulate(game, players=2, seed=7, lost=0.05).transcript()
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(transcript)
    assert transcript == path.read_text()
