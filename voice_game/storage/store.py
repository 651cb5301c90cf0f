"""Keeps the host's memory on disk: saves, settings, and what the family has already been told."""

import contextlib
import errno
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from voice_game.dialogue.memory import Game, Memory
from voice_game.storage import family_format, settings
from voice_game.storage.files import read_bounded, write_atomically
from voice_game.storage.saves import Saves

LOCK_WAIT_S = 2
RETRY_S = 1.0


class Store:
    def __init__(self, home: Path, games: Mapping[str, Game], warn: Callable[[str], None]) -> None:
        self.home, self._warn = home, warn
        self._family_path: Path | None = home / "family.json"
        self.settings_path = home / "settings.toml"
        self.settings = settings.load(self.settings_path)
        self.notices: list[str] = []
        """Keys of lines that tell the family what was wrong at start-up."""
        self._saves = Saves(home / "saves", games, self.report)
        self._kept = Memory(self.settings.preferences)
        self._owed: Memory | None = None
        self._said_unsaved = False
        self._claim: FileLock | None = None
        self._busy = threading.RLock()
        self._retry: threading.Timer | None = None
        for mistake in self.settings.mistakes:
            self.report("settings_mistake", mistake)

    @property
    def unsaved(self) -> bool:
        return self._owed is not None

    def claim(self) -> bool:
        """Become the one copy that plays from this folder. False if another is.

        The system drops the lock when the process ends, however it ends. Where the folder cannot
        be written, play may begin, and the claim is made by the first save that succeeds.
        """
        self._claim = FileLock(self.home / ".playing", thread_local=False)
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            self._claim.acquire(timeout=LOCK_WAIT_S)
        except OSError as error:
            return not isinstance(error, Timeout)
        # The copy that we waited for may have changed them.
        self.settings = settings.load(self.settings_path)
        return True

    def load(self) -> Memory:
        with contextlib.ExitStack() as stack:
            # A folder that cannot be written can still be read.
            with contextlib.suppress(OSError):
                stack.enter_context(self._locked())
            preferences = self.settings.preferences
            party, told = family_format.decode(self._read_family(), preferences.names)
            self._kept = Memory(preferences, self._saves.load(), party, told)
        return self._kept

    def keep(self, memory: Memory) -> str | None:
        """Names a line to say when saving stops working, and when it works again."""
        with self._busy:
            self._owed = memory
            error = self._pay()
            if bool(error) == self._said_unsaved:
                return None
            self._said_unsaved = bool(error)
        if not error:
            return "saving_again"
        self._warn(f"Cannot save in {self.home}: {_advice(error)} The game goes on.")
        return "cannot_save"

    def remember(self, **changes: Any) -> None:
        """Change settings now, warning if that cannot be done."""
        try:
            with self._locked():
                self._update_settings(changes)
        except OSError as error:
            self._warn(f"Cannot write {self.settings_path}: {_advice(error)}")

    def report(self, notice: str, details: str) -> None:
        """Prints the details now, and has the line said at start-up."""
        self._warn(details)
        if notice not in self.notices:
            self.notices.append(notice)

    def close(self) -> None:
        """Makes a last try at whatever is unsaved."""
        with self._busy:
            if self._pay():
                self._warn(f"The latest play could not be kept in {self.home}.")
            self._owed = None
            if self._claim:
                self._claim.release(force=True)

    def _pay(self) -> OSError | None:
        """Writes what is owed. If that fails it tries again soon, even if nobody speaks."""
        with self._busy:
            if self._retry:
                self._retry.cancel()
            if self._owed is None:
                return None
            try:
                with self._locked():
                    if self._claim and not self._claim.is_locked:
                        self._claim.acquire(timeout=0)
                    self._write(self._owed)
            except OSError as error:
                self._retry = threading.Timer(RETRY_S, self._pay)
                self._retry.daemon = True
                self._retry.start()
                return error
            self._kept, self._owed = self._owed, None
            return None

    def _write(self, memory: Memory) -> None:
        kept = self._kept
        self._saves.keep(memory.saves)
        before = asdict(kept.preferences)
        changes = {k: v for k, v in asdict(memory.preferences).items() if v != before[k]}
        if changes or not self.settings_path.exists():
            self._update_settings(changes)
        if self._family_path and (
            changes or (memory.party, memory.told) != (kept.party, kept.told)
        ):
            write_atomically(self._family_path, family_format.encode(memory))

    def _read_family(self) -> bytes:
        path = self._family_path
        try:
            return read_bounded(path, family_format.MAX_FAMILY_BYTES) if path else b""
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return b""
        except OSError as error:
            self._family_path = None
            self._warn(f"{path} cannot be opened ({error.strerror}), and is left as it is.")
            return b""

    def _update_settings(self, changes: Mapping[str, Any]) -> None:
        try:
            settings.update(self.settings_path, changes)
        except ValueError as error:
            self._warn(f"{self.settings_path} was left as it is, because {error}.")

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """For one read or write. `check` may change a setting while another copy plays."""
        self.home.mkdir(parents=True, exist_ok=True)
        with FileLock(self.home / ".lock", timeout=0 if self._said_unsaved else LOCK_WAIT_S):
            yield


def _advice(error: OSError) -> str:
    if isinstance(error, Timeout):
        return "another copy of voice-game is using it. Close that one."
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    fix = "Free some space" if full else "Make it writable"
    return f"{error.strerror or error}. {fix}, or name another folder in VOICE_GAME_HOME."
