"""The phone app in Safari's engine: installed, opened offline, and answered once.

It needs Debian's `webkit2gtk-driver`, `xvfb` and `gstreamer1.0-plugins-good`. Automation cannot
allow the microphone, so the page is handed a stream of recorded samples in its place.
"""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from benchmarks.common import header, row
from benchmarks.live import WORD, Recording
from tests.support.phone import READY, build
from tests.support.program import await_that
from tests.support.site import Site
from tests.support.smart_speaker import free_port
from tests.support.sound_server import SoundServer
from tests.support.speakers import in_car, spoken

_RECORDED_MICROPHONE = """
    window.lines = [];
    console.log = (line) => lines.push(JSON.parse(line));
    AudioContext.prototype.createMediaStreamSource = function (mediaStream) {
        const source = Object.assign(new GainNode(this), { mediaStream });
        window.speak = (samples, loop) => {
            const buffer = new AudioBuffer({ length: samples.length, sampleRate: 16000 });
            buffer.copyToChannel(Float32Array.from(samples), 0);
            const player = new AudioBufferSourceNode(this, { buffer, loop });
            player.connect(source);
            player.start();
        };
        speak(Array.from({ length: 48000 }, () => (Math.random() - 0.5) / 1000), true);
        return source;
    };
    const track = { readyState: "live", muted: false, stop() {}, getSettings: () => ({}) };
    const stream = { getTracks: () => [track], getAudioTracks: () => [track] };
    const devices = { getUserMedia: async () => stream, enumerateDevices: async () => [] };
    Object.defineProperty(navigator, "mediaDevices", { value: devices });
"""


@contextmanager
def _driven(env):
    """Gives a function that sends one WebDriver command."""
    port, browser = free_port(), next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    driver = subprocess.Popen(command, env=env, start_new_session=True, stderr=subprocess.DEVNULL)
    address = f"http://127.0.0.1:{port}/session"

    def send(path, **body):
        value = requests.post(address + path, json=body, timeout=120).json()["value"]
        assert not (isinstance(value, dict) and "error" in value), value
        return value

    def answers():
        with suppress(requests.ConnectionError):
            return requests.get(address, timeout=5) is not None

    try:
        await_that(answers, lambda: "WebKitWebDriver did not start")
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        address += "/" + send("", capabilities={"alwaysMatch": options})["sessionId"]
        yield send
    finally:
        os.killpg(driver.pid, signal.SIGTERM)


def visit(built, scratch):
    with (
        SoundServer() as sound,
        Site(built) as site,
        _driven(os.environ | sound.env | {"HOME": str(scratch)}) as send,
    ):

        def page(script, *given):
            return send("/execute/sync", script=script, args=given)

        def opened():
            began = time.monotonic()
            send("/url", url=f"{site.url}?log=console&game=airport&players=2&seed=1")
            await_that(lambda: READY in shown(), shown)
            return time.monotonic() - began

        def shown():
            return page("return document.body.innerText")

        def logged(event):
            await_that(
                lambda: page("return lines.some(l => l.event == arguments[0])", event), shown
            )
            return [line for line in page("return lines") if line["event"] == event][-1]

        install_s, _ = opened(), site.stop()
        send("/url", url="about:blank")
        offline_s, speaker = opened(), Recording(sound, "speaker.monitor")
        page(_RECORDED_MICROPHONE)
        (play,) = send("/element", using="css selector", value="#play").values()
        send(f"/element/{play}/click")
        logged("ask")
        speaker.stop()
        page("speak(arguments[0], false)", in_car(spoken("roll", "child"), 0, 35).tolist())
        heard = logged("heard")
        spoke_s = len({round(at, 1) for at in speaker.times_above(WORD / 4)}) / 10
        header("installed in, s", "opened offline in", "spoke for", "heard")
        row(install_s, offline_s, spoke_s, json.dumps(heard["chose"]))


def run(recordings, scratch):
    build(built := scratch / "site", "neural")
    visit(built, scratch)
