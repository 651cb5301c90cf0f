"""The start scripts, and the environment that they make."""

import shutil
import socket
import sys

import pytest

from tests.support.program import COMMAND, run
from tests.support.speakers import CHECKOUT

# Builds a wheel with nothing in it, and needs no index to do so.
BACKEND = """
import zipfile
def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        needs = open("needs").read()
        wheel.writestr("toy-1.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n{needs}")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
build_wheel = build_editable
"""  # noqa: E501
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


@pytest.fixture
def set_up(tmp_path, home):
    """Runs the real script for a toy project, whose only index is one of ours."""
    project = tmp_path / "Zoë's project"
    (project / "scripts").mkdir(parents=True)
    (tmp_path / "index").mkdir()
    script = shutil.copy(CHECKOUT / "scripts/environment.py", project / "scripts")
    for name, text in {"backend.py": BACKEND, "pyproject.toml": PROJECT}.items():
        (project / name).write_text(text)

    def attempt(needs="", index=None):
        (project / "needs").write_text(f"Requires-Dist: {needs}\n" if needs else "")
        (project / "constraints.txt").write_text(f"# {needs}")
        pip = {"PIP_CONFIG_FILE": "/dev/null", "PIP_RETRIES": "1", "NO_PROXY": "127.0.0.1"}
        pip |= {"PIP_INDEX_URL": index or (tmp_path / "index").as_uri(), "PIP_EXTRA_INDEX_URL": ""}
        return run(home, tmp_path / "venv", command=[sys.executable, script], timeout=300, **pip)

    return attempt


def test_a_failed_install_shows_its_real_cause_and_a_good_one_is_not_repeated(set_up, tmp_path):
    (tmp_path / "index/speedy").mkdir()
    (tmp_path / "index/speedy/index.html").write_text('<a href="speedy-1.tar.gz">source only</a>')
    done = set_up("speedy")
    *shown, cause = done.stderr.splitlines()
    assert done.returncode == 1 and "speedy" in "".join(shown)
    assert "no ready-made build" in cause and "connection" not in cause

    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        done = set_up("speedy", index=f"http://127.0.0.1:{refusing.getsockname()[1]}")
    assert done.returncode == 1 and done.stderr.endswith("Check the connection.\n")

    assert [(done.returncode, bool(done.stderr)) for done in (set_up(), set_up())] == [
        (0, True),
        (0, False),
    ]


def test_the_workflows_text_game_passes_here(home):
    script = CHECKOUT / "tests/support/text_game.py"
    assert run(home, *COMMAND, command=[sys.executable, script]).returncode == 0


def test_the_windows_script_has_windows_line_ends():
    script = (CHECKOUT / "scripts/play.cmd").read_bytes()
    assert script.count(b"\n") == script.count(b"\r\n") > 0


def test_the_windows_script_calls_python_in_case_it_is_a_batch_file():
    lines = (CHECKOUT / "scripts/play.cmd").read_text().splitlines()
    running = [line for line in lines if " -c " in line or "environment.py" in line]
    assert len(running) == 3 and all("call " in line for line in running)
