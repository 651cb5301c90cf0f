import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.program import read_log, run
from tests.support.speakers import CHECKOUT


def test_a_git_url_installs_the_wheels_files_and_they_finish_a_demo(tmp_path, home):
    source, venv = tmp_path / "source", tmp_path / "venv"
    for folder in ("voice_game", "prompts"):
        shutil.copytree(CHECKOUT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(CHECKOUT / file, source)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Everything"]):
        subprocess.run([*git, *step], check=True)
    uv = [sys.executable, "-m", "uv", "-q"]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pinned = ["-c", CHECKOUT / "constraints.txt", f"voice-game @ git+{source.as_uri()}"]
    subprocess.run([*uv, "pip", "install", "--python", venv / "bin/python", *pinned], check=True)
    subprocess.run([*uv, "build", "--wheel", "-o", tmp_path, source], check=True)
    shutil.rmtree(source)

    (installed,) = venv.glob("lib/*/site-packages")
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist() if "RECORD" not in name}
    assert any(name.endswith("/LICENSE") for name in files)
    assert {name: (installed / name).read_bytes() for name in files} == files

    options = ["--game", "pigeon", "--rules", "quick", "--voice", "system", "--seed", 1]
    options += ["--log", home / "log"]
    elsewhere = {"cwd": home, "XDG_DATA_HOME": str(home), "PYTHONPATH": ""}
    done = run(home, "demo", *options, command=[venv / "bin/voice-game"], timeout=400, **elsewhere)
    assert done.returncode == 0
    assert any(entry["event"] == "end" for entry in read_log(home / "log"))


@pytest.mark.parametrize("unit", ["voice-game", "voice-game-serve"])
@pytest.mark.parametrize("place", [".local/bin", ".venv/bin", "voice-game/.venv/bin"])
def test_the_systemd_units_find_each_kind_of_install(home, place, unit):
    (home / place).mkdir(parents=True)
    (home / place / "voice-game").symlink_to(sys.executable)
    file = CHECKOUT / f"scripts/{unit}.service"
    verify = ["systemd-analyze", "--user", "verify", file]
    done = run(home, command=verify, HOME=str(home), XDG_RUNTIME_DIR=str(home))
    assert (done.returncode, done.stderr) == (0, "")
    path = re.search("^Environment=PATH=(.*)", file.read_text(), re.MULTILINE)[1]
    found = shutil.which("voice-game", path=path.replace("%h", str(home)))
    assert found == str(home / place / "voice-game")
