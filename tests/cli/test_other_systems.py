"""The traps of Windows, macOS and a Raspberry Pi, as far as Linux can set them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import types
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.vosk_model import vosk_model
from voice_game import files
from voice_game.audio import recording
from voice_game.downloads import models
from voice_game.recognition import vosk_model as loading
from voice_game.synthesis import worker

# Not UTF-8, so Vosk fails on it here as it does on any accent on Windows.
FOREIGN = os.fsdecode(b"Zo\xeb")
MACOS_PIPER = """
import sys
from piper import espeakbridge
from voice_game.synthesis import worker
start = espeakbridge.initialize
espeakbridge.initialize = lambda path: start(path) if len(path.encode()) <= 159 else sys.exit(1)
worker.main(*sys.argv[1:])
"""


@pytest.fixture
def loaded(monkeypatch):
    """Loads for real, and gives the settings that Vosk was shown."""
    vosk, shown = loading.library(), []
    real = vosk.Model

    def watched(path):
        shown.append(Path(path, "conf/model.conf").read_text())
        return real(path)

    def load(folder):
        assert loading.VoskModel(folder).knows("elephant")
        return shown.pop()

    monkeypatch.setattr(vosk, "Model", watched)
    return load


def refuse(*_, **__):
    raise OSError("A required privilege is not held by the client")


def test_vosk_loads_where_the_model_and_the_temporary_folder_have_foreign_names(
    tmp_path, monkeypatch, loaded
):
    (foreign := tmp_path / FOREIGN).mkdir()
    (foreign / "model").symlink_to(vosk_model())
    monkeypatch.setattr(files, "_MEMORY", str(foreign))
    here = Path.cwd()
    assert "--beam=11" in loaded(foreign / "model")
    assert Path.cwd() == here


def test_a_doubtful_model_passes_its_trial_under_a_foreign_name(tmp_path):
    folder = shutil.copytree(vosk_model(), tmp_path / FOREIGN, copy_function=os.symlink)
    settings = (folder / "conf/model.conf").read_text()
    (folder / "conf/model.conf").unlink()
    (folder / "conf/model.conf").write_text(settings + "\n")
    assert models.checked_vosk(folder) == folder


@pytest.mark.parametrize("refused", [["symlink"], ["symlink", "link"]])
def test_the_wider_beam_needs_no_links(tmp_path, monkeypatch, loaded, refused):
    monkeypatch.setattr(files, "_MEMORY", str(tmp_path / "home"))
    for call in refused:
        monkeypatch.setattr(os, call, refuse)
    assert "--beam=11" in loaded(vosk_model())
    assert not list((tmp_path / "home").iterdir())


def test_with_no_temporary_folder_it_says_that_it_hears_less_well(monkeypatch, loaded, caplog):
    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    assert "--beam=11" not in loaded(vosk_model())
    assert "mishear a little more" in caplog.text


def test_piper_speaks_from_a_path_far_longer_than_macos_allows(tmp_path):
    deep = tmp_path.joinpath(*["a folder with a long name"] * 12)
    deep.mkdir(parents=True)
    (deep / "piper").symlink_to(Path(find_spec("piper").origin).parent)
    voice = models.root() / models.HOST_VOICE.name / models.HOST_VOICE.files[0].name
    request = {"text": "Hello.", "character": False, "speed": 1, "path": str(tmp_path / "a.wav")}
    subprocess.run(
        [sys.executable, "-c", MACOS_PIPER, "neural", voice, voice],
        input=json.dumps(request),
        env=os.environ | {"PYTHONPATH": str(deep), "ORT_DISABLE_TELEMETRY": "1"},
        text=True,
        check=True,
    )
    assert recording.read(tmp_path / "a.wav", 16_000).any()


@pytest.mark.parametrize("driver", ["nsss", "sapi5"])
def test_every_sentence_is_spoken_where_an_engine_speaks_only_once(tmp_path, monkeypatch, driver):
    class Engine:
        driver_name, spent = driver, False

        def setProperty(self, *_):
            pass

        def save_to_file(self, text, path):
            self.job = lambda: Path(path).write_text(text)

        def runAndWait(self):
            if not self.spent:
                self.job()
            self.spent = True

    monkeypatch.setitem(sys.modules, "pyttsx3", types.SimpleNamespace(Engine=Engine))
    render = worker.system()
    for text in ("one", "two", "three"):
        render(text, False, 1.0, tmp_path / text)
        assert (tmp_path / text).read_text() == text
