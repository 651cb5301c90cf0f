import shutil
import subprocess
import sys

from tests.support.program import read_log, run
from tests.support.speakers import CHECKOUT


def test_the_wheel_installs_in_a_clean_environment_and_finishes_a_demo(tmp_path, home):
    source, venv = tmp_path / "source", tmp_path / "venv"
    for folder in ("voice_game", "prompts"):
        shutil.copytree(CHECKOUT / folder, source / folder)
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / file, source)
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, source], check=True)
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pinned = ["--no-compile", "-c", CHECKOUT / "constraints.txt", *tmp_path.glob("*.whl")]
    subprocess.run([*pip, "--python", venv / "bin/python", "install", *pinned], check=True)

    options = ["--game", "pigeon", "--voice", "system", "--seed", 1, "--log", home / "log"]
    elsewhere = {"cwd": home, "XDG_DATA_HOME": str(home), "PYTHONPATH": ""}
    done = run(home, "demo", *options, command=[venv / "bin/voice-game"], timeout=400, **elsewhere)
    assert done.returncode == 0
    assert any(entry["event"] == "end" for entry in read_log(home / "log"))


def test_the_systemd_unit_is_valid(home):
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/voice-game").symlink_to(sys.executable)
    verify = ["systemd-analyze", "--user", "verify", CHECKOUT / "scripts/voice-game.service"]
    done = run(home, command=verify, HOME=str(home), XDG_RUNTIME_DIR=str(home))
    assert (done.returncode, done.stderr) == (0, "")
