"""The Python side of the phone app, with no browser."""

import asyncio
import json
import random
import re

import pytest

from tests.support.scenes import SCENES
from tests.support.speakers import CHECKOUT
from tests.support.typed_page import TypedPage
from voice_game.blocks import BLOCK_S
from voice_game.browser.echo_delay import EchoDelay
from voice_game.dialogue.stakes import typed
from voice_game.language.intent import Kind
from voice_game.listening.turn_taking import ECHO_TAIL_S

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
    phrases = re.findall("<dt><q>(.*?)</q>", (CHECKOUT / "web/index.html").read_text())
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


async def with_tadhg(files=None):
    page = TypedPage(files, json.dumps({"host": {"zoe": [0, 0, 1]}}))
    await page.app.open()
    await page.app.seat(json.dumps([{"name": n, "age": "", "was": ""} for n in ("Zoë", "Tadhg")]))
    return page


def test_a_name_with_no_recording_is_a_colour_on_the_page_and_in_the_log():
    async def run():
        await (page := await with_tadhg()).play(game="airport")
        return json.loads(page.app.overview())["children"], said(page)

    children, logged = asyncio.run(run())
    assert [(c["called"], c["byColour"]) for c in children] == [("Zoë", False), ("Blue", True)]
    assert "Zoë is Red" in logged and "Tadhg" not in logged


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_name_that_a_parent_says_is_spoken_until_the_child_is_forgotten(by_voice):
    async def run():
        await (page := await with_tadhg()).app.keep_name("Tadhg", "AAEC")
        await (page := await with_tadhg(page.files)).play(game="airport")
        assert "Tadhg is Blue" in said(page) and '["AAEC"]' in page.app.greeting("Tadhg")
        for words in ("forget Tadhg", "erase") * by_voice:
            await page.type(words)
        if not by_voice:
            await page.app.forget("Tadhg")
        return json.dumps(page.files).lower()

    assert not re.search("tadhg|aaec", asyncio.run(run()))


def test_a_recording_does_not_outlast_a_name_that_was_mistyped():
    page = TypedPage({"names/tagd": "AAEC"})
    asyncio.run(page.app.open())
    assert not page.files


def test_a_database_that_cannot_be_read_is_not_shown_as_an_empty_one():
    async def fail():
        return json.dumps({"failure": "UnknownError"})

    page = TypedPage()
    page.load = fail
    asyncio.run(page.app.open())
    assert ("saving", "unread") in page.calls


def test_the_page_and_the_host_agree_about_a_game_with_no_move():
    files = asyncio.run(playing()).files
    assert json.loads(asyncio.run(TypedPage(files).app.open()))["saved"]
    assert "didn't finish" in said(asyncio.run(playing(files=files, seed="2")))


def test_a_reload_before_a_new_games_first_move_does_not_give_the_old_game():
    old = asyncio.run(playing("roll")).files
    new = asyncio.run(playing("new game", files=old, seed="2"))
    place = [call[1] for call in new.calls if call[0] == "place"][-1]
    reloaded = asyncio.run(playing(files=new.files, resume=place, seed="3"))
    assert reloaded.session.ask.kind == "roll" and "Back to" not in said(reloaded)


def test_an_animal_shows_at_once_goes_with_oops_and_never_costs_a_postcard():
    async def shown(page):
        return json.loads(await TypedPage(page.files).app.open())

    async def run():
        met = [["airport", animal, 0, True] for animal in ("cat", "pig")]
        family = {"version": 2, "party": [], "names": [], "told": {}}
        family["children"] = {"Leo": {"helped": False, "met": met}}
        page = TypedPage({"family.json": json.dumps(family)})
        await page.app.open()
        await page.app.seat(json.dumps([{"name": "Leo", "age": "", "was": ""}]))
        await page.play(game="airport", seed="1")
        while len((now := await shown(page))["children"][0]["animals"]) == 2:
            await page.type(page.session.ask.choices[-1])
            assert {"cat", "pig"} <= {card["from"] for card in (await shown(page))["postcards"]}
        await page.type("oops")
        return [one["children"][0]["animals"] for one in (now, await shown(page))]

    flown, undone = asyncio.run(run())
    assert len(flown) > 2 and sorted(undone) == ["cat", "pig"]
