"""Where things are kept, and how a file is replaced so that a power cut leaves old or new."""

import contextlib
import os
import shutil
import tempfile
import time
from pathlib import Path

import platformdirs

APP = "voice-game"
_MOVE_PAUSES_S = (0.1, 0.4, 1.0, 2.0, 4.0)
VOICE_CACHE = "voice-cache"
_MEMORY = "/dev/shm"


def home() -> Path:
    moved = os.environ.get("VOICE_GAME_HOME")
    usual = platformdirs.user_data_path(APP, appauthor=False)
    return Path(moved).expanduser().absolute() if moved else usual


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """For a library that insists on a file. In memory where possible: the disk may be full."""
    parent = _MEMORY if os.access(_MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="voice-game-", dir=parent, ignore_cleanup_errors=True)


def make_private_folder(folder: Path) -> None:
    """What is kept holds children's names."""
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(0o700, exist_ok=True)


def privately(path: str, flags: int) -> int:
    """An `opener` for a file that, if it is new, only its owner may read."""
    return os.open(path, flags, 0o600)


def write_atomically(path: Path, data: bytes, backup: Path | None = None) -> None:
    """With `backup`, the old contents move there. The mode stays, and a new file is private."""
    make_private_folder(path.parent)
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=privately) as file:
            # A file system without modes, such as a memory card's, refuses them.
            with contextlib.suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if backup and path.exists():
            path.replace(backup)
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)
    _sync(path.parent)


def read_bounded(path: Path, limit: int) -> bytes:
    """Raises ValueError beyond the limit, and for a pipe or a folder."""
    if path.exists() and not path.is_file():
        raise ValueError("it is not an ordinary file")
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"it is larger than {limit // 1000} kB")
    return data


def move(source: Path, target: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment, and it cannot be renamed."""
    for pause_s in _MOVE_PAUSES_S:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause_s)
        else:
            return
    source.replace(target)


def sync_tree(folder: Path) -> None:
    """Without this, a power cut can leave files of the right size that hold zeros."""
    for path in (*folder.rglob("*"), folder):
        _sync(path)


def _sync(path: Path) -> None:
    # Windows cannot open a folder, and some file systems refuse to sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
