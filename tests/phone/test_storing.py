"""The download, and what can go wrong with it."""

import re

from tests.support import program
from tests.support.phone import READY
from tests.support.site import FOLDER, PAGE, edited, titled

LATE_PIECE = re.compile(r"HCLr.*\.4\.bin")
WAITING = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"
UPDATE = "async () => { await (await navigator.serviceWorker.ready).update() }"
FORGET = """async (part) => {
    const cache = await caches.open(`voice-game ${location.pathname}`);
    for (const key of await cache.keys()) if (key.url.includes(part)) await cache.delete(key);
}"""


def test_the_whole_site_is_at_most_110_megabytes(built):
    assert sum(file.stat().st_size for file in built.rglob("*")) <= 110e6


def test_a_broken_download_says_so_and_goes_on_from_where_it_was(phone):
    site = phone.site

    def stall(path, data):
        if LATE_PIECE.search(path):
            site.released.wait()
            return data[: len(data) // 2]
        return data

    site.spoil = stall
    phone.open(expecting="Packing for the trip")
    phone.until(lambda: any(map(LATE_PIECE.search, site.requests)), "the model")
    assert 0 < phone.page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    assert READY not in phone.page.inner_text("body")
    assert phone.page.get_by_role("button", name="Play").is_disabled()
    phone.inspect("downloading")
    phone.seat(["Leo", "3"])
    phone.page.reload()
    phone.until(lambda: phone.seated("Age")[:1] == ["3"], "what was typed")
    site.released.set()
    phone.shows("The download stopped")
    phone.inspect("download_broken")

    site.spoil = lambda path, data: data[::-1] if "HCLr" in path else data
    site.requests.clear()
    phone.press("Try again")
    phone.shows("Something else arrived")
    assert all(LATE_PIECE.search(path) or path == "service-worker.js" for path in site.requests)

    site.spoil = lambda path, data: data
    phone.shows(READY)
    assert "Leo" in phone.files()["settings.json"]

    site.stop()
    phone.page.evaluate(FORGET, "HCLr")
    phone.open(expecting="cleared from this phone")
    phone.inspect("storage_cleared")
    phone.page.evaluate(FORGET, "")
    phone.open(expecting="It will download again when you have Wi-Fi")
    phone.inspect("all_cleared")


def test_full_storage_says_how_much_to_free(phone):
    devtools = phone.browser.new_cdp_session(phone.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.site.origin, "quotaSize": 5e6})
    phone.open(expecting="Free about")
    phone.inspect("storage_full")


def test_an_update_waits_until_the_app_is_closed_and_keeps_a_desktops_save(phone, home, tmp_path):
    options = ["--game", "pigeon", "--players", "Ana,Ben", "--seed", 4, "--log", home / "log"]
    program.run(home, "--text", *options, typed="spin\n")
    left_at = [line for line in program.read_log(home / "log") if line["event"] == "ask"][-1]
    save = {"saves/pigeon.json": (home / "saves/pigeon.json").read_text()}
    phone.having(save)
    phone.open()
    phone.press("Play")
    assert "didn't finish" in phone.next("say")["text"]

    phone.site.files = edited(phone.site.files, tmp_path / "newer", {PAGE: titled(b"Newer")})
    phone.site.requests.clear()
    phone.page.evaluate(UPDATE)
    phone.until(lambda: phone.page.evaluate(WAITING), "the update")
    assert set(phone.site.requests) == {"service-worker.js", PAGE}
    phone.next("ask")
    phone.answer("keep going")
    assert phone.next("ask") == left_at
    assert phone.page.title() == "Voice game"

    phone.site.stop()

    def reopened():
        phone.page.close()
        phone.page = phone.new_tab()
        phone.wait(1)
        phone.page.goto(phone.site.url)
        return phone.page.title() == "Newer"

    phone.until(reopened, "the new version")
    phone.shows(READY)
    assert save.items() <= phone.files().items()


def test_a_lost_script_and_a_sign_in_page_are_named_and_got_over_without_a_tap(phone):
    site = phone.site
    site.spoil = lambda path, data: b"" if re.search(r"index-.*\.(js|css)", path) else data
    phone.open(expecting="The download stopped")
    site.signing_in = lambda name: name == "service-worker.js"
    site.spoil = lambda path, data: data
    phone.shows("sign-in page")
    phone.inspect("sign_in")
    site.signing_in = lambda name: False
    phone.shows(READY)


def test_two_tabs_download_once_and_a_lost_stylesheet_is_fetched_again(phone):
    site = phone.site
    site.spoil = lambda path, data: (
        b"" if site.requests.count(path[len(FOLDER) :]) < 2 and path.endswith(".css") else data
    )
    phone.page.goto(site.url)
    first, phone.page = phone.page, phone.new_tab()
    phone.page.goto(site.url)
    phone.until(
        lambda: "another tab" in first.inner_text("body") + phone.page.inner_text("body"), "both"
    )
    assert len([path for path in site.requests if LATE_PIECE.search(path)]) == 1
    phone.until(
        lambda: first.evaluate("getComputedStyle(document.body).margin") == "0px", "the style"
    )


def test_a_cleared_version_gives_way_to_the_update_that_was_waiting(phone, tmp_path):
    phone.open()
    phone.site.files = edited(phone.site.files, tmp_path / "newer", {PAGE: titled(b"Newer")})
    phone.page.evaluate(UPDATE)
    phone.until(lambda: phone.page.evaluate(WAITING), "the update")
    phone.page.evaluate(FORGET, "")
    phone.open()
    phone.open()
    assert phone.page.title() == "Newer"
