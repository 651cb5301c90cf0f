"""The phone's database, as a medium. It holds a computer's files, as text."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from voice_game.browser.page import Page
from voice_game.dialogue.memory import SPEEDS, VOLUMES, Preferences
from voice_game.storage.medium import Change, Files, Trouble
from voice_game.storage.names import checked_names

_SETTINGS = "settings.json"


class Database:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._texts: dict[str, str] = {}

    def where(self, name: str) -> str:
        return name

    async def read(self) -> tuple[Files, Preferences]:
        self._texts = _checked(await self._page.load())
        files = {name: text.encode(errors="replace") for name, text in self._texts.items()}
        return files, self._preferences()

    async def write(self, changes: Sequence[Change]) -> None:
        texts = dict(self._texts)
        for name, data, old_to in changes:
            if (old := texts.pop(name, None)) is not None and old_to:
                texts[old_to] = old
            if data is not None:
                texts[name] = data.decode()
        names = texts.keys() | self._texts.keys()
        written = {n: texts.get(n) for n in names if texts.get(n) != self._texts.get(n)}
        _checked(await self._page.save(json.dumps(written)))
        self._texts = texts

    async def prefer(self, changes: Mapping[str, Any]) -> None:
        if changes:
            preferences = asdict(replace(self._preferences(), **changes))
            await self.write([Change(_SETTINGS, json.dumps(preferences).encode())])

    def _preferences(self) -> Preferences:
        """Only this module writes them, so damage passes in silence."""
        try:
            kept = json.loads(self._texts[_SETTINGS])
            ages = {name: int(age) for name, age in kept.get("ages", {}).items()}
            names = checked_names(kept["names"])
            found = Preferences(names, kept["volume"], kept["speed"], kept["talk"], ages)
        except (ValueError, LookupError, TypeError, AttributeError):
            return Preferences()
        return found if found.volume in VOLUMES and found.speed in SPEEDS else Preferences()


def _checked(answer: str) -> dict[str, str]:
    outcome = json.loads(answer)
    if "failure" in outcome:
        raise Trouble("full" if outcome["failure"] == "QuotaExceededError" else "unknown")
    return {name: str(text) for name, text in outcome.get("files", {}).items()}
