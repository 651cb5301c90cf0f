"""Picks what to listen with, from what this computer has, and says what is missing."""

from collections.abc import Callable
from pathlib import Path

from voice_game.channels.terminal import warn
from voice_game.cli.models import obtain
from voice_game.downloads import models
from voice_game.problem import Problem
from voice_game.recognition import vosk_model
from voice_game.recognition.vosk_recogniser import VoskRecogniser

Report = Callable[[str, str], None]
"""Takes the key of a line to speak, and the details for the terminal."""


def _printed(_line: str, details: str) -> None:
    warn(details)


def recogniser(folder: Path | None, report: Report = _printed) -> VoskRecogniser | None:
    return loader(folder, report, patient=True)()


def loader(
    named: Path | None, report: Report, patient: bool = False
) -> Callable[[], VoskRecogniser | None]:
    """Fetches and checks Vosk's model now, and leaves the slow loading for later.

    A model that the user named must work. Without our own, the ear listens alone.
    """

    def alone(line: str, problem: Problem) -> VoskRecogniser | None:
        if named:
            raise problem
        report(line, f"{problem} Listening without Vosk meanwhile.")
        return None

    def load() -> VoskRecogniser | None:
        try:
            return VoskRecogniser(folder)
        except Problem as problem:
            return alone("hearing_damaged", problem)

    line = "basic_hearing"
    try:
        folder = named or obtain(models.VOSK, patient)
        line = "hearing_damaged"
        vosk_model.library()
        folder = models.checked_vosk(folder)
    except Problem as problem:
        alone(line, problem)
        return lambda: None
    return load
