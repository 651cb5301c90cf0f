"""Gathers what the site needs from Python into a folder: the wheels, sounds, models and voice."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile
from notices import notices
from record import record

from voice_game.audio import effects
from voice_game.audio.samples import SPEAKING_RATE
from voice_game.cli.models import obtain
from voice_game.downloads import models
from voice_game.problem import Problem
from voice_game.recognition import ear
from voice_game.recognition.vosk_model import BEAMS, word_list

ROOT = Path(__file__).resolve().parents[1]
PURE_DEPENDENCIES = ("transitions", "six")


def wheels(out: Path) -> None:
    """Built from a copy, since setuptools would pack whatever an earlier build left behind."""
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("voice_game", "prompts"):
            # The page runs the ear, so its weights are not for Python.
            shutil.copytree(
                ROOT / folder, Path(copy, folder), ignore=shutil.ignore_patterns("*.npz")
            )
        for file in (ROOT / "pyproject.toml", ROOT / "README.md", *ROOT.glob("LICENSE*")):
            shutil.copy(file, copy)
        pip = [sys.executable, "-m", "pip", "wheel", "-q", "--disable-pip-version-check"]
        wanted = ["--no-deps", "-c", str(ROOT / "constraints.txt"), copy, *PURE_DEPENDENCIES]
        # With no date in it, an unchanged wheel is not downloaded again by every phone.
        undated = os.environ | {"SOURCE_DATE_EPOCH": "315532800"}
        if subprocess.run([*pip, "-w", out, *wanted], env=undated).returncode:
            raise Problem("The wheels could not be built. Check the connection, and try again.")


def sounds(out: Path) -> None:
    out.mkdir()
    for name in effects.NAMES:
        soundfile.write(out / f"{name}.wav", effects.sound(name), SPEAKING_RATE, "PCM_16")


def vosk(model: Path, out: Path) -> None:
    """Without its language model, a third of its size: a grammar needs only the list of words."""
    shutil.copytree(model, out, ignore=shutil.ignore_patterns("Gr.fst", "README", "rescore"))
    (out / "graph/words.txt").write_bytes(word_list(model))
    with (out / "conf/model.conf").open("ab") as settings:
        settings.write(BEAMS)
    # A voice is slowed by naming a lower sample rate.
    with (out / "conf/mfcc.conf").open("ab") as settings:
        settings.write(b"\n--allow-upsample=true\n--allow-downsample=true\n")


def _vosk_model() -> Path:
    if named := os.environ.get("VOICE_GAME_MODEL"):
        return models.checked_vosk(Path(named))
    try:
        folder = obtain(models.VOSK, patient=True)
    except Problem as problem:
        raise Problem(
            f"Could not download {models.VOSK.name}: {problem.__cause__}. The phone app needs it. "
            "Try again when you are online, or point VOICE_GAME_MODEL at an unpacked copy."
        ) from problem
    return models.checked_vosk(folder)


def main(out: Path, voice: str) -> None:
    model = _vosk_model()
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    vosk(model, out / "vosk")
    (out / "ear.bin").write_bytes(ear.packed())
    sounds(out / "sounds")
    # A browser gives no buttons to a sound that is shorter than five seconds, or wholly silent.
    soundfile.write(out / "quiet.wav", [0.001] * 48_000, 8000, "PCM_16")
    wheels(out / "wheels")
    if voice == "neural":
        record(out / "voice")
    (out / "licences.txt").write_text(notices(model, out / "wheels"), "utf-8")


if __name__ == "__main__":
    try:
        main(ROOT / "web/gathered", sys.argv[1])
    except Problem as problem:
        sys.exit(f"voice-game: {problem}")
