"""Where things are kept, and how a file is replaced so that a power cut leaves old or new."""

import contextlib
import os
from pathlib import Path

import platformdirs

APP = "voice-game"


def home() -> Path:
    moved = os.environ.get("VOICE_GAME_HOME")
    usual = platformdirs.user_data_path(APP, appauthor=False)
    return Path(moved).expanduser().absolute() if moved else usual


def write_atomically(path: Path, data: bytes, backup: Path | None = None) -> None:
    """Callers hold the folder's lock. With `backup`, the old contents move there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if backup and path.exists():
            path.replace(backup)
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def read_bounded(path: Path, limit: int) -> bytes:
    """Raises ValueError beyond the limit, and for a pipe or a folder."""
    if path.exists() and not path.is_file():
        raise ValueError("it is not an ordinary file")
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"it is larger than {limit // 1000} kB")
    return data


def unused_name(path: Path, label: str) -> Path:
    number = 1
    while (target := path.with_name(f"{path.name}.{label}-{number}")).exists():
        number += 1
    return target


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems refuse to sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
