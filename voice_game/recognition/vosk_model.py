"""Loads Vosk and its model, or says why that cannot be done."""

import contextlib
import logging
import os
import shutil
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from voice_game.audio.samples import LISTENING_RATE
from voice_game.files import scratch_folder
from voice_game.problem import Problem

# Wider beams list more alternatives, and longer chunks take a quarter less work.
BEAMS = b"\n--beam=11.0\n--lattice-beam=6.0\n--frames-per-chunk=51\n"
_PARTS = ("am", "graph", "ivector")
_SYMBOL_TABLE = struct.pack("<i", 2125658996)
# OpenFst's header for a graph with no states.
_EMPTY_GRAPH = struct.pack(
    "<ii6si8s2i4q", 2125659606, 6, b"vector", 8, b"standard", 2, 0, 3, -1, 0, 0
)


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
                path = _adapted(folder, stack)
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


def word_list(folder: Path) -> bytes:
    """All that a grammar needs of the language model."""
    if (listed := folder / "graph/words.txt").exists():
        return listed.read_bytes()
    return b"".join(_symbols((folder / "graph/Gr.fst").read_bytes()))


def _symbols(fst: bytes) -> Iterator[bytes]:
    """The first symbol table of an OpenFst file, as lines of text."""
    at = fst.index(_SYMBOL_TABLE) + 4
    at += 4 + struct.unpack_from("<i", fst, at)[0]
    _, count = struct.unpack_from("<qq", fst, at)
    at += 16
    for _ in range(count):
        (size,) = struct.unpack_from("<i", fst, at)
        yield b"%s %d\n" % struct.unpack_from(f"<{size}sq", fst, at + 4)
        at += 4 + size + 8


def _adapted(folder: Path, stack: contextlib.ExitStack) -> Path:
    """With more alternatives and no language model. Vosk reads both only from the folder."""
    try:
        twin = Path(stack.enter_context(scratch_folder()))
        for file in (path for part in _PARTS for path in (folder / part).rglob("*")):
            if file.is_file() and file.name not in ("Gr.fst", "words.txt"):
                _link(file.resolve(), twin / file.relative_to(folder))
        (twin / "graph/words.txt").write_bytes(word_list(folder))
        (twin / "graph/Gr.fst").write_bytes(_EMPTY_GRAPH)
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
