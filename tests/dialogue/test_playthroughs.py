"""A change to the dialogue shows up in the recorded conversations as a readable diff.

To accept it, run `UPDATE_TRANSCRIPTS=1 scripts/test tests/dialogue/test_playthroughs.py`.
"""

import os

import pytest

from tests.support.playthroughs import RECORDED, replay


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_the_recorded_conversation_is_unchanged(path):
    replayed = list(replay(path))
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text("\n".join([*replayed, ""]))
    assert replayed == path.read_text().splitlines()
