"""The sleeping speaker: waking when called, and only then, and what sleep costs."""

import time

from benchmarks.common import clips, family_tree, header, percent, recogniser, row
from tests.support.program import Program
from tests.support.scenes import asleep
from tests.support.sound_server import SoundServer
from tests.support.speakers import SPEAKERS, in_car, spoken
from voice_game.audio.room import road_noise
from voice_game.audio.samples import LISTENING_RATE
from voice_game.cli.hear import utterances

CALLS = (
    "let's play a game",
    "can we play a game",
    "i want to play a game",
    "hey, let's play a game",
)
QUIET_S = 40


def wakes(audio):
    found = utterances(audio, asleep().ask, recogniser())
    return any(heard.sure and heard.intent.option for heard, _ in found)


def share_of_a_core(home):
    with SoundServer() as server, Program(home, "--speaker", **server.env) as program:
        program.next("ask")
        server.say(spoken("goodbye", "man"))
        assert program.next("ask")["choices"] == [CALLS[0]]
        hum = road_noise(QUIET_S * LISTENING_RATE, 0.001, seed=0)
        server.say(hum[: len(hum) // 4])

        def cpu_s():
            return sum(sum(p.cpu_times()[:2]) for p in family_tree(program.process.pid))

        began, before = time.monotonic(), cpu_s()
        server.say(hum)
        return 100 * (cpu_s() - before) / (time.monotonic() - began)


def run(recordings, scratch):
    calls = [
        in_car(spoken(c, voice), seed) for c in CALLS for voice in SPEAKERS for seed in range(4)
    ]
    others = [audio for name in ("children", "adults") for _, audio in clips(recordings, name)]
    false = sum(
        wakes(in_car(audio, seed, snr_db))
        for snr_db in (35, 10)
        for seed, audio in enumerate(others)
    )
    header(
        f"woken by {len(calls)} calls, %",
        f"woken by {len(others)} clips, quiet and car",
        "asleep, % of a core",
    )
    row(percent(map(wakes, calls)), false, share_of_a_core(scratch / "home"))
