import numpy as np
import pytest

from tests.support.speakers import spoken
from voice_game.downloads import models
from voice_game.problem import Problem
from voice_game.recognition.moonshine import Moonshine


@pytest.fixture
def moonshine(vosk):
    return vosk.second


def test_the_words_that_were_said_score_best(moonshine):
    texts = ["not the forest", "not the beach", "the beach", "beach"]
    scores = moonshine.score(spoken("not the beach", "man"), texts)
    assert max(texts, key=lambda text: scores[text].score) == "not the beach"


def test_a_sentence_scores_the_same_in_a_tree_as_alone(moonshine):
    audio, said = spoken("i want the elephant", "man"), "i want the elephant"
    together = moonshine.score(audio, ["the cat is here", "i want a pig", said])
    assert together[said].score == pytest.approx(
        moonshine.score(audio, [said])[said].score, abs=0.5
    )


def test_the_last_texts_give_way_when_there_are_too_many(moonshine):
    texts = [f"{word} went to see the old grey elephant" for word in "abcdefghijklmnop"]
    assert 0 < len(scores := moonshine.score(spoken("cat"), texts)) < len(texts)
    assert list(scores) == texts[: len(scores)]


def test_it_writes_down_words_that_are_on_no_list(moonshine):
    assert "Jennifer" in moonshine.transcribe(spoken("red is jennifer", "man"))
    assert len(moonshine.transcribe(np.zeros(10, np.float32))) < 20


def test_the_graphs_are_derived_from_the_downloads_and_damage_is_named(moonshine, tmp_path):
    for remote in models.MOONSHINE.files:
        (tmp_path / remote.name).symlink_to(models.root() / models.MOONSHINE.name / remote.name)
    assert Moonshine(tmp_path).transcribe(spoken("elephant", "man")).lower().startswith("elephant")
    (tmp_path / "scorer.weights").unlink()
    with pytest.raises(Problem, match="voice-game models"):
        Moonshine(tmp_path)
