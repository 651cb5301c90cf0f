import tomllib
from pathlib import Path

import pytest

from tests.support.scenes import Family
from tests.support.simulation import simulate
from voice_game.registry import build_registry

PROMPTS = tomllib.loads((Path(__file__).parents[1] / "support/hops.toml").read_text())
POND = build_registry({"hops": "tests.support.hops"}, {"hops": PROMPTS})


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_toy_game_plays_through_the_unchanged_dialogue(players):
    game = simulate("hops", players, seed=1, lost=0.2, games=POND)
    assert max(game.turns[-1].end.scores.values()) >= 8


def test_the_commands_work_in_it():
    family = Family(games=POND).say("frogs", "two", "red", "blue", "flip", "small", "oops", "big")
    assert family.record.steps[-1].value == "big"
    assert "Blue has crossed no lily pads." in family.say("what's the score").speech
