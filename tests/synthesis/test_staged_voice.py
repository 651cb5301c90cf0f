import json

import numpy as np
import pytest

from voice_game.audio.samples import power
from voice_game.cli.models import obtain
from voice_game.downloads import derived, models
from voice_game.synthesis import inference
from voice_game.synthesis.staged_voice import StagedVoice

PHONEMES = "ðə pˈɪdʒən wˈɑːnts tə dɹˈaɪv ðə bˈʌs, bˌʌt wiː sˈeɪ nˈoʊ."  # noqa: RUF001


def published(voice):
    folder = obtain(voice, patient=True)
    derived.prepare(voice, folder)
    return folder / voice.files[0].name


def without_chance(weights, phonemes):
    numbers = json.loads(weights.with_suffix(".onnx.json").read_text("utf-8"))["phoneme_id_map"]
    ids = [numbers[symbol][0] for symbol in "_".join(f"^{phonemes}$")]
    return {
        "input": np.int64([ids]),
        "input_lengths": np.int64([len(ids)]),
        "scales": np.float32([0, 1, 0]),
    }


@pytest.mark.parametrize("voice", models.VOICES, ids=lambda voice: voice.name)
@pytest.mark.parametrize("phonemes", [PHONEMES, PHONEMES[-5:]], ids=["in pieces", "whole"])
def test_the_stages_give_the_published_voice_s_sound(voice, phonemes):
    weights = published(voice)
    inputs = without_chance(weights, phonemes)
    wanted = inference.session(weights).run(None, inputs)[0].ravel()
    [staged] = StagedVoice(weights.parent).run(None, inputs)
    assert staged.shape == wanted.shape
    assert power(staged - wanted) < power(wanted) / 1000
