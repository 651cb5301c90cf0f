"""The download, and what can go wrong with it."""

import hashlib
import shutil

from tests.support import program
from tests.support.phone import READY

WAITING = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"
FORGET = """async (part) => {
    const cache = await caches.open(`voice-game ${location.pathname}`);
    for (const key of await cache.keys()) if (key.url.includes(part)) await cache.delete(key);
}"""


def test_the_whole_site_is_at_most_120_megabytes(built):
    assert sum(file.stat().st_size for file in built.rglob("*")) <= 120e6


def test_a_broken_download_says_so_and_goes_on_from_where_it_was(phone):
    site = phone.site

    def stall(path, data):
        if "HCLr" in path:
            site.released.wait()
            return data[: len(data) // 2]
        return data

    site.spoil = stall
    phone.open(expecting="Packing for the trip")
    phone.until(lambda: any("HCLr" in path for path in site.requests), "the model")
    assert 0 < phone.page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    assert READY not in phone.page.inner_text("body")
    assert phone.page.get_by_role("button", name="Play").is_disabled()
    phone.inspect("downloading")
    site.released.set()
    phone.shows("The download stopped")
    phone.inspect("download_broken")

    site.spoil = lambda path, data: data[::-1] if "HCLr" in path else data
    site.requests.clear()
    phone.press("Try again")
    phone.until(lambda: any("HCLr" in path for path in site.requests), "the model")
    phone.shows("The download stopped")
    assert not any("pyodide" in path for path in site.requests)

    site.spoil = lambda path, data: data
    phone.press("Try again")
    phone.shows(READY)

    site.stop()
    phone.page.evaluate(FORGET, "HCLr")
    phone.open(expecting="cleared from this phone")
    phone.inspect("storage_cleared")
    phone.page.evaluate(FORGET, "")
    phone.open(expecting="Open this page again when you have Wi-Fi")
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
    phone.open()
    phone.files(save)
    phone.open()
    phone.press("Play")
    assert "didn't finish" in phone.next("say")["text"]

    phone.site.files = retitled(phone.site.files, tmp_path / "newer")
    phone.site.requests.clear()
    phone.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
    phone.until(lambda: phone.page.evaluate(WAITING), "the update")
    assert set(phone.site.requests) == {"service-worker.js", "index.html"}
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


def retitled(site, copy):
    shutil.copytree(site, copy)
    old = (site / "index.html").read_bytes()
    new = old.replace(b"<title>Voice game<", b"<title>Newer     <")
    (copy / "index.html").write_bytes(new)
    hashes = (hashlib.sha256(page).hexdigest() for page in (old, new))
    (copy / "service-worker.js").write_text(
        (site / "service-worker.js").read_text().replace(*hashes)
    )
    return copy
