"""The data folder of a computer, as a medium. One copy of the game writes there at a time."""

import asyncio
import contextlib
import errno
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from voice_game.files import make_private_folder, write_atomically
from voice_game.storage import settings
from voice_game.storage.family_format import FAMILY
from voice_game.storage.medium import Change, Files, Kept, Trouble
from voice_game.storage.save_format import MAX_SAVE_BYTES

LOCK_WAIT_S = 2
_OR_ELSEWHERE = "or name another folder in VOICE_GAME_HOME."
_MISPLACED = (NotADirectoryError, FileExistsError)

T = TypeVar("T")


class Folder:
    def __init__(self, home: Path, warn: Callable[[str], None]) -> None:
        self.home, self._warn = home, warn
        self.settings_path = home / "settings.toml"
        self._claim: FileLock | None = None
        self._disk = ThreadPoolExecutor(1, "disk")

    def claim(self) -> bool:
        """Become the one copy that plays from this folder. False if another is.

        The system drops the lock when the process ends, however it ends. Where the folder cannot
        be written, play may begin, and the claim is made once it can be.
        """
        self._claim = FileLock(self.home / ".playing", thread_local=False)
        try:
            make_private_folder(self.home)
            self._claim.acquire(timeout=LOCK_WAIT_S)
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def release(self) -> None:
        if self._claim:
            self._claim.release(force=True)

    def where(self, name: str) -> str:
        return str(self.home / name)

    async def read(self) -> Kept:
        return await self._off_the_loop(self._kept)

    def _kept(self) -> Kept:
        files, chosen = self.files(), settings.load(self.settings_path)
        text = files.get(self.settings_path.name) if chosen.mistakes else None
        return Kept(
            files, chosen.preferences, chosen.ages, text if isinstance(text, bytes) else b""
        )

    async def write(self, changes: Sequence[Change]) -> None:
        await self._off_the_loop(lambda: self._write(changes))

    async def prefer(self, changes: Mapping[str, Any]) -> None:
        await self._off_the_loop(lambda: self.change_settings(changes))

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        """`check` may change a setting while another copy plays, so this has a lock of its own."""
        if not changes and self.settings_path.exists():
            return
        make_private_folder(self.home)
        with FileLock(self.home / ".lock", timeout=LOCK_WAIT_S):
            for reason in settings.update(self.settings_path, changes):
                self._warn(f"{self.settings_path}: {reason}")

    async def _off_the_loop(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._disk, job)
        except OSError as error:
            raise self.trouble(error) from error

    def trouble(self, error: OSError) -> Trouble:
        opening = f"Cannot save in {self.home}:"
        if isinstance(error, Timeout):
            return Trouble("unknown", f"{opening} another copy of voice-game has it. Close that.")
        if isinstance(error, _MISPLACED):
            fix = f"Move that file, {_OR_ELSEWHERE}"
            return Trouble("misplaced", f"{opening} a file stands in the place of a folder. {fix}")
        opening = f"{opening} {error.strerror or error}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return Trouble("full", f"{opening} Free some space, {_OR_ELSEWHERE}")
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return Trouble("forbidden", f"{opening} Make it writable, {_OR_ELSEWHERE}")
        return Trouble("unknown", f"{opening} Check the disk, {_OR_ELSEWHERE}")

    def files(self) -> Files:
        names = [FAMILY, self.settings_path.name]
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            names += (path.name for path in self.home.glob(f"{FAMILY}.damaged-*"))
            names += (f"saves/{path.name}" for path in (self.home / "saves").iterdir())
        files: dict[str, bytes | Trouble] = {}
        for name in names:
            try:
                files[name] = _start_of(self.home / name)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                files[name] = Trouble(
                    self.trouble(error).cause,
                    f"{self.home / name} cannot be opened ({error.strerror}), and is left as it "
                    "is. Check its owner and permissions, then start again.",
                )
        return files

    def _write(self, changes: Sequence[Change]) -> None:
        make_private_folder(self.home)
        if self._claim and not self._claim.is_locked:
            self._claim.acquire(timeout=0)
        for name, data, old_to in changes:
            path, backup = self.home / name, self.home / old_to if old_to else None
            if data is not None:
                write_atomically(path, data, backup)
            elif backup:
                path.replace(backup)
            else:
                path.unlink(missing_ok=True)


def _start_of(path: Path) -> bytes:
    """Enough to tell that a file is too large. A pipe or a folder reads as empty."""
    if path.exists() and not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(MAX_SAVE_BYTES + 1)
