"""The host's recorded phrases, as `web/record.py` lists them, and names that a parent has said."""

import json
from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any

from voice_game.dialogue import child
from voice_game.narration.narrator import Line
from voice_game.narration.phrasing import HOST, Phrase, key, spelt
from voice_game.narration.voicing import sounded, written


class Recordings:
    def __init__(self, index: str, own_names: Callable[[], Mapping[str, str]]) -> None:
        """With an empty index, the phone's own voice speaks."""
        speakers = json.loads(index or "{}").items()
        self._places = {(who, k): place for who, keys in speakers for k, place in keys.items()}
        self._own_names = own_names

    def __bool__(self) -> bool:
        return bool(self._places)

    def calls(self, name: str, colour: str) -> str:
        if self and child.key(name) in self._own_names():
            return written(name)
        sound = sounded(name, colour)
        can_say = not self or all((HOST, word) in self._places for word in key(sound).split())
        return sound if can_say else colour.title()

    def clips(self, line: Line) -> list[list[Any]]:
        """Each one's pack, start and size, and whether the host is lending it to the character.

        A parent's recording is given whole, in place of those.
        """
        own: dict[Phrase, Any] = {(HOST, key(n)): [sound] for n, sound in self._own_names().items()}
        places = ChainMap(own, self._places)
        phrases = filter(None, spelt(line.text, line.speaker, places))
        return [own.get(p) or [*places[p], p[0] != line.speaker] for p in phrases]
