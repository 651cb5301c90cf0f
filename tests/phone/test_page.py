"""The page before Play."""

import json
from pathlib import Path

import pytest

from tests.support.phone import LEFT, READY, on_the_desktop
from tests.support.site import Site

NO_VOICE = "SpeechSynthesis.prototype.getVoices = () => [{lang: 'en-US', localService: false}]"
FAILING_VOICE = "speechSynthesis.speak = (it) => setTimeout(() => it.onerror?.()); null"
ELSEWHERE = "(url) => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
# The news that a session has finished comes late, as it does from a worker that has fallen behind.
HOLD_THE_FINISH = """() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...given) {
        const send = () => postMessage.apply(this, given);
        if (!JSON.stringify(given[0]).includes('"finished"')) return send();
        MessagePort.prototype.postMessage = postMessage;
        self.release = send;
    };
}"""
# A second Python in the game's own worker, from the same files, is given typed answers.
IN_THE_WORKER = """async ([site, wheels, script, games]) => {
    const python = await (await import(`${site}assets/python/pyodide.mjs`)).loadPyodide();
    for (const wheel of wheels) {
        python.unpackArchive(await (await fetch(`${site}assets/${wheel}`)).arrayBuffer(), "zip");
    }
    python.runPython(script);
    return python.runPythonAsync(`json.dumps([await typed_game(query) for query in ${games}])`);
}"""


@pytest.fixture(scope="module")
def phone(browser, built):
    """The tests share one page, and each leaves it ready."""
    with Site(built) as site, browser.visiting(site):
        browser.open()
        yield browser


def game_worker(phone):
    return next(worker for worker in phone.page.workers if "/worker-" in worker.url)


def test_the_page_is_installable_and_works_by_keyboard_in_light_and_dark(phone):
    assert phone.devtools("Page.getInstallabilityErrors")["installabilityErrors"] == []
    phone.page.emulate_media(color_scheme="dark")
    phone.inspect("ready_dark")
    phone.page.emulate_media(color_scheme="light")
    phone.inspect("ready")
    phone.page.focus("#add-child")
    for name in ("game", "rules", "minutes", "play", "microphone", "check", "check-behind"):
        phone.page.keyboard.press("Tab")
        assert (
            phone.page.evaluate("document.activeElement.id || document.activeElement.name") == name
        )


def test_neither_the_page_nor_its_workers_can_reach_another_address(phone, built):
    with Site(built) as other:
        for place in (phone.page, *phone.page.workers):
            assert place.evaluate(ELSEWHERE, other.url) == "refused"
        assert len(phone.page.workers) >= 2
        assert other.requests == []


def test_the_same_seed_and_answers_give_the_desktops_log(phone, built, tmp_path):
    games = [
        {"game": "airport", "players": "2", "seed": "7", "rules": "team"},
        {"game": "airport", "players": "3", "seed": "9"},
        {"game": "pigeon", "players": "1", "seed": "8", "rules": "quick"},
    ]
    wheels = [wheel.name for wheel in built.glob("assets/*.whl")]
    script = (Path(__file__).parents[1] / "support/typed_page.py").read_text()
    given = [phone.site.url, wheels, script, json.dumps(games)]
    logs = json.loads(game_worker(phone).evaluate(IN_THE_WORKER, given))
    for query, log in zip(games, logs, strict=True):
        assert "end" in {line["event"] for line in log}
        assert on_the_desktop(tmp_path / query["seed"], query, log) == log


def pass_the_check(phone):
    phone.press("Check the sound")
    phone.shows("Listening.")

    def heard():
        phone.say("airport")
        phone.wait(1)
        return phone.page.get_by_text("both work").is_visible()

    phone.until(heard, "the verdict")


def test_the_sound_check_speaks_and_hears(phone):
    pass_the_check(phone)
    phone.until(phone.page.get_by_role("meter").is_hidden, "the check to end")
    phone.shows("The microphone is")
    phone.inspect("checked")


def test_the_advice_of_a_failed_check_stays(phone):
    phone.press("Check the sound")
    phone.shows("You should hear a chime")
    phone.inspect("checking")
    phone.shows("check again")
    phone.until(lambda: not phone.page.evaluate("speechSynthesis.speaking"), "the last words")
    phone.wait(1)
    phone.inspect("check_failed")
    assert "check again" in phone.page.inner_text("#verdict")


