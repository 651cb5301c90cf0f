"""The hearing set's own scorer, on `voice-game hear` and on the set's baseline."""

import json
import subprocess
import sys

from benchmarks.common import header, row
from tests.support.program import COMMAND
from tests.support.vosk_model import vosk_model

COLUMNS = (
    "right",
    "wrong",
    "chatter_taken",
    "chatter_checked",
    "wait_p50_s",
    "wait_p90_s",
    "cpu_per_audio_s",
)


def run(recordings, scratch):
    listeners = {
        "baseline": [sys.executable, recordings / "plain_vosk.py", vosk_model()],
        "voice-game": [*COMMAND, "hear", "--model", vosk_model()],
        "PocketSphinx": [*COMMAND, "hear", "--pocketsphinx"],
    }
    header("speakers", "listener", "place", *COLUMNS)
    for speakers in ("children", "adults"):
        scorer = [
            sys.executable,
            recordings / "score.py",
            "--set",
            recordings / f"{speakers}.jsonl",
        ]
        for name, command in listeners.items():
            for line in subprocess.check_output([*scorer, "--json", "--", *command]).splitlines():
                figures = json.loads(line)
                row(speakers, name, figures["place"], *(figures[column] for column in COLUMNS))
