"""Play with the page really hidden behind another, as it is behind a map."""

import pytest

from tests.support.site import Site
from tests.support.tabs import PhoneWithTabs

KEEP_THE_BUTTONS = """
    window.buttons = {};
    MediaSession.prototype.setActionHandler = (name, pressed) => (buttons[name] = pressed);
    null;
"""


@pytest.fixture(scope="module")
def phone(tmp_path_factory, built_with_a_voice):
    profile = tmp_path_factory.mktemp("profile")
    with Site(built_with_a_voice) as site, PhoneWithTabs(profile) as phone:
        phone.visit(site, "game=airport&players=2&rules=quick&seed=1")
        phone.page.evaluate(KEEP_THE_BUTTONS)
        site.stop()
        yield phone


def test_the_check_finds_whether_sound_arrives_behind_a_map(phone):
    def verdict(muted):
        phone.press("Check it behind a map")
        phone.shows("Open your map")
        with phone.behind_the_map():
            phone.sound.pactl("set-source-mute", "microphone", muted)
            phone.wait(8.5)
        phone.sound.pactl("set-source-mute", "microphone", "0")
        phone.until(lambda: "This phone" in phone.page.inner_text("#verdict"), "the verdict")
        return phone.page.inner_text("#verdict")

    assert "can play behind" in verdict("0") and "stops behind" in verdict("1")


def test_a_hidden_game_plays_waits_for_a_lost_microphone_and_heeds_the_cars_buttons(phone):
    phone.press("Play")
    with phone.behind_the_map():
        phone.next("ask")
        assert phone.answer("roll")["chose"] == "roll"
        asked = phone.next("ask")
        phone.sound.pactl("set-source-mute", "microphone", "1")
        phone.shows("Waiting for the sound")
        phone.sound.pactl("set-source-mute", "microphone", "0")
        assert phone.next("ask") == asked
        phone.page.evaluate("buttons.pause()")
        assert phone.next("ask")["kind"] == "paused"
        phone.page.evaluate("buttons.play()")
        assert phone.next("ask") == asked
    phone.leave()


def test_it_floats_over_the_map_until_the_game_is_left(phone):
    phone.press("Play over the map")
    phone.until(lambda: phone.page.evaluate("!!document.pictureInPictureElement"), "the picture")
    phone.next("say")
    phone.leave()
    phone.until(lambda: phone.page.evaluate("!document.pictureInPictureElement"), "it to go")
