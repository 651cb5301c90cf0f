"""The phone's database, as a medium. It holds a computer's files, as text."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from voice_game.browser.page import Page
from voice_game.dialogue.child import key
from voice_game.dialogue.memory import SPEEDS, VOLUMES, Preferences
from voice_game.storage.erasing import OWN_NAMES
from voice_game.storage.medium import Change, Kept, Trouble, unused
from voice_game.storage.names import checked_names

_SETTINGS = "settings.json"


class Database:
    def __init__(self, page: Page, report: Callable[[str, str], None]) -> None:
        self._page, self._report = page, report
        self._texts: dict[str, str] = {}

    def where(self, name: str) -> str:
        return name

    def own_names(self) -> dict[str, str]:
        """Each name that a parent has said, by its key, as 16-bit samples in Base64."""
        found = (name for name in self._texts if name.startswith(OWN_NAMES))
        return {name.removeprefix(OWN_NAMES): self._texts[name] for name in found}

    async def read(self) -> Kept:
        self._texts = _checked(await self._page.load())
        if not (settings := self._settings()):
            aside = unused(f"{_SETTINGS}.damaged", self._texts)
            await self.write([Change(_SETTINGS, None, aside)])
            self._report("settings_damaged", f"The settings are damaged, and are kept as {aside}.")
        files = {name: text.encode(errors="replace") for name, text in self._texts.items()}
        return Kept(files, *(settings or (Preferences(), {})))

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
            preferences, ages = self._settings() or (Preferences(), {})
            new = changes.get("ages", {})
            ages = {name: age for name, age in ages.items() if key(name) not in map(key, new)}
            ages |= {name: age for name, age in new.items() if age}
            settings = {**asdict(preferences), **changes, "ages": ages}
            await self.write([Change(_SETTINGS, json.dumps(settings).encode())])

    def _settings(self) -> tuple[Preferences, dict[str, int]] | None:
        """None if they are damaged."""
        if _SETTINGS not in self._texts:
            return Preferences(), {}
        try:
            kept = json.loads(self._texts[_SETTINGS])
            ages = {name: int(age) for name, age in kept.get("ages", {}).items()}
            found = Preferences(
                checked_names(kept["names"]), kept["volume"], kept["speed"], kept["talk"]
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        return (found, ages) if found.volume in VOLUMES and found.speed in SPEEDS else None


def _checked(answer: str) -> dict[str, str]:
    outcome = json.loads(answer)
    if "failure" in outcome:
        raise Trouble("full" if outcome["failure"] == "QuotaExceededError" else "unknown")
    return {name: str(text) for name, text in outcome.get("files", {}).items()}
