import json
import shutil
from contextlib import closing

import numpy as np
import pytest

from voice_game import inference
from voice_game.audio.samples import SPEAKING_RATE, power
from voice_game.cli.models import obtain
from voice_game.downloads import models
from voice_game.synthesis import synthesiser
from voice_game.synthesis.staged_voice import SOUNDING, STAGES, StagedVoice
from voice_game.synthesis.synthesiser import Sentence, Synthesiser

PHONEMES = "ðə pˈɪdʒən wˈɑːnts tə dɹˈaɪv ðə bˈʌs, bˌʌt wiː sˈeɪ nˈoʊ."  # noqa: RUF001


def published(voice):
    folder = obtain(voice, patient=True)
    synthesiser.prepare(folder)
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


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_voice_without_its_stages_speaks_as_published(tmp_path, fault):
    weights = published(models.HOST_VOICE)
    for file in models.HOST_VOICE.files:
        (tmp_path / file.name).symlink_to(weights.parent / file.name)
    if fault == "damaged":
        shutil.copytree(weights.parent / STAGES, tmp_path / STAGES)
        (tmp_path / STAGES / f"{SOUNDING}.weights").write_bytes(b"cut short")
    with closing(Synthesiser("neural", *[tmp_path / weights.name] * 2)) as voice:
        assert len(voice.render(Sentence("Hello, everybody."))) > SPEAKING_RATE / 2