def test_the_late_end_of_a_check_does_not_end_the_game_that_follows_it(phone):
    worker = game_worker(phone)
    worker.evaluate(HOLD_THE_FINISH)
    pass_the_check(phone)
    phone.until(lambda: worker.evaluate("'release' in self"), "the check to finish")
    phone.press("Play")
    worker.evaluate("release()")
    phone.next("ask")
    phone.leave()


def test_the_site_carries_its_notices(built):
    notices = (built / "licences.txt").read_text()
    owed = ("Alpha Cephei", "Mozilla Public License", "libopus", "comlink", "transitions", "PSF")
    assert [name for name in owed if name not in notices] == []


def test_a_refused_microphone_says_how_to_allow_it(phone, request):
    request.addfinalizer(lambda: phone.browser.grant_permissions(["microphone"]))
    phone.browser.clear_permissions()
    phone.browser.grant_permissions([])
    phone.press("Play")
    phone.shows("The microphone is not allowed")
    phone.inspect("microphone_refused")


def test_a_voice_that_fails_says_how_to_mend_it(phone):
    phone.page.evaluate(FAILING_VOICE)
    phone.press("Play")
    phone.shows("voice did not speak")
    phone.inspect("voice_failed")
    phone.page.evaluate("delete speechSynthesis.speak")


def test_names_are_checked_and_stay_text(phone):
    phone.seat(["Ana"], ["ana"])
    phone.press("Play")
    phone.shows("give each player a different name")
    phone.inspect("names_wrong")
    phone.seat(["<img src=x>Zoë"], ["{Ben}"])
    phone.press("Play")
    phone.next("say")
    phone.leave()
    phone.open("game=airport")
    assert phone.seated() == ["<img src=x>Zoë", "{Ben}"]
    phone.press("Play")
    assert "<img src=x>Zoë" in phone.next("say")["text"]
    assert phone.page.locator("img").count() == 0
    phone.page.keyboard.press("Escape")
    phone.until(lambda: phone.page.evaluate(LEFT), "the page")


def test_the_form_keeps_everything_and_forget_erases_a_child(phone):
    phone.open("minutes=7")
    assert phone.page.get_by_label("7 min", exact=True).is_checked()
    phone.seat(["Leo", "3"], ["Maya", "6"])
    phone.page.get_by_label("Two hours").tap()
    phone.until(lambda: '"Maya": 6' in phone.files()["settings.json"], "the ages to be kept")
    phone.open()
    assert (phone.seated(), phone.seated("Age")) == (["Leo", "Maya"], ["3", "6"])
    assert phone.page.get_by_label("Two hours").is_checked()
    phone.inspect("children")
    phone.page.get_by_label("No hurry").tap()
    phone.page.once("dialog", lambda asked: asked.accept())
    phone.page.get_by_role("button", name="Forget").first.tap()
    phone.until(lambda: phone.seated() == ["Maya", ""], "Leo to go")
    assert phone.seated("Age") == ["6", ""] and "Leo" not in json.dumps(phone.files())


def test_an_opening_that_a_call_drowned_is_said_again(phone):
    phone.open("game=pigeon&players=2")
    phone.seat(["Ana"], ["Ben"])
    phone.sound.pactl("set-source-mute", "microphone", "1")
    phone.press("Play")
    phone.shows("Waiting for the sound")
    assert "Ben is Blue" in phone.next("say")["text"]
    phone.sound.pactl("set-source-mute", "microphone", "0")
    assert "Ben is Blue" in phone.next("say")["text"]
    phone.leave()


def test_a_second_tab_waits_for_the_first(phone):
    first, phone.page = phone.page, phone.new_tab()
    phone.open("players=9", expecting="open in another tab")
    phone.inspect("second_tab")
    first.close()
    phone.shows("give a number from 1 to 4")
    phone.inspect("address")
    phone.page.get_by_role("link", name="start without it").tap()
    phone.shows(READY)


def test_a_voice_that_needs_a_server_is_never_used(phone):
    phone.page.add_init_script(NO_VOICE)
    phone.open(expecting="no offline English voice")
    phone.inspect("no_voice")
    phone.page.close()
    phone.page = phone.new_tab()
