import json
from functools import cache

import psutil

from tests.support.vosk_model import vosk_model
from voice_game.audio import recording, samples
from voice_game.cli import equipment

VOICES = ("man", "child", "neural man", "neural child")


@cache
def recogniser():
    return equipment.recogniser(vosk_model())


def row(*cells):
    print(
        "| " + " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells) + " |",
        flush=True,
    )


def header(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def percent(flags):
    flags = list(flags)
    return 100 * sum(flags) / len(flags)


def clips(recordings, name):
    for line in (recordings / f"{name}.jsonl").read_text().splitlines():
        entry = json.loads(line)
        yield entry, recording.read(recordings / entry["clip"], samples.LISTENING_RATE)


def family_tree(pid=None):
    process = psutil.Process(pid)
    tree = [process, *process.children(recursive=True)]
    return [one for one in tree if one.status() != psutil.STATUS_ZOMBIE]
