"""Whether this Python is meant to have PocketSphinx. Where it is, its absence fails the tests."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.vosk_model import vosk_model
from voice_game.cli import equipment
from voice_game.problem import Problem
from voice_game.recognition.recogniser import Recognisers

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
HAS_FALLBACK = any(
    needed.marker.evaluate()
    for needed in map(Requirement, _PROJECT["dependencies"])
    if needed.name == "pocketsphinx"
)


def leanest_recognisers():
    """PocketSphinx. Where it has no wheel, asking for it is refused, and the least is bare Vosk."""
    if HAS_FALLBACK:
        return equipment.recogniser(None, fallback=True)
    with pytest.raises(Problem, match="no build for this Python"):
        equipment.recogniser(None, fallback=True)
    return Recognisers(equipment.recogniser(vosk_model()).first, None, None)
