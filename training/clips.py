"""Labelled speech, kept in shards so that making it can be stopped and taken up again."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples


@dataclass(frozen=True)
class Word:
    text: str
    sounds: str
    """As it was spoken, which for a toddler is not as it is spelt."""
    start: int
    end: int


@dataclass(frozen=True)
class Clip:
    source: str
    speaker: str
    role: str
    pcm: NDArray[np.int16]
    words: tuple[Word, ...]

    @property
    def audio(self) -> Samples:
        return np.asarray(self.pcm / 32767, np.float32)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def pcm(audio: Samples) -> NDArray[np.int16]:
    return np.asarray(audio / np.abs(audio).max(initial=1e-6) * 30000, np.int16)


def make(shard: Path, clips: Callable[[], Iterable[Clip]]) -> None:
    if not shard.exists():
        shard.parent.mkdir(parents=True, exist_ok=True)
        partial = shard.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(list(clips())))
        partial.rename(shard)
        print("made", shard.name, flush=True)


class Shelf:
    """Every clip in a folder of shards, by its role and source."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._read = folder, set[Path]()
        self._clips: dict[str, dict[str, list[Clip]]] = {}

    def of(self, role: str) -> dict[str, list[Clip]]:
        """With any shards that have come since the last call."""
        for shard in sorted({*self._folder.glob("*.clips")} - self._read):
            self._read.add(shard)
            for clip in pickle.loads(shard.read_bytes()):
                self._clips.setdefault(clip.role, {}).setdefault(clip.source, []).append(clip)
        return self._clips.get(role, {})
