"""The family file on disk."""

from collections import Counter
from pathlib import Path

from voice_game.core import Seat
from voice_game.dialogue.memory import Memory
from voice_game.storage import family_format
from voice_game.storage.files import read_bounded, write_atomically


def write(path: Path, memory: Memory) -> None:
    write_atomically(path, family_format.encode(memory))


def load(path: Path, names: tuple[str, ...]) -> tuple[tuple[Seat, ...], Counter[str]]:
    try:
        data = read_bounded(path, family_format.MAX_FAMILY_BYTES)
    except (OSError, ValueError):
        data = b""
    return family_format.decode(data, names)
