"""Loads Vosk and its model, or says why that cannot be done."""

from pathlib import Path
from typing import Any

from voice_game.audio.samples import LISTENING_RATE
from voice_game.problem import Problem
from voice_game.scratch import scratch_folder

_BEAMS = b"\n--beam=11.0\n--lattice-beam=6.0\n"


class VoskModel:
    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-2)
        try:
            with scratch_folder() as scratch:
                self._model = vosk.Model(str(_with_wider_beams(folder, Path(scratch))))
        except Exception as error:  # Vosk raises nothing more exact.
            raise Problem(
                f"The model in {folder} cannot be loaded. Unpack it again, in a folder whose "
                "path has only plain letters, or run `voice-game models`."
            ) from error
        self._decoder = vosk.KaldiRecognizer

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decoder(self, grammar: str) -> Any:
        """A new `KaldiRecognizer` for a JSON list of phrases."""
        return self._decoder(self._model, LISTENING_RATE, grammar)


def _with_wider_beams(folder: Path, scratch: Path) -> Path:
    """The same model, set to list more alternatives. Vosk reads that only from the folder."""
    try:
        for entry in (*folder.iterdir(), *(folder / "conf").iterdir()):
            link = scratch / entry.relative_to(folder)
            if entry.name == "conf":
                link.mkdir()
            elif entry.name == "model.conf":
                link.write_bytes(entry.read_bytes() + _BEAMS)
            else:
                link.symlink_to(entry.resolve())
    except OSError:  # Windows allows few users to make links. It then hears a little less well.
        return folder
    return scratch
