"""Answers piped into release 1.0.0, with what it logged. They must give the same games today."""

import json
from pathlib import Path

import pytest

from tests.support.program import read_log, run

SCRIPTS = sorted(Path(__file__).with_name("release_1_0_0").glob("*.jsonl"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_released_script_gives_the_same_game(home, path):
    script, *released = map(json.loads, path.read_text().splitlines())
    typed = "".join(f"{answer}\n" for answer in script["answers"])
    run(home, "--text", *script["options"], "--log", home / "log", typed=typed)
    names = {entry.get("name", "end") for entry in released}
    logged = [e for e in read_log(home / "log") if e.get("name", e["event"]) in names]
    # Later releases may add events and fields, and nothing else.
    assert len(logged) == len(released)
    for today, before in zip(logged, released, strict=True):
        assert before.items() <= today.items()
