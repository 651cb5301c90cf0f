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
from voice_game.dialogue.stakes import typed
from voice_game.language.intent import Kind
from voice_game.listening.turn_taking import BLOCK_S, ECHO_TAIL_S

SAVE = "saves/airport.json"
RELOADED = json.dumps({"game": "airport", "until": None, "bedtime": False})
RELEASED = CHECKOUT / "tests/storage/fixtures/phone_1_1_0.json"


async def playing(*answers, files=None, **query):
    page = TypedPage(files)
    await page.play(**{"game": "airport", "players": "2", "seed": "1"} | query)
    for answer in answers:
        await page.type(answer)
    return page


def said(page):
    return " ".join(line["text"] for line in page.lines if line["event"] == "say")


def test_a_step_is_saved_before_it_is_spoken():
    calls = [call for call in asyncio.run(playing("roll")).calls if call[0] in ("save", "say")]
    saved = [at for at, call in enumerate(calls) if SAVE in call[1]][-1]
    assert json.loads(json.loads(calls[saved][1])[SAVE])["steps"]
    assert [call[0] for call in calls[saved:]].count("say") == 1


def test_a_reload_keeps_the_timer_bedtime_and_a_sleeper_but_resumes_no_other_game():
    def reloaded(page):
        place = [call[1] for call in page.calls if call[0] == "place"][-1]
        return asyncio.run(playing(files=page.files, resume=place))

    before = asyncio.run(playing("roll", "we have ten minutes", "it's bedtime", "skip blue"))
    place = json.loads([call[1] for call in reloaded(before).calls if call[0] == "place"][-1])
    assert place["bedtime"] and place["until"] and "Back to Airport." in said(reloaded(before))
    choosing = asyncio.run(playing("roll", "start over", "new game"))
    assert "Back to" not in said(reloaded(choosing))


def test_a_database_of_release_1_1_0_opens_whole():
    files = json.loads(RELEASED.read_text())
    page = asyncio.run(playing("who's on my plane red", files=files, resume=RELOADED))
    assert "Back to Airport" in said(page) and "Zoë has the pig on board" in said(page)
    assert [*ages_shown(json.loads(asyncio.run(TypedPage(files).app.open())))] == ["Zoë", "Ben"]
    assert json.loads([call for call in page.calls if call[0] == "say"][-1][1])["volume"] == 8
    assert files.keys() <= page.files.keys()


@pytest.mark.parametrize(
    ("query", "fix"),
    [
        ({"game": "chess"}, "airport or pigeon"),
        ({"players": "0"}, "1 to 4"),
        ({"players": "Ana,Ben"}, "type the names on the page"),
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
    assert [p for p in phrases if typed(ask, p).intent.kind is not Kind.COMMAND] == []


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


def test_a_tap_in_the_closing_speech_pauses_and_then_gives_the_result():
    async def tapped():
        page = await playing(minutes="1")
        while page.session.ask:
            await page.session.take(typed(page.session.ask, "you pick"))
        await page.session.tap()
        paused, before = page.session.ask.resting and SAVE in page.files, said(page).count(" win")
        await page.session.tap()
        return paused, said(page).count(" win") - before, page.session.ask

    assert asyncio.run(tapped()) == (True, 1, None)


def ages_shown(overview):
    return {child["name"]: child["age"] for child in overview["children"]}


async def edited(*edits):
    """Leo is three and Maya six. Then each edit gives the rows as name, age and former name."""
    page = TypedPage()
    for batch in ([[("Leo", "3", ""), ("Maya", "6", "")]], edits):
        await (page := TypedPage(page.files)).app.open()
        for rows in batch:
            named = [dict(zip(("name", "age", "was"), row, strict=True)) for row in rows]
            mistake = await page.app.seat(json.dumps(named))
    return mistake or ages_shown(json.loads(await TypedPage(page.files).app.open())), page.files


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ([[("Maya", "3", "Leo")]], {"Maya": "6"}),
        ([[("Maya", "3", "Leo"), ("Leo", "6", "Maya")]], {"Maya": "6", "Leo": "3"}),
        ([[("Sam", "3", "Leo")]], {"Sam": ""}),
        ([[("Leo", "", "Leo")]], {"Leo": ""}),
        ([[("Sa", "4", "")], [("Sam", "4", "Sa")]], {"Sam": "4"}),
    ],
)
def test_no_edit_gives_a_child_anothers_age(edits, shown):
    found, files = asyncio.run(edited(*edits))
    assert found == shown and '"Sa"' not in "".join(files.values())


@pytest.mark.parametrize("name", ["Leo (3)", "Leo, Maya", "Leo and Maya"])
def test_a_row_holds_one_name(name):
    assert "each child a row" in asyncio.run(edited([(name, "", "")]))[0]
