"""The ear's two runtimes, and what is made of its frames."""

import json
import math
import subprocess
from itertools import groupby, product

import numpy as np
import pytest

from tests.support.speakers import CHECKOUT, in_car, spoken
from voice_game.listening import search
from voice_game.listening.phonemes import ALPHABET, toddler_forms
from voice_game.recognition import ear
from voice_game.registry import senses


def test_the_phone_and_the_computer_hear_the_same(tmp_path):
    sounds = [in_car(spoken(said), 0, 20, 0.2, 0.2) for said in ("pig", "I want the elephant")]
    sounds += [np.tile(sounds[1], 4)[: 7 * 16_000], sounds[0][:100]]
    (weights := tmp_path / "ear.bin").write_bytes(ear.packed())
    for at, sound in enumerate(sounds):
        sound.astype("<f4").tofile(tmp_path / str(at))
    command = ["npx", "tsx", "test/run-ear.ts", weights, *(tmp_path / str(at) for at in range(4))]
    done = subprocess.run(command, cwd=CHECKOUT / "web", capture_output=True, check=True)
    for sound, frames in zip(sounds, json.loads(done.stdout), strict=True):
        assert np.abs(np.exp(ear.hear(sound)) - frames).max() < 0.002


def test_the_ear_and_the_lexicon_are_at_most_ten_megabytes():
    assert sum(len(file.read_bytes()) for file in ear.WEIGHTS.parent.iterdir()) <= 10e6


@pytest.mark.parametrize("seed", range(5))
def test_a_score_is_the_sum_over_every_way_to_spread_the_phonemes(seed):
    used = [0, *(search.INDEX[letter] for letter in "kAt")]
    frames = np.zeros((6, 1 + len(ALPHABET)))
    frames[:, used] = 0.05 + np.random.default_rng(seed).dirichlet([1] * 4, 6)
    totals = {}
    for path in product(used, repeat=len(frames)):
        sounds = "".join(ALPHABET[at - 1] for at, _ in groupby(path) if at)
        totals[sounds] = totals.get(sounds, 0) + frames[range(len(frames)), path].prod()
    texts = ("kAt", "At", "tt", "kAtA")
    scores = search.Phrases({text: {text: 1.0} for text in texts}).scores(frames.tolist())
    assert scores == pytest.approx({text: math.log(totals[text]) for text in texts})


@pytest.mark.parametrize(
    ("text", "sounds"),
    [("Cat!", "kAt"), ("hot dog", "hatdOg"), ("don't", "dont"), ("3", "Tri"), ("Shoobie", "Subi")],
)
def test_any_word_has_a_pronunciation(text, sounds):
    assert senses(True).lexicon.sounds(text)[0] == sounds


def test_a_toddlers_forms_come_by_rule():
    assert {"tAt", "gAt", "kA"} <= toddler_forms("kAt").keys() and "pIn" in toddler_forms("spIn")
