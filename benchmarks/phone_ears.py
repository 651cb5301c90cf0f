"""Plays recordings to the phone app's own listener, in Chromium. Run `scripts/phone` once first.

    python -m benchmarks.phone_ears hear
    python -m benchmarks.phone_ears gather RECORDINGS EVIDENCE

`hear` speaks the protocol of `voice-game hear`. `gather` is for `fit-decider fit --phone`.
"""

import argparse
import base64
import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import gathering
from benchmarks.cases import CASES_A_ROUND, Stage, cases
from tests.support.phone import chromium
from tests.support.site import Site
from tests.support.speakers import CHECKOUT
from voice_game.audio import recording, samples
from voice_game.audio.samples import LISTENING_RATE

_SOURCES = ("benchmarks/phone_listening.py", "tests/support/scenes.py")
# Beside each round of the usual cases, more of those that the phone's figures quote.
_IN_THE_CAR = (("children", 24), ("command", 12))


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

            def listen(audio, menu, thorough=False):
                request = json.dumps([menu, thorough])
                given = [base64.b64encode(samples.pcm16(audio)).decode(), request]
                return json.loads(page.evaluate("(given) => bench.listen(...given)", given))

            yield listen


def hear(arguments, listen):
    for request in map(json.loads, sys.stdin):
        audio = recording.read(Path(request["audio"]), LISTENING_RATE)
        print(json.dumps(listen(audio, request["choices"])["reply"]), flush=True)


def _cases(recordings, rounds, seed):
    stage = Stage(recordings, seed + 1)
    for number, usual in enumerate(cases(recordings, rounds, seed)):
        yield usual
        for trial, count in _IN_THE_CAR:
            if number % CASES_A_ROUND < count:
                yield stage.case(trial, "car")


def gather(arguments, listen):
    with arguments.evidence.open("w") as file:
        staged = _cases(arguments.recordings, arguments.rounds, arguments.seed)
        while batch := sorted(islice(staged, 1500), key=lambda pair: str(pair[0].menu)):
            for case, audio in batch:
                case.looks = listen(audio, case.menu, thorough=True)["looks"]
                gathering.write(case, file)


def main():
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("--built", help="a folder that `vite build --mode bench` wrote")
    commands = parser.add_subparsers(required=True)
    commands.add_parser("hear").set_defaults(run=hear)
    command = commands.add_parser("gather")
    command.add_argument("recordings", type=Path)
    command.add_argument("evidence", type=Path)
    command.add_argument("--rounds", type=int, default=8)
    command.add_argument("--seed", type=int, default=0)
    command.set_defaults(run=gather)
    arguments = parser.parse_args()
    with listening(arguments.built) as listen:
        arguments.run(arguments, listen)


if __name__ == "__main__":
    main()
