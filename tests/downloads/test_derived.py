"""Files that are derived from the models are never trusted, and never harmed."""

import json
import os
import shutil
import sys
from contextlib import ExitStack

import pytest

from tests.support.program import UNPRIVILEGED, run
from voice_game.cli import equipment
from voice_game.downloads import derived, models
from voice_game.problem import Problem
from voice_game.synthesis.synthesiser import Sentence

ELSEWHERE = """
import sys
from pathlib import Path
from voice_game.cli.main import main
from voice_game.downloads import models
root = Path(sys.argv.pop(1))
models.root = lambda: root
sys.exit(main())
"""
STAGE = f"{models.HOST_VOICE.name}/stages/sounding.onnx.weights"


@pytest.fixture
def root(tmp_path, monkeypatch):
    for model in models.VOICES:
        derived.prepare(model, real := models.root() / model.name)
        shutil.copytree(real, tmp_path / "models" / model.name, copy_function=shutil.copyfile)
    monkeypatch.setattr(models, "root", lambda: tmp_path / "models")
    yield tmp_path / "models"
    shutil.rmtree(tmp_path / "models", ignore_errors=True)


def spoil(path):
    """Zeros near the end, with the size and the time unchanged, as a failing card leaves it."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size * 3 // 4)
        file.write(bytes(before.st_size // 8))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def command(root, *before):
    return [*before, *UNPRIVILEGED[:-3], sys.executable, "-c", ELSEWHERE, root]


def contents(root):
    return {path: (path.stat().st_ino, path.stat().st_size) for path in root.rglob("[!.]*.*")}


def test_a_damaged_voice_is_made_again_and_what_it_said_is_dropped(root, home):
    with ExitStack() as stack:
        equipment.renderer("neural", stack).get(Sentence("Hello."), wait=True)
    sound, said = (root / STAGE).read_bytes(), list(home.rglob("*.pcm"))
    spoil(root / STAGE)
    with ExitStack() as stack:
        equipment.renderer("neural", stack)
    assert (root / STAGE).read_bytes() == sound and said and not list(home.rglob("*.pcm"))


@pytest.mark.parametrize("model", models.VOICES, ids=lambda m: m.name)
def test_damage_to_any_derived_file_is_noticed(root, model):
    folder = root / model.name
    names = json.loads((folder / derived.MANIFEST).read_text())["files"]
    assert len(names) >= 4
    for path in (folder / name for name in names):
        sound = path.read_bytes()
        spoil(path)
        assert derived.is_damaged(model, folder), path
        path.write_bytes(sound)
    assert not derived.is_damaged(model, folder)


def test_files_from_another_recipe_are_made_again_but_never_from_a_damaged_download(root):
    model, folder = models.HOST_VOICE, root / models.HOST_VOICE.name
    manifest = json.loads((folder / derived.MANIFEST).read_text()) | {"recipe": "older"}
    (folder / derived.MANIFEST).write_text(json.dumps(manifest))
    assert derived.prepare(model, folder) != manifest["edition"]
    (folder / derived.MANIFEST).unlink()
    spoil(folder / model.files[0].name)
    with pytest.raises(Problem, match="damaged. Run `voice-game models`"):  # noqa: RUF043
        derived.prepare(model, folder)


def test_check_names_the_fix_for_a_broken_model(root, home):
    os.truncate(root / STAGE, 1000)
    done = run(home, "check", command=command(root))
    assert done.returncode == 1 and "is damaged. Run `voice-game models`" in done.stdout
    assert run(home, "models", command=command(root)).returncode == 0
    assert not derived.is_damaged(models.HOST_VOICE, root / models.HOST_VOICE.name)


def test_models_harms_nothing_on_a_full_disk_or_in_a_read_only_folder(root, home):
    before, full = contents(root), command(root, "prlimit", "--fsize=100000")
    assert run(home, "models", command=full).returncode == 0
    for folder in root.iterdir():
        folder.chmod(0o555)
    assert run(home, "models", command=command(root)).returncode == 0
    for folder in root.iterdir():
        folder.chmod(0o755)
    (root / models.HOST_VOICE.name / derived.MANIFEST).write_text("{}")
    done = run(home, "models", command=full)
    assert done.returncode == 1 and "80 MB free" in done.stderr
    assert {p for p, was in contents(root).items() if before.get(p) != was} == {
        root / models.HOST_VOICE.name / derived.MANIFEST
    }


def test_a_voice_whose_stages_cannot_be_mended_speaks_as_published(root, monkeypatch):
    def refuse(*_):
        raise PermissionError

    spoil(root / STAGE)
    monkeypatch.setattr(derived, "_derive", refuse)
    with ExitStack() as stack:
        stack.callback((voices := equipment.voices("neural")).close)
        assert "published" in voices.current.command
        assert voices.render(Sentence("Hello, everybody."))[1] == "neural"
