"""Recorded conversations. A change to the dialogue shows up here as a readable diff.

Each file opens with the request, and its `>` lines are the script; `(?)` marks one half heard.
To accept a change, run `UPDATE_TRANSCRIPTS=1 scripts/test tests/dialogue/test_playthroughs.py`.
"""

import ast
import os
from pathlib import Path

import pytest

from tests.support.scenes import Family, two_games
from tests.support.simulation import aloud

RECORDED = sorted(Path(__file__).with_name("playthroughs").glob("*.txt"))


def reply(family):
    turn, ask = family.turn, family.ask
    taken = [f"chose {turn.chose}"] * bool(turn.chose) + [f"{turn.command}"] * bool(turn.command)
    waiting = f"{ask.kind}: {', '.join(ask.choices)}" if ask else "ended"
    return f"{aloud(turn.lines)} [{'; '.join([*taken, waiting])}]".strip()


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_the_recorded_conversation_is_unchanged(path):
    request, *rows = path.read_text().splitlines()
    family = Family(games=two_games(), **ast.literal_eval(request))
    replayed = [request, reply(family)]
    for row in (row for row in rows if row.startswith(">")):
        family.say(row[1:].removesuffix("(?)").strip(), sure=not row.endswith("(?)"))
        replayed += [row, reply(family)]
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text("\n".join([*replayed, ""]))
    assert replayed == path.read_text().splitlines()
