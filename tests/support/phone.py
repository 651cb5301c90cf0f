"""Chromium at a phone's size, speaking and listening through a private sound server."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import program
from tests.support.sound_server import SoundServer
from tests.support.speakers import CHECKOUT, spoken

PATIENCE_S = 120
WIDTH = 360
STAGED_CRASH = "A crash that a test has staged"
READY = "Ready for the road"
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# With text at twice its size: the page's width, and each word that is split between two lines.
_ENLARGED = """() => {
    document.documentElement.style.fontSize = "200%";
    const split = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/[A-Za-z]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1 && !text.parentElement.closest(".unseen")) split.push(word);
        }
    }
    const dark = document.querySelector("dialog[open]");
    return [Math.max(document.documentElement.scrollWidth, dark?.scrollWidth ?? 0), split];
}"""
# A locked screen cannot be had here, so it is acted out.
SCREEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
LEFT = "!history.state && !document.querySelector('dialog[open]')"
_FILES = """async ([written]) => {
    const asked = (it) => new Promise((done) => (it.onsuccess = () => done(it.result)));
    const opening = indexedDB.open(`voice-game ${new URL(".", location).pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await asked(opening);
    const files = database.transaction("files", "readwrite").objectStore("files");
    for (const [name, text] of Object.entries(written)) files.put(text, name);
    const [names, texts] = await Promise.all([asked(files.getAllKeys()), asked(files.getAll())]);
    await new Promise((done) => (files.transaction.oncomplete = done));
    database.close();
    return Object.fromEntries(names.map((name, at) => [name, texts[at]]));
}"""


def chromium(*flags):
    path = shutil.which("chromium")
    assert path, "chromium is not installed"
    return {"executable_path": path, "args": [*_QUIET, *flags]}


def build(out, voice="system", **env):
    command = [CHECKOUT / "scripts/phone", "--out", out, "--voice", voice]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | env)


@contextmanager
def _voices(sound):
    """A private speech-dispatcher, which is where Chromium finds voices on Linux."""
    folder = sound.folder / "speechd"
    folder.mkdir()
    (folder / "speechd.conf").write_text(
        'AudioOutputMethod "pulse"\nDefaultModule espeak-ng\n'
        'AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"\n'
    )
    socket = folder / "socket"
    private = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    places = ["-C", folder, "-L", folder, "-P", folder / "pid", "-c", "unix_socket", "-S", socket]
    process = subprocess.Popen(
        ["speech-dispatcher", "-s", "-t", "0", *places],
        env=os.environ | sound.env | private,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not socket.exists():
            assert process.poll() is None, "speech-dispatcher did not start"
            assert time.monotonic() < deadline, "speech-dispatcher did not start"
            time.sleep(0.05)
        yield {"SPEECHD_ADDRESS": f"unix_socket:{socket}"}
    finally:
        process.kill()
        process.wait()


class Phone:
    def __init__(self, profile, *flags):
        self._profile, self._flags = profile, flags
        self.log, self.requests, self.errors, self._read = [], [], [], 0

    def __enter__(self):
        with ExitStack() as stack:
            self.sound = stack.enter_context(SoundServer(channels=1))
            # Chromium does not count a monitor as a microphone.
            remap = ["module-remap-source", "master=mic.monitor", "source_name=microphone"]
            self.sound.pactl("load-module", *remap)
            self.sound.pactl("set-default-source", "microphone")
            env = os.environ | self.sound.env | stack.enter_context(_voices(self.sound))
            self._launch(stack, env)
            self._stack = stack.pop_all()
        return self

    def _launch(self, stack, env):
        self.browser = stack.enter_context(sync_playwright()).chromium.launch_persistent_context(
            self._profile,
            **chromium("--enable-speech-dispatcher", *self._flags),
            ignore_default_args=["--mute-audio"],
            env=env,
            viewport={"width": WIDTH, "height": 740},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
        )
        stack.callback(self.browser.close)
        self.browser.set_default_timeout(PATIENCE_S * 1000)
        self.browser.on("request", lambda request: self.requests.append(request.url))
        self.browser.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))

    def __exit__(self, *_):
        self._stack.close()

    @contextmanager
    def visiting(self, site):
        """Nothing may be thrown, and nothing asked of any other address."""
        self.site, self.page, self._read = site, self.new_tab(), 0
        self.log, self.requests, self.errors = [], [], []
        self.browser.clear_permissions()
        self.browser.grant_permissions(["microphone"])
        try:
            yield
            assert set(self.errors) <= {STAGED_CRASH}, self.errors
            assert self.requests
            ours = site.url, f"blob:{site.origin}/"
            elsewhere = [url for url in self.requests if not url.startswith(ours)]
            assert not elsewhere, elsewhere
        finally:
            for page in self.browser.pages[1:]:
                page.close()

    def new_tab(self):
        page = self.browser.new_page()
        page.on("console", lambda message: self._printed(message.text))
        return page

    def _printed(self, text):
        if text.startswith('{"event"'):
            self.log.append(json.loads(text))

    def open(self, query="", expecting=READY):
        self.page.goto(f"{self.site.url}?log=console&{query}")
        self.shows(expecting)

    def shows(self, text):
        shown = self.page.get_by_text(text).filter(visible=True)
        self.until(shown.count, f"the page to show {text!r}")

    def press(self, name):
        """What was logged before it is passed over."""
        self.skip_log()
        self.page.get_by_role("button", name=name, exact=True).tap()

    def leave(self):
        """Goes back from a game. The next visit must not begin until the browser has done so."""
        self.until(lambda: self.page.evaluate("history.state"), "the game")
        self.page.evaluate("history.back()")
        self.until(lambda: self.page.evaluate(LEFT), "the page")

    def seat(self, *children):
        """Types each child's name and age into a row."""
        for row, fields in enumerate(children):
            for label, text in zip(("Name", "Age"), fields, strict=False):
                self.page.get_by_label(label, exact=True).nth(row).fill(text)

    def seated(self, label="Name"):
        return [field.input_value() for field in self.page.get_by_label(label, exact=True).all()]

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            assert time.monotonic() < deadline, (
                f"waited in vain for {what}: {self.log[-6:]} {self.errors} "
                f"{self.page.inner_text('body')[-900:]!r}"
            )
            self.wait(0.15)
        return found

    def wait(self, seconds):
        self.page.wait_for_timeout(1000 * seconds)

    def next(self, *events):
        """The next line of the log that is one of these events."""

        def found():
            return [
                at for at in range(self._read, len(self.log)) if self.log[at]["event"] in events
            ]

        self._read = self.until(found, " or ".join(events))[0] + 1
        return self.log[self._read - 1]

    def skip_log(self):
        self._read = len(self.log)

    def files(self, written=None):
        """What the app has saved, after writing these."""
        return self.page.evaluate(_FILES, [written or {}])

    def having(self, files):
        """Writes them before the app's first start."""
        self.page.goto(f"{self.site.url}licences.txt")
        self.files(files)

    def devtools(self, command, **parameters):
        return self.browser.new_cdp_session(self.page).send(command, parameters)

    def say(self, words):
        self.sound.say(spoken(words, "child"))

    def answer(self, words):
        """Says it until it is taken, as a child would. A busy machine can garble the sound."""
        for _ in range(5):
            self.wait(0.3)
            self.say(words)
            if (heard := self.next("heard"))["chose"] or heard["command"]:
                return heard
            self.next("ask")
        raise AssertionError(f"{words!r} was never understood: {self.log[-12:]}")

    def inspect(self, state):
        """Checks the page, with large text too. With PHONE_SCREENSHOTS set, keeps a picture."""
        self._picture(state)
        width, split = self.page.evaluate(_ENLARGED)
        self._picture(f"{state}_large")
        self.page.evaluate("document.documentElement.style.fontSize = ''")
        assert width <= WIDTH and not split, (width, split)
        self.page.evaluate((CHECKOUT / "web/node_modules/axe-core/axe.min.js").read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        assert [(v["id"], v["nodes"][0]["html"]) for v in found["violations"]] == []

    def _picture(self, name):
        if folder := os.environ.get("PHONE_SCREENSHOTS"):
            scheme = self.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
            for dark in (not scheme, scheme):
                self.page.emulate_media(color_scheme="dark" if dark else "light")
                self.page.screenshot(path=Path(folder, f"{name}{'_dark' * dark}.png"), scale="css")


def on_the_desktop(home, query, log):
    """The log of a typed game with the same options, and the answers that this log heard."""
    home.mkdir()
    options = [word for name, value in query.items() for word in (f"--{name}", value)]
    by_voice = ["--join-in"]
    typed = "".join(f"{line['text']}\n" for line in log if line["event"] == "heard")
    program.run(home, "--text", *options, *by_voice, "--log", home / "log", typed=typed)
    return program.read_log(home / "log")
