import numpy as np
import pytest

from tests.support.sayings import gloss
from tests.support.scenes import SCENES, asleep
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import meanings
from voice_game.audio.room import road_noise
from voice_game.audio.samples import LISTENING_RATE, silence
from voice_game.blocks import BLOCK_S
from voice_game.language.intent import Kind
from voice_game.listening.endpointer import LONGEST_UTTERANCE

CHATTER = [
    "grandma is baking a chocolate cake tomorrow",
    "take the next road after the bridge",
    "my teacher has a very small dog",
    "the weather will be sunny this afternoon",
]


@pytest.fixture(scope="module")
def ear_alone():
    return None


def acted_on(audio, scene, recogniser):
    found = meanings(
        audio, (asleep if scene == "asleep" else SCENES[scene])().ask.vocabulary, recogniser
    )
    return [gloss(m) for m, sure, _ in found if sure and m.kind in (Kind.ANSWER, Kind.COMMAND)]


@pytest.mark.parametrize("speaker", ["man", "woman"])
@pytest.mark.parametrize(
    ("scene", "said", "meaning"),
    [
        ("destination", "forest", "forest"),
        ("action", "fly, no, load", "load"),
        ("passenger", "i want the elephant", "elephant"),
        ("way", "hot dog", "forward"),
        ("action", "whose turn is it", "!whose_turn"),
        ("roll", "stop", "!pause"),
        ("roll", "stop stop stop", "!pause"),
    ],
)
def test_answers_and_commands_in_car_noise(vosk, speaker, scene, said, meaning):
    assert acted_on(in_car(spoken(said, speaker)), scene, vosk) == [meaning]


@pytest.mark.parametrize(
    ("scene", "said", "meaning"),
    [("destination", "not the beach", "forest"), ("game", "not airport", "pigeon")],
)
def test_a_refusal_is_mostly_understood_and_never_played(vosk, scene, said, meaning):
    takes = [in_car(spoken(said, who), seed) for who in ("man", "woman") for seed in range(5)]
    heard = [acted_on(audio, scene, vosk) for audio in takes]
    assert all(moves in ([meaning], []) for moves in heard), heard
    assert heard.count([meaning]) >= 8


@pytest.mark.parametrize(
    ("before", "after", "meaning"),
    [("um", "load", "load"), ("fly, no", "load", "load"), ("i don't want to", "load", "fly")],
)
def test_a_pause_in_an_unfinished_answer_does_not_end_it(vosk, before, after, meaning):
    pause = silence(round(0.7 * LISTENING_RATE))
    audio = np.concatenate([spoken(before, "man"), pause, spoken(after, "man")])
    assert acted_on(in_car(audio, snr_db=20), "action", vosk) == [meaning]


@pytest.mark.parametrize("engine", ["vosk", "ear_alone"])
@pytest.mark.parametrize("said", CHATTER)
def test_chatter_makes_no_move(request, engine, said):
    assert acted_on(in_car(spoken(said)), "destination", request.getfixturevalue(engine)) == []


@pytest.mark.parametrize("said", ["forest", "beach"])
def test_the_ear_alone_hears_an_answer(ear_alone, said):
    assert acted_on(in_car(spoken(said, "man"), snr_db=20), "destination", ear_alone) == [said]


def test_the_ear_alone_hears_stop(ear_alone):
    assert acted_on(in_car(spoken("stop", "man")), "roll", ear_alone) == ["!pause"]


def test_road_noise_and_digital_silence_yield_nothing(vosk):
    for audio in (road_noise(5 * LISTENING_RATE, 0.05, seed=1), silence(LISTENING_RATE)):
        assert list(meanings(audio, SCENES["roll"]().ask.vocabulary, vosk)) == []


def test_endless_talk_is_cut_off(vosk):
    audio = in_car(np.concatenate([spoken(said) for said in CHATTER]))
    _, _, first_s = next(meanings(audio, SCENES["roll"]().ask.vocabulary, vosk))
    assert first_s < LONGEST_UTTERANCE * BLOCK_S + 1.5 < len(audio) / LISTENING_RATE


@pytest.mark.parametrize(
    ("scene", "said", "meaning"),
    [
        ("action", "take off", "fly"),
        ("roll", "dice", "roll"),
        ("asleep", "i want to play a game", "wake"),
    ],
)
def test_another_listed_name_for_an_answer_is_acted_on(vosk, scene, said, meaning):
    heard = [acted_on(in_car(spoken(said, voice)), scene, vosk) for voice in ("man", "woman")]
    assert heard == [[meaning]] * 2


def test_a_garbled_refusal_does_not_beat_the_sentence_that_was_said(vosk):
    said = in_car(spoken("pigeon no airport", "child"), 110)
    assert "pigeon" not in acted_on(said, "game", vosk)


def test_the_wake_phrase_wakes_and_other_talk_does_not(vosk):
    assert acted_on(in_car(spoken("let's play a game")), "asleep", vosk) == ["wake"]
    assert "wake" not in acted_on(in_car(spoken("let's go to the park")), "asleep", vosk)
