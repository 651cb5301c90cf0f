"""Loads Vosk and its model, or says why that cannot be done."""

import contextlib
import logging
import os
import shutil
from pathlib import Path
from typing import Any

from voice_game.audio.samples import LISTENING_RATE
from voice_game.problem import Problem
from voice_game.scratch import scratch_folder

# Wider beams list more alternatives, and longer chunks take a quarter less work.
BEAMS = b"\n--beam=11.0\n--lattice-beam=6.0\n--frames-per-chunk=51\n"
_PARTS = ("am", "graph", "ivector")


def library() -> Any:
    try:
        import vosk
    except (ImportError, OSError) as error:
        # Its ARM builds need a library that a small system may lack.
        lacking = "libatomic" in str(error)
        fix = "Run `sudo apt install libatomic1`" if lacking else "Install voice-game again"
        raise Problem(f"Vosk cannot start ({str(error).split('.  ')[0]}). {fix}.") from error
    vosk.SetLogLevel(-2)
    return vosk


class VoskModel:
    def __init__(self, folder: Path) -> None:
        vosk = library()
        try:
            with contextlib.ExitStack() as stack:
                path = _with_wider_beams(folder, stack)
                if not str(path).isascii():
                    # Vosk passes UTF-8 to calls that take the system's own encoding.
                    stack.enter_context(contextlib.chdir(path))
                    path = Path()
                self._model = vosk.Model(str(path))
        except Exception as error:  # Vosk raises nothing more exact.
            raise Problem(
                f"The model in {folder} cannot be loaded. See that its files can be read and "
                "that 300 MB of memory is free, then run `voice-game models`."
            ) from error
        self._decoder = vosk.KaldiRecognizer

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decoder(self, grammar: str) -> Any:
        """A new `KaldiRecognizer` for a JSON list of phrases."""
        return self._decoder(self._model, LISTENING_RATE, grammar)


def _with_wider_beams(folder: Path, stack: contextlib.ExitStack) -> Path:
    """The same model, set to list more alternatives. Vosk reads that only from the folder."""
    try:
        twin = Path(stack.enter_context(scratch_folder()))
        for file in (path for part in _PARTS for path in (folder / part).rglob("*")):
            if file.is_file():
                _link(file.resolve(), twin / file.relative_to(folder))
        (twin / "conf").mkdir()
        for file in (folder / "conf").glob("*.conf"):
            more = BEAMS if file.name == "model.conf" else b""
            (twin / "conf" / file.name).write_bytes(file.read_bytes() + more)
    except OSError as error:
        logging.getLogger(__name__).warning(
            "Vosk will mishear a little more, for want of a temporary folder (%s).", error
        )
        return folder
    return twin


def _link(source: Path, target: Path) -> None:
    """Windows allows few users to make symbolic links, and a hard link cannot cross drives."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for link in (os.symlink, os.link):
        with contextlib.suppress(OSError):
            return link(source, target)
    shutil.copyfile(source, target)
    return None
