"""The host's memory as the desktop's own files, which the page keeps in its database.

The host saves without waiting, and a browser cannot. So `keep` only notes what there is to save,
and the session awaits `flush` before anything is spoken.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict

from voice_game.browser.page import Page
from voice_game.core import Record
from voice_game.dialogue.memory import SPEEDS, VOLUMES, Game, Memory, Preferences
from voice_game.storage import family_format, save_format
from voice_game.storage.names import checked_names

_SETTINGS, _FAMILY = "settings.json", "family.json"


class Store:
    def __init__(self, page: Page, files: Mapping[str, str], games: Mapping[str, Game]) -> None:
        self._page, self._games = page, games
        self._changes: dict[str, str | None] = {}
        self._paths = {game: f"saves/{game}.json" for game in games}
        self._order = 0
        self._untold: str | None = None
        self.unsaved = False
        self.notices: list[str] = []
        """Keys of lines that tell the family what was wrong at start-up."""
        preferences = _preferences(files.get(_SETTINGS, "{}"))
        party, told = family_format.decode(files.get(_FAMILY, "").encode(), preferences.names)
        found = filter(None, (self._load(game, files) for game in games))
        saves = {record.game: record for record, _ in sorted(found, key=lambda save: save[1])}
        self.memory = Memory(preferences, saves, party, told)

    def keep(self, memory: Memory) -> str | None:
        before, self.memory = self.memory, memory
        for game in before.saves.keys() - memory.saves.keys():
            self._changes[self._paths[game]] = None
        for game, record in memory.saves.items():
            if record != before.saves.get(game):
                self._order += 1
                self._changes[self._paths[game]] = save_format.encode(record, self._order).decode()
        if memory != before:
            self._changes[_SETTINGS] = json.dumps(asdict(memory.preferences))
            self._changes[_FAMILY] = family_format.encode(memory).decode()
        notice, self._untold = self._untold, None
        return notice

    async def flush(self) -> None:
        """What cannot be written now is tried again with the next step."""
        if not self._changes:
            return
        saved = await self._page.save(json.dumps(self._changes))
        if saved:
            self._changes = {}
        if saved == self.unsaved:
            self._untold = "saving_again" if saved else "cannot_save"
        self.unsaved = not saved

    def _load(self, game: str, files: Mapping[str, str]) -> tuple[Record, int] | None:
        path = self._paths[game]
        if path not in files:
            return None
        try:
            record, order = save_format.decode(files[path].encode())
            if record.game != game:
                raise ValueError("it belongs to another game")
            self._games[game].replay(record)
        except save_format.NewerSave:
            self.notices.append("save_newer")
            self._paths[game] = f"saves/{game}.v{save_format.VERSION}.json"
            return None if self._paths[game] == path else self._load(game, files)
        except (ValueError, LookupError, TypeError):
            self.notices.append("save_damaged")
            self._changes |= {path: None, f"{path}.damaged": files[path]}
            return None
        self._order = max(self._order, order)
        return record, order


def _preferences(text: str) -> Preferences:
    """Only this module writes them, so damage passes in silence."""
    try:
        kept = json.loads(text)
        found = Preferences(
            checked_names(kept["names"]), kept["volume"], kept["speed"], kept["talk"]
        )
    except (ValueError, LookupError, TypeError):
        return Preferences()
    return found if found.volume in VOLUMES and found.speed in SPEEDS else Preferences()
