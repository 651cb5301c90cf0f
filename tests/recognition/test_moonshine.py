import numpy as np
import pytest

from tests.support.speakers import spoken


@pytest.fixture
def moonshine(vosk):
    return vosk.second


def test_the_words_that_were_said_score_best(moonshine):
    texts = ["not the forest", "not the beach", "the beach", "beach"]
    scores = moonshine.score(moonshine.encode(spoken("not the beach", "man")), texts)
    assert max(texts, key=lambda text: scores[text].score) == "not the beach"


def test_a_sentence_scores_the_same_in_a_tree_as_alone(moonshine):
    audio, said = moonshine.encode(spoken("i want the elephant", "man")), "i want the elephant"
    together = moonshine.score(audio, ["the cat is here", "i want a pig", said])
    assert together[said].score == pytest.approx(
        moonshine.score(audio, [said])[said].score, abs=0.5
    )


def test_the_last_texts_give_way_when_there_are_too_many(moonshine):
    texts = [f"{word} went to see the old grey elephant" for word in "abcdefghijklmnop"]
    assert 0 < len(scores := moonshine.score(moonshine.encode(spoken("cat")), texts)) < len(texts)
    assert list(scores) == texts[: len(scores)]


def test_it_writes_down_words_that_are_on_no_list(moonshine):
    assert "Jennifer" in moonshine.write(moonshine.encode(spoken("red is jennifer", "man"))).text
    assert len(moonshine.write(moonshine.encode(np.zeros(10, np.float32))).text) < 20


def test_writing_with_the_cache_scores_a_sentence_as_the_tree_does(moonshine):
    encoded = moonshine.encode(spoken("i want the elephant", "man"))
    written, said = moonshine.write(encoded), "i want the elephant"
    assert written.text.lower().startswith(said)
    assert written.score == pytest.approx(moonshine.score(encoded, [said])[said].score, abs=1)
