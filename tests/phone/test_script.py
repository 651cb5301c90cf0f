"""What `scripts/phone` says when it cannot build."""

import pytest

from tests.support.program import run
from tests.support.speakers import CHECKOUT

SCRIPT = [CHECKOUT / "scripts/phone"]


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [(["--port", "70000"], "1 to 65535"), (["--out"], "needs a folder"), (["--fast"], "usage")],
)
def test_a_wrong_option_names_its_fix(home, arguments, fix):
    done = run(home, *arguments, command=SCRIPT)
    assert done.returncode == 1 and fix in done.stderr


def test_a_folder_of_other_files_is_left_alone(home):
    (home / "assets").mkdir()
    done = run(home, "--out", home, command=SCRIPT)
    assert done.returncode == 1 and "holds other files" in done.stderr
    assert [path.name for path in home.iterdir()] == ["assets"]


def test_a_folder_with_no_model_is_named(home, tmp_path):
    done = run(home, "--out", tmp_path / "site", command=SCRIPT, VOICE_GAME_MODEL=str(home))
    assert done.returncode == 1 and str(home) in done.stderr.splitlines()[-1]
