"""Whole games through a sound server, on one core: delays, work, start-up and memory."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.common import family_tree, header, row
from tests.support.program import Program, answer_aloud, read_log
from tests.support.scenes import registry
from tests.support.sound_server import SoundServer
from tests.support.speakers import spoken
from tests.support.vosk_model import vosk_model
from voice_game.audio.samples import LISTENING_RATE

SOUND, WORD = 0.003, 0.17  # No sound effect peaks as high as WORD at the usual volume.
GAP_S = 0.6
REPORTING_UNDERRUNS = """
import sys
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.main import main
close = SoundCard.close
SoundCard.close = lambda device: (print("underruns", device.underruns, flush=True), close(device))
sys.exit(main())
"""
ON_ONE_CORE = ["taskset", "-c", "0", sys.executable]
NULL_SINK_BUFFER_S = 2.5
PLAIN_ANSWERS = ["roll", "load", "fly", "beach", "forest", "forward"]
# A voice that is not the host's, and that the ear did not learn from.
CHILD = partial(spoken, speaker="boy")


class Recording(threading.Thread):
    def __init__(self, server, device):
        super().__init__(daemon=True)
        self._process = server.client("parec", device, stdout=subprocess.PIPE, bufsize=0)
        self._data, self._began = bytearray(), float("inf")
        self.start()

    def run(self):
        while chunk := self._process.stdout.read(1 << 16):
            self._data += chunk
            self._began = min(self._began, time.monotonic() - len(self._data) / 2 / LISTENING_RATE)

    def times_above(self, level):
        audio = np.frombuffer(bytes(self._data[: len(self._data) // 2 * 2]), "<i2")
        return self._began + np.flatnonzero(np.abs(audio) > level * 32767) / LISTENING_RATE

    def end_of(self, word):
        """When this word ended, within the last few seconds."""
        audio = np.frombuffer(bytes(self._data[: len(self._data) // 2 * 2]), "<i2")
        recent = audio[-4 * LISTENING_RATE :].astype(np.float32)
        start = len(audio) - len(recent) + np.correlate(recent, word).argmax()
        return self._began + (start + len(word)) / LISTENING_RATE

    def stop(self):
        self._process.kill()
        self._process.wait()


def peak_mb(pid):
    statuses = (Path(f"/proc/{p.pid}/status").read_text() for p in family_tree(pid))
    return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024 // 10**6


def cpu_s(pid):
    """Of the listening process, and of its voice."""
    own, *children = (sum(p.cpu_times()[:2]) for p in family_tree(pid))
    return np.array([own, sum(children)])


@contextmanager
def recorded():
    """A sound server, and the recordings of its speaker and its microphone."""
    with SoundServer() as server, ExitStack() as stack:
        both = [Recording(server, f"{device}.monitor") for device in ("speaker", "mic")]
        for recording in both:
            stack.callback(recording.stop)
        yield server, *both


@contextmanager
def busy_loops(count):
    with ExitStack() as stack:
        for _ in range(count):
            loop = stack.enter_context(subprocess.Popen([*ON_ONE_CORE, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        yield


def answers_ended(microphone):
    times = microphone.times_above(SOUND)
    return times[np.append(np.diff(times) > 1, True)]


def delays_s(ends, times):
    return times[np.searchsorted(times, ends[ends < times[-1]])] - ends[ends < times[-1]]


def play(home, game, loops=0):
    options = ["--game", game, "--players", 2, "--seed", 3, "--new", "--rules", "quick"]
    command = [*ON_ONE_CORE, "-c", REPORTING_UNDERRUNS]
    with (
        recorded() as (server, speaker, microphone),
        busy_loops(loops),
        Program(home, *options, command=command, **server.env) as program,
    ):
        program.next("say")
        began, before = time.monotonic(), cpu_s(program.process.pid)
        answer_aloud(program, server, CHILD, lambda: False)
        program.next("ask")
        work = (cpu_s(program.process.pid) - before) / (time.monotonic() - began)
        memory, asked_to_stop = peak_mb(program.process.pid), time.monotonic()
        program.process.send_signal(signal.SIGTERM)
        program.process.wait()
        stop_s = time.monotonic() - asked_to_stop
    ends, sounds = answers_ended(microphone), speaker.times_above(SOUND)
    silences = [(sounds[i], sounds[i + 1]) for i in np.flatnonzero(np.diff(sounds) > GAP_S)]
    gaps = sum(not any(start < end < stop for end in ends) for start, stop in silences)
    events = [entry for entry in read_log(program.log) if entry["event"] in ("ask", "heard")]
    # Anything will do for a shout.
    understood = [
        bool(heard["chose"] or heard["command"])
        for ask, heard in pairwise(events)
        if heard["event"] == "heard" and ask.get("kind") not in ("join_in", "quiz")
    ]
    output = program.output.read_text()
    row(
        *(game, loops, f"{sum(understood)}/{len(understood)}"),
        *np.percentile(delays_s(ends, sounds), [50, 90]),
        np.median(delays_s(ends, speaker.times_above(WORD))),
        *(gaps, output.split("underruns")[-1].strip(), *work, memory, stop_s),
        "system" if "neural voice failed" in output else "neural",
    )
    program.log.unlink()


def plain_vosk_delay_s():
    command = [*ON_ONE_CORE, "-m", "benchmarks.plain_vosk", vosk_model(), *PLAIN_ANSWERS]
    with (
        recorded() as (server, speaker, microphone),
        subprocess.Popen(command, env=os.environ | server.env, stdout=subprocess.PIPE) as plain,
    ):
        plain.stdout.readline()
        time.sleep(NULL_SINK_BUFFER_S)
        for answer in PLAIN_ANSWERS * 2:
            server.say(CHILD(answer))
            time.sleep(2)
        plain.kill()
    return np.median(delays_s(answers_ended(microphone), speaker.times_above(SOUND)))


def warm_start_s(home):
    with SoundServer() as server:
        speaker = Recording(server, "speaker.monitor")
        time.sleep(NULL_SINK_BUFFER_S)
        began = time.monotonic()
        with Program(home, "--new", **server.env) as program:
            program.next("ask")
        speaker.stop()
        return speaker.times_above(WORD)[0] - began


def run(recordings, scratch):
    header(
        *("game", "busy loops", "understood", "to first sound, s", "p90", "to first word, s"),
        *("gaps", "underruns", "CPU s a second", "the voice's", "peak MB", "SIGTERM, s", "voice"),
    )
    for game in ("airport", "pigeon"):
        play(scratch / "home", game)
    play(scratch / "busy home", next(iter(registry().games)), loops=2)
    print(f"\nPlain Vosk, to first sound: {plain_vosk_delay_s():.2f} s")
    starts = [warm_start_s(scratch / "home") for _ in range(5)]
    print(f"Warm start to the first word: {', '.join(f'{s:.2f}' for s in starts)} s")
