"""A phone that holds the last release takes this version, with the download cut at each file."""

import json
import subprocess

from benchmarks.common import header, row
from tests.support.phone import Phone, build
from tests.support.site import Site
from tests.support.speakers import CHECKOUT

RELEASE = "b27f609"
_STORED = CHECKOUT / "tests/storage/fixtures/release_2_0_0.json"
_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((done) => setTimeout(done, 20));
    return Boolean(registration.waiting);
}"""
# Without Python, which would take most of the time. The hash of every file is in its key.
_SERVED = """async () => {
    const files = await (await fetch("files.json")).json();
    const keys = await (await caches.open(`voice-game ${location.pathname}`)).keys();
    return files.map(({ sha256 }) => keys.some(({ url }) => url.endsWith(sha256)) && sha256);
}"""


def update(released, built, profile):
    with Site(released) as site, Phone(profile) as phone, phone.visiting(site):
        phone.open()
        files = json.loads(_STORED.read_text("utf-8"))
        stored = phone.files({name: files[name] for name in files if name != "settings.toml"})
        phone.open()
        postcards = phone.page.locator("#postcards li").all_inner_texts()
        before, site.files, cut = phone.page.evaluate(_SERVED), built, []

        def cut_once(path, data):
            if "service-worker" in path or path in cut:
                return data
            cut.append(path)
            return data[: len(data) // 2]

        site.spoil, whole = cut_once, []
        while not phone.page.evaluate(_UPDATE):
            assert len(whole) < len(cut), "the update was not tried"
            whole.append(phone.page.evaluate(_SERVED) == before and phone.files() == stored)
            if len(whole) % 25 == 0:
                phone.open()
        site.stop()

        def reopened():
            phone.page.close()
            phone.page = phone.new_tab()
            phone.wait(1)
            phone.open()
            return phone.page.get_by_role("button", name="Add a child").count()

        phone.until(reopened, "the new version")
        children = [*zip(phone.seated(), phone.seated("Age"), strict=True)]
        cards = phone.page.locator("#postcards li").all_inner_texts() == postcards
        kept = phone.files().items() >= {(n, t) for n, t in stored.items() if "saves/" in n}
        phone.press("Play")
        header("cuts", "left the release whole", "games kept", "children", "postcards", "says")
        row(len(cut), all(whole), kept, children, f"{len(postcards)}, {cards}", phone.next("say"))


def run(recordings, scratch):
    old = scratch / "release"
    subprocess.run(["git", "clone", "-q", CHECKOUT, old], check=True)
    subprocess.run(["git", "checkout", "-q", RELEASE], cwd=old, check=True)
    building = [old / "scripts/phone", "--voice", "system", "--out", scratch / "released"]
    subprocess.run(building, check=True)
    build(built := scratch / "site", "neural")
    update(scratch / "released", built, scratch / "profile")
