"""What the speaker is to play. The host adds and cuts; the output stream pulls."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import Samples, silence

_FADE_S = 0.01


@dataclass(eq=False)
class Clip:
    audio: Samples
    hold: int
    """Samples until the next clip starts: fewer than it has to overlap, more for a pause."""
    tag: str = ""
    position: int = 0


class Playlist:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._lock = threading.Lock()
        self._queued: deque[Clip] = deque()
        self._sounding: list[Clip] = []
        self._latest: Clip | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queued or self._sounding)

    @property
    def tags(self) -> set[str]:
        """Of every clip that has yet to finish."""
        with self._lock:
            return {clip.tag for clip in (*self._queued, *self._sounding)}

    @property
    def backlog(self) -> int:
        return len(self._queued)

    @property
    def playing(self) -> str:
        """The tag of the clip that started last."""
        return self._latest.tag if self._latest else ""

    def add(self, clip: Clip) -> None:
        with self._lock:
            self._queued.append(clip)

    def cut(self, unwanted: Callable[[str], bool]) -> None:
        with self._lock:
            self._queued = deque(clip for clip in self._queued if not unwanted(clip.tag))
            for clip in self._sounding:
                if unwanted(clip.tag):
                    rest = clip.audio[clip.position :][: round(_FADE_S * self.rate)]
                    clip.audio = rest * np.linspace(1, 0, len(rest), dtype=np.float32)
                    clip.position, clip.hold = 0, len(rest)
            if self._latest and self._latest not in self._sounding and unwanted(self._latest.tag):
                self._latest.hold = 0

    def pull(self, count: int) -> Samples:
        out = silence(count)
        with self._lock:
            while self._queued and (wait := self._until_next()) < count:
                self._latest = self._queued.popleft()
                self._latest.position = -wait
                self._sounding.append(self._latest)
            for clip in self._sounding:
                start = max(0, -clip.position)
                part = clip.audio[max(0, clip.position) : clip.position + count]
                out[start : start + len(part)] += part
                clip.position += count
            if self._latest and self._latest not in self._sounding:
                self._latest.position += count
            self._sounding = [clip for clip in self._sounding if clip.position < len(clip.audio)]
        return out

    def _until_next(self) -> int:
        return max(0, self._latest.hold - self._latest.position) if self._latest else 0
