"""Replies as text for Home Assistant, and that text back into the game's own sounds and voices."""

import hashlib
from collections import OrderedDict
from collections.abc import Iterator, Sequence

from voice_game.audio.playlist import Playlist
from voice_game.audio.samples import SPEAKING_RATE, Samples, silence
from voice_game.dialogue.memory import Preferences
from voice_game.narration.narrator import Line
from voice_game.synthesis import playback
from voice_game.synthesis.renderer import Renderer

REMEMBERED = 8
_UNSEEN = "\u200b\u200c"
_MARK_BITS = 24


class Speeches:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._recent: OrderedDict[str, tuple[Sequence[Line], Preferences]] = OrderedDict()

    def text(self, lines: Sequence[Line], chosen: Preferences) -> str:
        """Home Assistant caches speech by its text, so all that shapes the sound is put in it.

        That is a hash, written in characters that have no width. The same sound gets the same one.
        """
        words = " ".join(line.text for line in lines if line.text)
        self._recent.pop(words, None)
        self._recent[words] = lines, chosen
        if len(self._recent) > REMEMBERED:
            self._recent.popitem(last=False)
        self._renderer.need(playback.sentence(line, chosen) for line in lines if line.text)
        parts = [(line.text, line.sound, line.speaker) for line in lines]
        shape = ascii((parts, chosen.volume, chosen.speed, self._renderer.edition))
        digest = int.from_bytes(hashlib.sha256(shape.encode()).digest())
        return words + "".join(_UNSEEN[digest >> bit & 1] for bit in range(_MARK_BITS))

    def await_the_start(self, lines: Sequence[Line], chosen: Preferences) -> None:
        """A speaker waits for a reply, but hears itself if the speech is then slow to begin."""
        if first := next((line for line in lines if line.text), None):
            self._renderer.get(playback.sentence(first, chosen), wait=True)

    def prepare(self, lines: Sequence[Line], chosen: Preferences) -> None:
        self._renderer.expect(playback.sentence(line, chosen) for line in lines if line.text)

    def is_latest(self, text: str) -> bool:
        return _visible(text) == next(reversed(self._recent), None)

    def sound(self, text: str) -> Iterator[Samples] | None:
        """None unless the game has just said this."""
        said = self._recent.get(_visible(text))
        return self._rendered(*said) if said else None

    def _rendered(self, lines: Sequence[Line], chosen: Preferences) -> Iterator[Samples]:
        playlist = Playlist(SPEAKING_RATE)
        for line in lines:
            sentence = playback.sentence(line, chosen)
            speech = self._renderer.get(sentence, wait=True) if line.text else None
            playlist.add(clip := playback.clip(line, speech, chosen, SPEAKING_RATE))
            yield playlist.pull(clip.hold)
        while playlist.busy:
            yield playlist.pull(SPEAKING_RATE // 10)
        yield silence(SPEAKING_RATE // 50)


def _visible(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(map(ord, _UNSEEN))).split())
