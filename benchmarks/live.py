"""Whole games through a sound server, on one core: delays, gaps, start-up and memory."""

import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import family_tree, header, row
from tests.support.program import Program, answer_aloud
from tests.support.scenes import registry
from tests.support.sound_server import SoundServer
from tests.support.speakers import spoken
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
ONE_CORE = ["taskset", "-c", "0", sys.executable, "-c", REPORTING_UNDERRUNS]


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

    def stop(self):
        self._process.kill()
        self._process.wait()


def peak_mb(pid):
    statuses = (Path(f"/proc/{p.pid}/status").read_text() for p in family_tree(pid))
    return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024 // 10**6


def play(home, game):
    with SoundServer() as server:
        speaker, microphone = Recording(server, "speaker.monitor"), Recording(server, "mic.monitor")
        options = ["--game", game, "--players", 2, "--seed", 3, "--new"]
        with Program(home, *options, command=ONE_CORE, **server.env) as program:
            answer_aloud(program, server, partial(spoken, speaker="neural child"), lambda: False)
            program.next("ask")
            memory, asked_to_stop = peak_mb(program.process.pid), time.monotonic()
            program.process.send_signal(signal.SIGTERM)
            program.process.wait()
            stop_s = time.monotonic() - asked_to_stop
        speaker.stop()
        microphone.stop()
    answers, sounds, words = (
        microphone.times_above(SOUND),
        speaker.times_above(SOUND),
        speaker.times_above(WORD),
    )
    ends = answers[np.append(np.diff(answers) > 1, True)]
    silences = [(sounds[i], sounds[i + 1]) for i in np.flatnonzero(np.diff(sounds) > GAP_S)]
    gaps = sum(not any(start < end < stop for end in ends) for start, stop in silences)
    heard = program.entries("heard")
    row(
        *(game, f"{sum(bool(entry['chose']) for entry in heard)}/{len(heard)}"),
        np.median(sounds[np.searchsorted(sounds, ends)] - ends),
        np.median(words[np.searchsorted(words, ends)] - ends),
        *(gaps, program.output.read_text().split("underruns")[-1].strip(), memory, stop_s),
    )
    program.log.unlink()


def warm_start_s(home):
    with SoundServer() as server:
        speaker = Recording(server, "speaker.monitor")
        time.sleep(2.5)  # A null sink starts with two seconds of buffer.
        began = time.monotonic()
        with Program(home, "--new", **server.env) as program:
            program.next("ask")
        speaker.stop()
        return speaker.times_above(WORD)[0] - began


def run(recordings, scratch):
    header(
        "game",
        "understood",
        "to first sound, s",
        "to first word, s",
        "gaps",
        "underruns",
        "peak MB",
        "SIGTERM, s",
    )
    for game in registry().games:
        play(scratch / "home", game)
    starts = [warm_start_s(scratch / "home") for _ in range(5)]
    print(f"\nWarm start to the first word: {', '.join(f'{s:.2f}' for s in starts)} s")
