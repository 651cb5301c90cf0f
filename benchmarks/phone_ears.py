"""Plays recordings to the phone app's own listener, in Chromium. Run `scripts/phone` once first.

`python -m benchmarks.phone_ears` speaks the protocol of `voice-game hear`.
"""

import argparse
import base64
import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.phone import chromium
from tests.support.site import Site
from tests.support.speakers import CHECKOUT
from voice_game.audio import recording, samples
from voice_game.audio.samples import LISTENING_RATE

_SOURCES = ("benchmarks/phone_listening.py", "benchmarks/five_games.py", "tests/support/scenes.py")


@contextmanager
def listening(built=None):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        if not built:
            vite = ["npx", "vite", "build", "--mode", "bench", "--outDir", built := scratch]
            subprocess.run(vite, cwd=CHECKOUT / "web", check=True, capture_output=True)
        with Site(Path(built)) as site:
            page = playwright.chromium.launch(**chromium()).new_page()
            page.goto(f"{site.url}bench/index.html")
            sources = {path: (CHECKOUT / path).read_text() for path in _SOURCES}
            page.evaluate("(given) => bench.open(...given)", [site.url, sources])

            def listen(audio, request):
                given = [base64.b64encode(samples.pcm16(audio)).decode(), json.dumps(request)]
                return json.loads(page.evaluate("(given) => bench.listen(...given)", given))

            yield listen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", help="a folder that `vite build --mode bench` wrote")
    with listening(parser.parse_args().built) as listen:
        for request in map(json.loads, sys.stdin):
            audio = recording.read(Path(request["audio"]), LISTENING_RATE)
            print(json.dumps(listen(audio, request)), flush=True)


if __name__ == "__main__":
    main()
