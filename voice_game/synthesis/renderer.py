"""Renders sentences in the background, what is needed now first, through a bounded cache."""

import contextlib
import hashlib
import os
import shutil
import threading
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from voice_game import __version__
from voice_game.audio.samples import Samples, pcm16
from voice_game.files import make_private_folder, privately, write_atomically
from voice_game.problem import Problem
from voice_game.synthesis.synthesiser import Sentence, Synthesisers

MAX_CACHE_BYTES = 100_000_000
SENTENCES_IN_MEMORY = 48
SENTENCES_AHEAD = 32


class DiskCache:
    """Raw 16-bit audio, least recently used out first. It is only a cache, so errors pass."""

    def __init__(self, folder: Path, limit: int = MAX_CACHE_BYTES) -> None:
        self._folder, self._limit = folder, limit
        self._bytes: int | None = None
        self._edition = ""

    def keep_only(self, edition: str) -> None:
        """Empties the cache if other voices filled it. They may have been damaged."""
        # It is part of each name too, for a folder that cannot be emptied.
        self._edition, mark = edition, self._folder / "edition"
        with contextlib.suppress(OSError):
            if mark.exists() and mark.read_bytes() == edition.encode():
                return
            shutil.rmtree(self._folder, ignore_errors=True)
            write_atomically(mark, edition.encode())

    def get(self, key: str) -> Samples | None:
        path = self._path(key)
        try:
            data = path.read_bytes()
            os.utime(path)
        except OSError:
            return None
        digest, pcm = data[:32], data[32:]
        if hashlib.sha256(pcm).digest() != digest:
            return None
        return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(32767)

    def put(self, key: str, audio: Samples) -> None:
        pcm = pcm16(audio)
        with contextlib.suppress(OSError):
            make_private_folder(self._folder)
            # The digest catches a file that a power cut or a second writer left half done.
            with open(self._path(key), "wb", opener=privately) as file:
                written = file.write(hashlib.sha256(pcm).digest() + pcm)
            if self._bytes is None or self._bytes + written > self._limit:
                self._prune()
            else:
                self._bytes += written

    def _prune(self) -> None:
        files = [(path.stat(), path) for path in self._folder.glob("*.pcm")]
        self._bytes = sum(stat.st_size for stat, _ in files)
        for stat, path in sorted(files, key=lambda file: file[0].st_mtime_ns):
            if self._bytes <= self._limit * 0.9:
                break
            path.unlink(missing_ok=True)
            self._bytes -= stat.st_size

    def _path(self, key: str) -> Path:
        digest = hashlib.sha256(f"{self._edition}{key}".encode()).hexdigest()
        return self._folder / f"{digest[:32]}.pcm"


def _key(kind: str, sentence: Sentence) -> str:
    return ascii((kind, sentence))


class Renderer:
    def __init__(self, voices: Synthesisers, cache: DiskCache) -> None:
        self._voices, self._cache = voices, cache
        cache.keep_only(f"{__version__} {voices.edition}")
        self._changed = threading.Condition()
        self._needed: list[Sentence] = []
        self._ahead: list[Sentence] = []
        self._ready: OrderedDict[Sentence, Samples] = OrderedDict()
        self._problem: Problem | None = None
        self._closed = False
        threading.Thread(target=self._work, name="renderer", daemon=True).start()

    @property
    def edition(self) -> str:
        """Changes whenever the same sentence would sound different."""
        return f"{__version__} {self._voices.edition} {self._voices.current.kind}"

    def need(self, sentences: Iterable[Sentence]) -> None:
        """These are about to be said, so older guesses no longer matter."""
        with self._changed:
            self._needed, self._ahead = list(sentences), []
            self._changed.notify_all()

    def expect(self, sentences: Iterable[Sentence]) -> None:
        with self._changed:
            self._ahead = list(dict.fromkeys(sentences))[:SENTENCES_AHEAD]
            self._changed.notify_all()

    def get(self, sentence: Sentence, wait: bool = False) -> Samples | None:
        with self._changed:
            while not self._recall(sentence):
                if self._problem:
                    raise self._problem
                if sentence not in self._needed:
                    self._needed.append(sentence)
                    self._changed.notify_all()
                if not wait:
                    return None
                self._changed.wait(0.1)
            return self._ready[sentence]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._voices.close()

    def _recall(self, sentence: Sentence) -> bool:
        if sentence in self._ready:
            self._ready.move_to_end(sentence)
        elif (audio := self._cache.get(_key(self._voices.current.kind, sentence))) is not None:
            self._store(sentence, audio)
        return sentence in self._ready

    def _store(self, sentence: Sentence, audio: Samples) -> None:
        self._ready[sentence] = audio
        while len(self._ready) > SENTENCES_IN_MEMORY:
            self._ready.popitem(last=False)

    def _next(self) -> Sentence | None:
        with self._changed:
            while not self._closed:
                if not (queue := self._needed or self._ahead):
                    self._changed.wait()
                elif not self._recall(sentence := queue.pop(0)):
                    return sentence
        return None

    def _work(self) -> None:
        while sentence := self._next():
            try:
                audio, kind = self._voices.render(sentence)
            except Problem as problem:
                self._problem = problem
                return
            self._cache.put(_key(kind, sentence), audio)
            with self._changed:
                self._store(sentence, audio)
                self._changed.notify_all()
