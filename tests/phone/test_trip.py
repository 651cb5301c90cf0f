"""Play by voice through the sound server, with the site's server stopped after the first load."""

import json

import pytest

from tests.support import program
from tests.support.phone import READY, SCREEN
from tests.support.site import Site

GAME = "game=airport&players=2&seed=1"
BRISK = {"names": [], "volume": 7, "speed": 7, "talk": "less"}
WATCH_WAKE_LOCKS = """
    window.wakeLocks = 0;
    const request = WakeLock.prototype.request;
    WakeLock.prototype.request = function (kind) { wakeLocks++; return request.call(this, kind); };
"""


@pytest.fixture(scope="module")
def phone(browser, built):
    """The tests share one game, and each leaves it waiting at a question."""
    with Site(built) as site, browser.visiting(site):
        browser.page.add_init_script(WATCH_WAKE_LOCKS)
        browser.having({"settings.json": json.dumps(BRISK)})
        browser.open(GAME)
        site.stop()
        browser.press("Play")
        next_question(browser)
        yield browser


def question(phone):
    return [line for line in phone.log if line["event"] == "ask"][-1]


def next_question(phone):
    """Silence is enough for a moment to join in."""
    while (ask := phone.next("ask"))["kind"] == "join_in":
        pass
    return ask


def move(phone):
    phone.answer(question(phone)["choices"][0])
    return next_question(phone)


def moves(phone):
    return [line for line in phone.log if line["event"] == "game"]


def test_part_of_a_game_is_played_by_voice(phone):
    assert phone.page.evaluate("wakeLocks") == 1
    phone.inspect("playing")
    for _ in range(3):
        move(phone)
    assert {"rolled", "loaded"} <= {made["name"] for made in moves(phone)}


def test_a_child_who_feels_sick_stops_the_game_and_another_can_join_it(phone):
    assert phone.answer("i feel sick")["command"] == "needs_grown_up"
    assert phone.next("ask")["kind"] == "paused"
    assert phone.answer("keep going")["command"] == "resume"
    next_question(phone)
    assert phone.answer("new player")["command"] == "join"
    next_question(phone)
    assert len(json.loads(phone.files()["saves/airport.json"])["seats"]) == 3


def test_a_tap_anywhere_pauses_and_another_resumes(phone):
    before = question(phone)
    phone.page.touchscreen.tap(8, 730)
    assert phone.next("ask")["kind"] == "paused"
    phone.shows("Finish")
    phone.inspect("paused")
    phone.page.keyboard.press("Space")
    assert phone.next("ask") == before


def call(phone, on):
    phone.sound.pactl("set-source-mute", "microphone", str(int(on)))


def locked_screen(phone, on):
    phone.page.evaluate(SCREEN, on)


def lost_microphone(phone, on):
    phone.browser.clear_permissions()
    phone.browser.grant_permissions([] if on else ["microphone"])


@pytest.mark.parametrize(
    ("interrupt", "message"),
    [
        (call, "Waiting for the sound"),
        (locked_screen, "Waiting for the sound"),
        (lost_microphone, "The microphone has gone"),
    ],
)
def test_an_interruption_stops_the_game_which_comes_back_at_its_question(phone, interrupt, message):
    before, made = question(phone), moves(phone)
    interrupt(phone, True)
    phone.shows(message)
    phone.inspect(interrupt.__name__)
    phone.skip_log()
    lines = len(phone.log)
    phone.say(before["choices"][0])
    phone.wait(1)
    assert phone.log[lines:] == []
    interrupt(phone, False)
    assert "lost the sound" in phone.next("say")["text"]
    assert phone.next("ask") == before
    assert moves(phone) == made


def test_it_does_not_answer_itself_through_a_late_loud_echo(phone):
    phone.sound.add_echo(1200)
    try:
        phone.page.touchscreen.tap(180, 300)
        phone.next("ask")
        phone.page.touchscreen.tap(180, 300)
        phone.next("ask")
        assert phone.next("heard")["text"] == ""
        phone.next("ask")
        assert phone.answer(question(phone)["choices"][0])["chose"]
        next_question(phone)
    finally:
        phone.sound.pactl("unload-module", "module-loopback")


def test_a_reload_in_mid_speech_comes_back_at_the_question_that_a_desktop_finds(phone, home):
    phone.answer(question(phone)["choices"][0])
    phone.next("say")
    phone.page.reload()
    phone.shows(READY)
    (home / "saves").mkdir()
    (home / "saves/airport.json").write_text(phone.files()["saves/airport.json"])
    program.run(home, "--text", "--resume", "--join-in", "--log", home / "log")
    on_the_desktop = next(line for line in program.read_log(home / "log") if line["event"] == "ask")
    phone.press("Play")
    assert "Back to" in phone.next("say")["text"]
    assert phone.next("ask") == on_the_desktop


def test_full_storage_is_announced_and_the_game_goes_on(phone):
    devtools = phone.browser.new_cdp_session(phone.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.site.origin, "quotaSize": 1})

    def told():
        move(phone)
        return any("can't save" in line.get("text", "") for line in phone.log)

    phone.until(told, "word that it cannot save")
    phone.leave()
    phone.shows("The game is not being saved")
    phone.inspect("cannot_save")
    assert "is saved, with" not in phone.page.inner_text("body")
    unsaved = phone.files()["saves/airport.json"]
    phone.press("Play")
    phone.next("say")
    phone.leave()
    phone.shows("The game is not being saved")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.site.origin})
    phone.until(phone.page.get_by_text("not being saved").is_hidden, "the warning to go")
    assert phone.files()["saves/airport.json"] != unsaved
    phone.press("Play")
    phone.next("ask")
