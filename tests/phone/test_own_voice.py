"""The site with the host's own voice, in a browser that has no other, and with an echo."""

import json

import pytest

from tests.support.phone import STAGED_CRASH, Phone
from tests.support.site import Site

NO_VOICES = "delete window.speechSynthesis; delete Window.prototype.speechSynthesis"
TAP_FINISH_AT_ONCE = """{
    const button = document.getElementById("finish");
    const watcher = new MutationObserver(() => (button.click(), watcher.disconnect()));
    watcher.observe(button, { attributeFilter: ["hidden"] });
}"""
COUNT_SPEECH = """
    window.spokenSeconds = 0;
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (audio, channel) {
        spokenSeconds += audio.filter((sample) => Math.abs(sample) > 0.01).length / this.sampleRate;
        copy.call(this, audio, channel);
    };
"""


@pytest.fixture(scope="module")
def phone(tmp_path_factory, built_with_a_voice):
    profile = tmp_path_factory.mktemp("profile")
    with Site(built_with_a_voice) as site, Phone(profile) as browser, browser.visiting(site):
        browser.page.add_init_script(f"{NO_VOICES};{COUNT_SPEECH}")
        browser.open("seed=1")
        site.stop()
        yield browser


def test_a_parent_says_a_name_that_the_host_lacks(phone):
    phone.seat(["Tadhg"])
    phone.shows("It has no recording of this name")
    phone.inspect("unrecorded")
    phone.page.get_by_role("button", name="Say it").first.tap()
    phone.shows("Say just the name")
    phone.wait(0.5)
    phone.say("tiger")
    phone.shows("The host says Tadhg")
    phone.until(lambda: phone.page.evaluate("spokenSeconds") > 0.3, "the name to be played")
    assert len(phone.files()["names/tadhg"]) > 10_000
    phone.page.evaluate("spokenSeconds = 0")


def test_a_parent_chooses_on_the_page(phone):
    for choice in ("Pigeon chase", "Busy, Busy Airport", "Quick", "20 min"):
        phone.page.get_by_label(choice).tap()
    phone.seat(["Leo", "x"], ["Maya", "5"])
    phone.press("Play")
    phone.shows("age in whole years")
    phone.seat(["Leo", "5"])
    phone.inspect("chosen")


def test_it_speaks_and_does_not_answer_itself_and_finish_ends_the_game(phone):
    phone.sound.add_echo(250)
    try:
        phone.press("Play")
        phone.next("ask")
        assert phone.page.evaluate("spokenSeconds") > 5
        assert not any(line["event"] == "heard" for line in phone.log)
        assert phone.answer("roll")["chose"] == "roll"
        assert phone.next("ask", "heard")["choices"] == ["pig", "cat"]
    finally:
        phone.sound.pactl("unload-module", "module-loopback")
    # The second half of a double tap comes the moment that Finish does.
    phone.page.evaluate(TAP_FINISH_AT_ONCE)
    phone.page.touchscreen.tap(180, 600)
    phone.shows("Keep going")
    phone.inspect("paused")
    phone.press("Finish")
    phone.shows("is saved, with Leo, Maya")
    phone.inspect("saved")


def test_a_crash_in_the_dark_is_shown_and_spoken(phone):
    phone.press("Play")
    phone.next("say")
    phone.page.evaluate("spokenSeconds = 0")
    worker = next(worker for worker in phone.page.workers if "/worker-" in worker.url)
    worker.evaluate("(why) => { setTimeout(() => { throw new Error(why) }) }", STAGED_CRASH)
    phone.shows("stopped unexpectedly")
    assert phone.page.get_by_role("dialog").is_hidden()
    phone.until(lambda: phone.page.evaluate("spokenSeconds") > 1, "the last words")
    phone.inspect("crashed")
    assert phone.page.evaluate("history.state") is None


def test_postcards_are_shown_as_text(phone):
    met = {
        "<b>Maya": {
            "helped": False,
            "met": [["airport", "cat", 0, True], ["airport", "pig", 0, False]],
        }
    }
    phone.files(
        {"family.json": json.dumps({"party": [], "names": [], "told": {}, "children": met})}
    )
    phone.open()
    assert phone.page.locator("#postcards li").count() == 1
    phone.shows("To <b>Maya, from the cat")
    phone.inspect("postcards")
