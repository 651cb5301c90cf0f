"""Keeps the host's memory on disk: saves, settings, and what the family has already been told."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from voice_game.dialogue.memory import Game, Memory
from voice_game.storage import family, settings
from voice_game.storage.saves import Saves

LOCK_WAIT_S = 2


class Store:
    def __init__(self, home: Path, games: Mapping[str, Game], warn: Callable[[str], None]) -> None:
        self._home, self._warn = home, warn
        self._family_path = home / "family.json"
        self.settings_path = home / "settings.toml"
        self.settings = settings.load(self.settings_path)
        self.notices: list[str] = []
        """Keys of lines that tell the family what was wrong at start-up."""
        self._saves = Saves(home / "saves", games, self._report)
        self._kept = Memory(self.settings.preferences)
        self._failed = False
        for mistake in self.settings.mistakes:
            self._report("settings_mistake", mistake)

    @property
    def unsaved(self) -> bool:
        return self._failed

    def load(self) -> Memory:
        with contextlib.ExitStack() as stack:
            # A folder that cannot be written can still be read.
            with contextlib.suppress(OSError):
                stack.enter_context(self._locked())
            preferences = self.settings.preferences
            party, told = family.load(self._family_path, preferences.names)
            memory = Memory(preferences, self._saves.load(), party, told)
        self._kept = _snapshot(memory)
        return memory

    def keep(self, memory: Memory) -> str | None:
        try:
            with self._locked():
                self._write(memory)
        except OSError as error:
            return self._fail(error)
        self._kept = _snapshot(memory)
        return None

    def remember(self, **changes: Any) -> None:
        """Change settings now, warning if that cannot be done."""
        try:
            with self._locked():
                self._update_settings(changes)
        except OSError as error:
            self._warn(f"Cannot write {self.settings_path}: {error.strerror}. Check the disk.")

    def _write(self, memory: Memory) -> None:
        kept = self._kept
        for game in kept.saves.keys() - memory.saves.keys():
            self._saves.remove(kept.saves[game])
        for game, record in memory.saves.items():
            if record != kept.saves.get(game):
                self._saves.write(record)
        before = asdict(kept.preferences)
        changes = {k: v for k, v in asdict(memory.preferences).items() if v != before[k]}
        if changes or not self.settings_path.exists():
            self._update_settings(changes)
        if (memory.party, memory.told) != (kept.party, kept.told):
            family.write(self._family_path, memory)

    def _update_settings(self, changes: Mapping[str, Any]) -> None:
        try:
            settings.update(self.settings_path, changes)
        except ValueError as error:
            self._warn(f"{self.settings_path} was left as it is, because {error}.")

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        self._home.mkdir(parents=True, exist_ok=True)
        with FileLock(self._home / ".lock", timeout=0 if self._failed else LOCK_WAIT_S):
            yield

    def _report(self, notice: str, details: str) -> None:
        self._warn(details)
        if notice not in self.notices:
            self.notices.append(notice)

    def _fail(self, error: OSError) -> str | None:
        if self._failed:
            return None
        self._failed = True
        self._warn(
            f"Cannot save in {self._home}: {error.strerror or error}. Free some space, or point "
            "VOICE_GAME_HOME at a folder that you can write to. The game goes on."
        )
        return "cannot_save"


def _snapshot(memory: Memory) -> Memory:
    return replace(memory, saves=dict(memory.saves), told=Counter(memory.told))
