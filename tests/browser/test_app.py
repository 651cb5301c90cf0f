"""The Python side of the phone app, with no browser."""

import asyncio
import json
import random
import re

import pytest

from tests.support.scenes import SCENES
from tests.support.speakers import CHECKOUT
from tests.support.typed_page import TypedPage
from voice_game.browser.echo_delay import EchoDelay
from voice_game.language.intent import Kind
from voice_game.turn_taking import BLOCK_S, ECHO_TAIL_S

SAVE = "saves/airport.json"
RELEASED = CHECKOUT / "tests/storage/fixtures/v1"


def playing(*answers, files=None, **query):
    page = TypedPage(files)
    asyncio.run(page.play(**{"game": "airport", "players": "2", "seed": "1"} | query))
    for answer in answers:
        asyncio.run(page.type(answer))
    return page


def said(page):
    return " ".join(line["text"] for line in page.lines if line["event"] == "say")


def test_a_step_is_saved_before_it_is_spoken():
    page = playing()
    page.calls.clear()
    asyncio.run(page.type("roll"))
    [save, say] = [call for call in page.calls if call[0] in ("save", "say")]
    assert (save[0], say[0]) == ("save", "say")
    assert json.loads(json.loads(save[1])[SAVE])["steps"]


def test_a_failure_to_save_is_told_once_and_made_good_later():
    page = playing()
    page.full, before = True, page.files
    for _ in range(3):
        asyncio.run(page.type())
    assert said(page).count("can't save") == 1
    assert page.files == before
    page.full = False
    asyncio.run(page.type("say it again"))
    assert playing(files=page.files, resume=True).lines[-1] == page.lines[-1]


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_a_save_from_the_first_release_opens(game):
    name = f"saves/{game}.json"
    assert "Back to" in said(playing(files={name: (RELEASED / name).read_text()}, resume=True))


def test_a_damaged_save_is_put_aside():
    page = playing(files={SAVE: "{", "settings.json": "[", "family.json": "7"})
    assert "damaged" in said(page)
    assert page.files[f"{SAVE}.damaged"] == "{"


def test_a_newer_save_is_left_alone():
    newer = '{"version": 999}'
    page = playing("roll", files={SAVE: newer})
    assert "newer" in said(page)
    assert page.files[SAVE] == newer
    assert playing(files=page.files, resume=True).lines[-1] == page.lines[-1]


@pytest.mark.parametrize(
    ("query", "fix"),
    [
        ({"game": "chess"}, "airport or pigeon"),
        ({"players": "0"}, "1 to 4"),
        ({"players": "Ana,?,Ben"}, "letter"),
        ({"rules": "mine"}, "quick"),
        ({"seed": "lucky"}, "whole number"),
    ],
)
def test_a_mistake_in_the_address_names_its_fix(query, fix):
    assert fix in TypedPage().app.mistake(json.dumps(query))


def test_what_the_page_says_you_can_say_is_understood():
    phrases = re.findall("<q>(.*?)</q>", (CHECKOUT / "web/index.html").read_text())
    ask = SCENES["passenger"]().ask
    assert len(phrases) > 8
    assert [p for p in phrases if ask.typed(p).intent.kind is not Kind.COMMAND] == []


def tail_s(delay_s, echo_db, sentences=(60, 110, 40, 70), echo=None):
    """After one speech, and the family's turn before it."""
    chance, echo = random.Random(1), echo or EchoDelay()
    for _ in range(200):
        echo.note(chance.uniform(0, 30), False, False)
    sounding = [on for blocks in sentences for on in [True] * blocks + [False] * 10]
    late = [False] * round(delay_s / BLOCK_S) + sounding
    for now, then in zip(sounding, late, strict=False):
        echo.note(chance.gauss(2, 1) + then * chance.uniform(0, echo_db), now, True)
    return echo.tail_s()


@pytest.mark.parametrize("delay_s", [0, 0.3, 1.1, 2.0])
@pytest.mark.parametrize("echo_db", [6, 40])
def test_the_wait_for_an_echo_follows_its_delay(delay_s, echo_db):
    # The chime ends about 0.5 s after the voice, and must not be taken for an answer.
    assert delay_s + 0.55 < tail_s(delay_s, echo_db) < delay_s + 0.8


def test_the_first_speech_through_a_late_speaker_lengthens_the_wait():
    echo = EchoDelay()
    assert max(tail_s(0, 40, echo=echo) for _ in range(3)) < 0.8
    assert 1.75 < tail_s(1.2, 40, (50, 70), echo) < 2.0


def test_with_no_echo_the_usual_wait_stands():
    assert tail_s(2.0, echo_db=0) == ECHO_TAIL_S
