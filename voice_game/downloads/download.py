"""Fetches a model so that its folder is either whole and verified, or absent."""

import hashlib
import shutil
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from voice_game.problem import Problem

CONNECT_TIMEOUT_S = 4.0
STALL_TIMEOUT_S = 20.0
DEADLINE_S = 1800.0
MAX_UNPACKED_BYTES = 500_000_000

Progress = Callable[[int], None]
"""Takes the number of the model's bytes that have arrived."""


@dataclass(frozen=True)
class Remote:
    urls: tuple[str, ...]
    """Tried in order."""
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.urls[0].rpartition("/")[2]


@dataclass(frozen=True)
class Model:
    name: str
    """Its folder, and the folder inside any archive."""
    files: tuple[Remote, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def install(model: Model, root: Path, progress: Progress) -> Path:
    folder, staging = root / model.name, root / f".{model.name}.partial"
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / ".lock", timeout=DEADLINE_S):
            if folder.exists():
                return folder
            # A download that was killed leaves its staging folder behind.
            shutil.rmtree(staging, ignore_errors=True)
            try:
                _assemble(model, staging, progress).rename(folder)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise Problem(f"cannot write in {root} ({error.strerror or error})") from error
    return folder


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _assemble(model: Model, staging: Path, progress: Progress) -> Path:
    folder = staging / model.name
    folder.mkdir(parents=True)
    done = 0
    for remote in model.files:
        path = folder / remote.name
        _fetch(remote, path, progress, done)
        done += remote.size
        if path.suffix == ".zip":
            _unpack(path, folder)
            path.unlink()
    return folder


def _fetch(remote: Remote, path: Path, progress: Progress, done: int) -> None:
    import requests  # Slow to import, and most starts download nothing.

    failures = []
    for url in remote.urls:
        try:
            with requests.get(
                url, stream=True, timeout=(CONNECT_TIMEOUT_S, STALL_TIMEOUT_S)
            ) as reply:
                reply.raise_for_status()
                deadline = time.monotonic() + DEADLINE_S
                with path.open("wb") as file:
                    for chunk in reply.iter_content(1 << 14):
                        file.write(chunk)
                        progress(done + file.tell())
                        if file.tell() > remote.size or time.monotonic() > deadline:
                            break
            if sha256(path) == remote.sha256:
                return
            reason = "sent a damaged file"
        except requests.HTTPError:
            reason = f"answered {reply.status_code}"
        except requests.RequestException:
            reason = "could not be reached, or stopped answering"
        failures.append(f"{url.split('/')[2]} {reason}")
    raise Problem("; ".join(failures))


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            for member in members:
                target = (folder.parent / member.filename).resolve()
                if not target.is_relative_to(folder.resolve()):
                    raise Problem(f"{path.name} holds a path outside its folder")
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise Problem(f"{path.name} is too large once unpacked")
            archive.extractall(folder.parent)
    except zipfile.BadZipFile as error:
        raise Problem(f"{path.name} is not a zip file") from error
