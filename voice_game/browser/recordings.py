"""The host's recorded phrases, as `web/record.py` lists them."""

import json
from typing import Any

from voice_game.narration.narrator import Line
from voice_game.narration.phrasing import HOST, key, spelt


class Recordings:
    def __init__(self, index: str) -> None:
        """With an empty index, the phone's own voice speaks."""
        speakers = json.loads(index or "{}").items()
        self._places = {(who, k): place for who, keys in speakers for k, place in keys.items()}

    def __bool__(self) -> bool:
        return bool(self._places)

    def can_say(self, name: str) -> bool:
        return not self or all((HOST, word) in self._places for word in key(name).split())

    def clips(self, line: Line) -> list[list[Any]]:
        """Each one's pack, start and size, and whether the host is lending it to the character."""
        phrases = filter(None, spelt(line.text, line.speaker, self._places))
        return [[*self._places[phrase], phrase[0] != line.speaker] for phrase in phrases]
