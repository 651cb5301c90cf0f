"""The phone app in Chromium, through a sound server, with its web server stopped."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import family_tree, header, row
from benchmarks.live import SOUND, WORD, Recording
from tests.support.phone import Phone, build, on_the_desktop
from tests.support.site import Site
from tests.support.speakers import spoken
from tests.support.tabs import PhoneWithTabs
from voice_game.audio import samples

# Each game, and how many milliseconds late its speaker is looped into the microphone.
ECHOES = {"airport": 60, "pigeon": 250}
LEFT_TO_ITSELF_S = 1.5
REPLIES, STOPS = 20, 40
GROWN_UPS = ("man", "woman", "scot", "neural man")


@contextmanager
def offline(built, profile):
    with Site(built) as site, Phone(profile) as phone, phone.visiting(site):
        phone.open()
        site.stop()
        yield phone


def peak_mb():
    """Of the page's process, which its workers share."""
    pages = [p for p in family_tree() if "--type=renderer" in " ".join(p.cmdline())]
    statuses = (Path(f"/proc/{page.pid}/status").read_text() for page in pages)
    return max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024 // 10**6


def whole_game(built, scratch, game):
    """Anything that is heard before the child has spoken is the host's own voice."""
    query = {"game": game, "players": "2", "seed": "3", "rules": "quick"}
    with offline(built, scratch / game) as phone:
        phone.sound.add_echo(ECHOES[game])
        phone.open("&".join(map("=".join, query.items())))
        phone.press("Play")
        questions = understood = self_answers = 0
        while (ask := phone.next("ask", "end"))["event"] == "ask":
            questions, lines = questions + 1, len(phone.log)
            phone.wait(0.3 if ask["kind"] == "join_in" else LEFT_TO_ITSELF_S)
            if any(line["event"] == "heard" and line["text"] for line in phone.log[lines:]):
                self_answers += 1
            elif not phone.log[lines:]:
                # Always taking the first option would send the Pigeon after the buses for ever.
                phone.sound.say(spoken(ask["choices"][-1], "boy"))
            understood += bool(phone.next("heard")["chose"]) or ask["kind"] in ("join_in", "quiz")
        phone.next("ask")
        same = on_the_desktop(scratch / f"{game}-home", query, phone.log) == phone.log
        row(game, ECHOES[game], f"{understood}/{questions}", self_answers, same, peak_mb())


def behind_the_map(built, scratch, query="game=airport&players=2&seed=3&rules=quick"):
    """A whole game with the page hidden behind another, and the microphone cut once."""
    with Site(built) as site, PhoneWithTabs(scratch / "hidden") as phone:
        phone.visit(site, query)
        site.stop()
        phone.press("Play")
        with phone.behind_the_map():
            understood, came_back = [], None
            while (ask := phone.next("ask", "end"))["event"] == "ask":
                if ask["kind"] == "choice" and came_back is None:
                    phone.sound.pactl("set-source-mute", "microphone", "1")
                    phone.shows("Waiting for the sound")
                    phone.sound.pactl("set-source-mute", "microphone", "0")
                    came_back = phone.next("ask") == ask
                phone.wait(0.3)
                phone.sound.say(spoken(ask["choices"][-1], "boy"))
                heard = phone.next("heard")
                understood += [bool(heard["chose"])] * (ask["kind"] not in ("join_in", "quiz"))
        header("hidden: understood", "came back at the question", "peak MB")
        row(f"{sum(understood)}/{len(understood)}", came_back, peak_mb())


@contextmanager
def crowded():
    """Everything on one core, beside two busy loops."""
    cores, core = os.sched_getaffinity(0), {min(os.sched_getaffinity(0))}

    def confine(allowed):
        for process in family_tree():
            with suppress(psutil.Error, ProcessLookupError):
                for thread in process.threads():
                    os.sched_setaffinity(thread.id, allowed)

    with ExitStack() as stack:
        for _ in range(2):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        confine(core)
        stack.callback(confine, cores)
        yield


def replies(phone, name):
    """From the end of an answer at the microphone to the next sound from the speaker."""
    speaker, microphone = (Recording(phone.sound, f"{end}.monitor") for end in ("speaker", "mic"))
    understood = answers = 0
    while answers < REPLIES:
        if (ask := phone.next("ask"))["kind"] != "join_in":
            phone.wait(0.5)
            phone.sound.say(spoken(ask["choices"][0], "boy"))
            answers, understood = answers + 1, understood + bool(phone.next("heard")["chose"])
    phone.wait(2)
    speaker.stop()
    microphone.stop()
    said, sounds = microphone.times_above(SOUND), speaker.times_above(SOUND)
    ends = said[np.append(np.diff(said) > 1, True)]
    waits = sounds[np.searchsorted(sounds, ends)] - ends
    row(name, f"{understood}/{answers}", *np.percentile(waits, (50, 90, 100)))


def speed(built, scratch):
    with offline(built, scratch / "speed") as phone:
        starts = []
        for _ in range(5):
            phone.page.close()
            phone.page, began = phone.new_tab(), time.monotonic()
            phone.open("game=airport&players=2&seed=5")
            starts.append(time.monotonic() - began)
        print(f"\nOffline starts: {', '.join(f'{s:.1f}' for s in starts)} s")
        header("cores", "understood", "median reply, s", "p90", "slowest")
        phone.press("Play")
        replies(phone, "free")
        with crowded():
            replies(phone, "one, beside two busy loops")


def stops(built, scratch, echo_ms, fault=None):
    """A grown-up says "stop" two seconds into the recap that follows "keep going"."""
    with offline(built, scratch / f"stops-{echo_ms}-{fault}") as phone:
        # A new recording changes the sound server's delay, so it starts before the game does.
        speaker, microphone = (Recording(phone.sound, f"{x}.monitor") for x in ("speaker", "mic"))
        phone.sound.add_echo(echo_ms, fault)
        phone.open("game=airport&players=2&seed=1")
        phone.press("Play")
        phone.next("ask")
        phone.answer("roll")
        phone.next("ask")
        obeyed, self_answers, silent_after, paused = 0, 0, [], False
        for number in range(STOPS):
            if not paused:
                phone.page.touchscreen.tap(180, 100)
                phone.next("ask")
            phone.page.touchscreen.tap(180, 100)
            phone.next("say")
            phone.wait(2)
            word = samples.trimmed(spoken("stop", GROWN_UPS[number % len(GROWN_UPS)]), 160)
            phone.sound.say(word)
            heard = phone.next("heard")
            obeyed += heard["command"] == "pause"
            self_answers += bool(heard["chose"])
            if paused := phone.next("ask")["kind"] == "paused":
                phone.wait(0.5)
                silent_after.append(speaker.times_above(WORD / 2)[-1] - microphone.end_of(word))
        speaker.stop()
        microphone.stop()
        name = f"{echo_ms}, {fault or 'steady'}"
        row(name, f"{obeyed}/{STOPS}", self_answers, *np.percentile(silent_after, (50, 100)))


def run(recordings, scratch):
    build(built := scratch / "site", "neural")
    print(f"Download: {sum(file.stat().st_size for file in built.rglob('*')) / 1e6:.0f} MB")
    speed(built, scratch)
    behind_the_map(built, scratch)
    header("game", "echo, ms", "understood", "self-answers", "same log as a desktop", "peak MB")
    for game in ECHOES:
        whole_game(built, scratch, game)
    header("echo, ms", '"stop" obeyed over the host', "self-answers", "silent after, s", "worst")
    for echo in ((250,), (60, "drifting"), (120, "clipped")):
        stops(built, scratch, *echo)
