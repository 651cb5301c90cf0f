"""Quicker graphs are derived from the downloaded ones, and kept beside them.

A manifest vouches for them. It names the recipe that made them and gives each file's checksum, and
it is written last. Files that it does not vouch for are made again before they are used.
"""

import contextlib
import hashlib
import json
import secrets
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock

from voice_game.downloads import models
from voice_game.downloads.download import Model
from voice_game.downloads.transfer import crc
from voice_game.files import move, sync_tree
from voice_game.problem import Problem

MANIFEST = "derived.json"


def prepare(model: Model, folder: Path) -> str:
    """Makes or mends the derived files. Returns a name that changes whenever they do."""
    models.check_files(model, folder)
    if edition := _vouched_for(model, folder):
        return edition
    models.check_files(model, folder, thoroughly=True)
    try:
        with FileLock(folder / ".lock"):
            return _vouched_for(model, folder) or _derive(model, folder)
    except (OSError, subprocess.SubprocessError) as error:
        raise Problem(
            f"The model in {folder} cannot be made ready. See that the folder can be written to "
            "and has 80 MB free, then run `voice-game models`."
        ) from error


def is_damaged(model: Model, folder: Path) -> bool:
    """Whether files that this release made are no longer as it made them."""
    return bool(_manifest(model, folder)) and not _vouched_for(model, folder)


def _vouched_for(model: Model, folder: Path) -> str | None:
    if not (manifest := _manifest(model, folder)):
        return None
    with ThreadPoolExecutor() as readers:
        found = list(readers.map(crc, (folder / name for name in manifest["files"])))
    return str(manifest["edition"]) if found == list(manifest["files"].values()) else None


def _manifest(model: Model, folder: Path) -> dict[str, Any] | None:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["recipe"] == _recipe(model) and dict(manifest["files"]) and manifest["edition"]:
            return dict(manifest)
    return None


def _recipe(model: Model) -> str:
    """Any change to the module that derives them makes the files stale."""
    spec = find_spec(model.recipe)
    assert spec and spec.origin
    return hashlib.sha256(Path(spec.origin).read_bytes()).hexdigest()


def _derive(model: Model, folder: Path) -> str:
    """The old files stay until the new are whole."""
    unfinished = folder / ".deriving"
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        unfinished.mkdir()
        # It gets a process of its own, because reading a graph takes twice the graph's size.
        command = [sys.executable, "-P", "-m", model.recipe, str(folder), str(unfinished)]
        subprocess.run(command, capture_output=True, check=True)
        made = (path for path in sorted(unfinished.rglob("*")) if path.is_file())
        files = {path.relative_to(unfinished).as_posix(): crc(path) for path in made}
        edition = secrets.token_hex(8)
        manifest = {"recipe": _recipe(model), "edition": edition, "files": files}
        (unfinished / MANIFEST).write_text(json.dumps(manifest))
        sync_tree(unfinished)
        for name in (*files, MANIFEST):
            (folder / name).parent.mkdir(exist_ok=True)
            move(unfinished / name, folder / name)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return edition
