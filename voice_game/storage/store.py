"""The keeper over a computer's data folder, for a program that blocks."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Mapping
from pathlib import Path
from typing import Any, TypeVar

from voice_game.dialogue.games import Game
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.sitting import Saving
from voice_game.files import VOICE_CACHE
from voice_game.storage import settings
from voice_game.storage.folder import Folder
from voice_game.storage.keeper import UNFINISHED, Keeper
from voice_game.storage.medium import Trouble

T = TypeVar("T")


class Store:
    def __init__(self, home: Path, games: Mapping[str, Game], warn: Callable[[str], None]) -> None:
        self.home, self._warn = home, warn
        self._folder = Folder(home, warn)
        self.settings_path = self._folder.settings_path
        self.settings = settings.load(self.settings_path)
        self.notices: list[str] = []
        """Keys of lines that tell the family what was wrong at start-up."""
        self._keeper = Keeper(self._folder, games, self.report, self._watch)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._failing = False
        for mistake in self.settings.mistakes:
            self.report("settings_mistake", mistake)

    def claim(self) -> bool:
        """Become the one copy that plays from this folder. False if another is."""
        claimed = self._folder.claim()
        # The copy that we waited for may have changed them.
        self.settings = settings.load(self.settings_path)
        return claimed

    def load(self) -> Memory:
        return self._await(self._keeper.load())

    def keep(self, memory: Memory) -> Saving:
        before = self._keeper.memory
        gone = memory.forgotten != before.forgotten or {*before.everyone} - {*memory.everyone}
        still_said = bool(gone) and not self._empty_the_voice_cache()
        saving = self._await(self._keeper.keep(memory))
        return saving._replace(unerased=saving.unerased or UNFINISHED * still_said)

    def _empty_the_voice_cache(self) -> bool:
        """The host's cached sentences may say a name that is no longer kept."""
        try:
            for sentence in (self.home / VOICE_CACHE).glob("*.pcm"):
                sentence.unlink(missing_ok=True)
        except OSError as error:
            self._warn(f"{error.filename} cannot be deleted ({error.strerror}). Delete its folder.")
            return False
        return True

    def keep_quietly(self, memory: Memory) -> None:
        self._await(self._keeper.keep_quietly(memory))

    def remember(self, **changes: Any) -> None:
        """Change settings now, warning if that cannot be done."""
        try:
            self._folder.change_settings(changes)
        except OSError as error:
            self._warn(str(self._folder.trouble(error)))

    def report(self, notice: str, details: str) -> None:
        """Prints the details now, and has the line said at start-up."""
        self._warn(details)
        if notice not in self.notices:
            self.notices.append(notice)

    def close(self) -> None:
        """Makes a last try at whatever is unsaved."""
        if self._failing and self.keep(self._keeper.memory).unsaved:
            self._warn(f"The latest play could not be kept in {self.home}.")
        if self._keeper.memory.forgotten:
            self._empty_the_voice_cache()  # Of anything that was being rendered at the time.
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)
        self._folder.release()

    def _watch(self, trouble: Trouble | None) -> None:
        self._failing = trouble is not None
        if trouble:
            self._warn(f"{trouble} The game goes on.")

    def _await(self, job: Coroutine[Any, Any, T]) -> T:
        """The keeper has a thread of its own, where it tries again while the host is listening."""
        if not self._loop:
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=self._loop.run_forever, name="keeper", daemon=True).start()
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()
