"""Plays a game to its end through this system's start script, stopping once on the way.

It needs only Python, so it also runs where the rest of the tests cannot. A failure raises.
Arguments name another command to play with.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

START = Path(__file__).parents[2] / "scripts" / ("play.cmd" if os.name == "nt" else "play")


def play(log, answers, *options):
    command = [*(sys.argv[1:] or [START]), "--text", "--log", log, *options]
    subprocess.run(command, input="you pick\n" * answers, text=True, check=True)
    return [json.loads(line) for line in log.read_text("utf-8").splitlines()]


def main():
    with tempfile.TemporaryDirectory() as folder:
        opening = ["--new", "--game", "pigeon", "--players", "2", "--seed", "1"]
        before = play(Path(folder, "before"), 5, *opening)
        after = play(Path(folder, "after"), 200, "--resume")
    asks = [[entry for entry in log if entry["event"] == "ask"] for log in (before, after)]
    assert asks[0][-1] == asks[1][0], "it did not resume at the same question"
    assert any(entry["event"] == "end" for entry in after), "the game did not end"


if __name__ == "__main__":
    main()
