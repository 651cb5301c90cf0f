"""Ways to lose a game or give a name away, in a real browser."""

import json
from pathlib import Path

from tests.support.phone import READY
from tests.support.site import PAGE, edited, titled

RELEASED = json.loads((Path(__file__).parents[1] / "storage/fixtures/phone_1_1_0.json").read_text())
BRISK = json.dumps(json.loads(RELEASED["settings.json"]) | {"speed": 7, "talk": "less"})
SAVE = "saves/airport.json"
HOLD = """async () => {
    const opening = indexedDB.open(`voice-game ${location.pathname}`);
    await new Promise((done) => (opening.onsuccess = done));
    const files = opening.result.transaction("files", "readwrite").objectStore("files");
    const busy = () => window.holding && (files.get("").onsuccess = busy);
    window.holding = true;
    busy();
}"""
FAILING_READS = b"""{
    let failures = 4;
    const read = IDBObjectStore.prototype.getAll;
    IDBObjectStore.prototype.getAll = function (...given) {
        if (failures-- > 0) throw new DOMException("Lost", "UnknownError");
        return read.apply(this, given);
    };
}"""
NEVER_OPENING = b"""{
    let stuck = true;
    const open = IDBFactory.prototype.open;
    IDBFactory.prototype.open = function (...given) {
        return stuck ? ((stuck = false), {}) : open.apply(this, given);
    };
}"""
WATCH_PERSIST = "StorageManager.prototype.persist = async () => (window.asked = true)"
REGISTRATION = "async (part) => Boolean((await navigator.serviceWorker.ready)[part])"
UPDATE = "async () => { (await navigator.serviceWorker.ready).update() }"


def test_a_released_database_outlives_failed_reads_starting_over_and_a_stalled_write(
    phone, tmp_path
):
    failing = {"assets/worker-*.js": lambda script: FAILING_READS + script}
    phone.site.files = edited(phone.site.files, tmp_path / "site", failing)
    phone.page.add_init_script(WATCH_PERSIST)
    phone.having(RELEASED | {"settings.json": BRISK})
    phone.open("game=airport&seed=8")
    assert phone.page.evaluate("window.asked")
    phone.press("Play")
    assert "didn't finish Airport" in phone.next("say")["text"]
    assert phone.files()["settings.json"] == BRISK
    for words in ("new game", "same players", "roll"):
        phone.next("ask")
        phone.answer(words)
    steps = json.loads(RELEASED[SAVE])["steps"]
    assert json.loads(phone.files()[f"{SAVE}.replaced-1"])["steps"] == steps

    phone.next("ask")
    phone.page.evaluate(HOLD)
    phone.answer("the game we had before")
    speech = phone.next("say")["text"]
    assert "can't save" in speech and "Back to Airport" in speech
    phone.page.evaluate("window.holding = false")
    phone.until(lambda: json.loads(phone.files()[SAVE])["steps"] == steps, "the save")
    assert phone.files()["saves/pigeon.json"] == RELEASED["saves/pigeon.json"]

    phone.open("players=Ana,Ben", expecting="type the names on the page")


def test_closing_the_app_between_two_updates_leaves_a_whole_version(phone, tmp_path):
    site, first = phone.site, phone.site.files
    phone.open()
    site.files = edited(first, tmp_path / "2", {PAGE: titled(b"Two")})
    phone.page.evaluate(UPDATE)
    phone.until(lambda: phone.page.evaluate(REGISTRATION, "waiting"), "the second version")

    later = {PAGE: titled(b"Three"), "assets/voice_game-*.whl": lambda wheel: wheel + b" "}
    site.files = edited(first, tmp_path / "3", later)
    site.spoil = lambda path, data: (".whl" not in path or site.released.wait()) and data
    site.requests.clear()
    phone.page.evaluate(UPDATE)
    phone.until(lambda: any(".whl" in path for path in site.requests), "the third version")
    phone.page.goto("about:blank")
    phone.wait(3)
    site.released.set()
    phone.wait(3)
    site.stop()
    phone.open()
    assert phone.page.title() in ("Two", "Three") and READY in phone.page.inner_text("body")


def test_a_database_that_never_opens_is_tried_again(phone, tmp_path):
    stuck = {"assets/worker-*.js": lambda script: NEVER_OPENING + script}
    phone.site.files = edited(phone.site.files, tmp_path / "site", stuck)
    phone.open("game=airport&players=2&seed=8")
    phone.press("Play")
    assert "can't" not in phone.next("say")["text"]
    assert SAVE in phone.files()
