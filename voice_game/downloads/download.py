"""Fetches a model so that its folder is either whole and verified, or absent."""

import contextlib
import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from voice_game.downloads.transfer import Progress, Remote, fetch
from voice_game.files import move, sync_tree
from voice_game.problem import Problem

MAX_UNPACKED_BYTES = 500_000_000


@dataclass(frozen=True)
class Model:
    name: str
    """Its folder, and the folder inside any archive."""
    files: tuple[Remote, ...]
    recipe: str = ""
    """The module that derives quicker graphs from the files, if there is one."""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def install(model: Model, root: Path, progress: Progress, replace: bool = False) -> Path:
    """With `replace`, a copy that is there already stays until the new one is whole."""
    folder, staging = root / model.name, root / f".{model.name}.partial"
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f".{model.name}.lock"):
            if folder.exists() and not replace:
                return folder
            _fetch_all(model, staging / "arriving", progress)
            try:
                whole = _assemble(model, staging)
                sync_tree(whole)
                with contextlib.suppress(FileNotFoundError):
                    move(folder, staging / "assembled/.replaced")
                move(whole, folder)
            except Problem:
                shutil.rmtree(staging, ignore_errors=True)
                raise
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise Problem(f"cannot write in {root} ({error.strerror or error})") from error
    return folder


def _fetch_all(model: Model, arriving: Path, progress: Progress) -> None:
    arriving.mkdir(parents=True, exist_ok=True)
    done = 0

    def onward(arrived: int) -> None:
        progress(done + arrived)

    for remote in model.files:
        fetch(remote, arriving / remote.name, onward)
        done += remote.size


def _assemble(model: Model, staging: Path) -> Path:
    folder = staging / "assembled" / model.name
    # An unpacking that was killed leaves part of a folder behind.
    shutil.rmtree(folder.parent, ignore_errors=True)
    folder.mkdir(parents=True)
    for remote in model.files:
        path = staging / "arriving" / remote.name
        if path.suffix == ".zip":
            _unpack(path, folder)
        else:
            # What has arrived stays, so that a failure from here on costs no second download.
            try:
                os.link(path, folder / remote.name)
            except OSError:
                shutil.copyfile(path, folder / remote.name)
    return folder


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
