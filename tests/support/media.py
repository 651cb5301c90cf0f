"""A computer's folder and a phone's database behind one face, with faults to order."""

import asyncio
import errno
import json
import os
import threading
from pathlib import Path

from tests.support.scenes import registry
from voice_game.browser.database import Database
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Started
from voice_game.dialogue.request import Request
from voice_game.dialogue.stakes import typed
from voice_game.host import Host
from voice_game.storage.folder import Folder
from voice_game.storage.keeper import Keeper


class Faults:
    """Counts the smallest steps of a medium. From step `at`, `lasting` of them fail or hang."""

    def __init__(self):
        self.steps, self.at, self.lasting, self.hang = 0, None, 1, False
        self.mended = threading.Event()

    def plan(self, after, lasting=1, hang=False):
        self.at, self.lasting, self.hang = self.steps + after, lasting, hang
        self.mended.clear()

    def mend(self):
        self.at = None
        self.mended.set()

    def strikes(self):
        self.steps += 1
        return self.at is not None and self.at < self.steps <= self.at + self.lasting


class OnAComputer:
    def __init__(self, home, monkeypatch):
        self.home, self.faults = home, Faults()
        for owner, name in (
            *((os, name) for name in ("fsync", "replace", "unlink")),
            *((Path, name) for name in ("open", "iterdir")),
        ):
            monkeypatch.setattr(owner, name, self._faulty(getattr(owner, name)))

    def _faulty(self, real):
        def step(*given, **options):
            if threading.current_thread().name.startswith("disk") and self.faults.strikes():
                if not self.faults.hang:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                self.faults.mended.wait()
            return real(*given, **options)

        return step

    def medium(self, files=None):
        """With files, another medium of this kind that holds them."""
        home = self.home
        if files is not None:
            home = self.home.with_name(f"copy{len([*self.home.parent.iterdir()])}")
            self.put(files, home)
        return Folder(home, lambda _: None)

    @property
    def files(self):
        found = (path for path in self.home.rglob("[!.]*") if path.is_file())
        return {path.relative_to(self.home).as_posix(): path.read_bytes() for path in found}

    def put(self, files, home=None):
        for name, data in files.items():
            (path := (home or self.home) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data) if data is not None else path.unlink()


class OnAPhone:
    """Stands in for `web/src/game/saves.ts`, which tests/phone tries in a browser."""

    def __init__(self, *_):
        self.files, self.faults = {}, Faults()

    def medium(self, files=None):
        page = self
        if files is not None:
            (page := OnAPhone()).put(files)
        return Database(page, lambda *_: None)

    def put(self, files):
        self.files = {name: data for name, data in (self.files | files).items() if data is not None}

    async def _fails(self):
        struck = self.faults.strikes()
        while struck and self.faults.hang and not self.faults.mended.is_set():
            await asyncio.sleep(0.002)
        return struck and not self.faults.hang and json.dumps({"failure": "QuotaExceededError"})

    async def load(self):
        failure = await self._fails()
        return failure or json.dumps({"files": {n: d.decode() for n, d in self.files.items()}})

    async def save(self, written):
        if failure := await self._fails():
            return failure
        self.put({name: text and text.encode() for name, text in json.loads(written).items()})
        return "{}"


class Sitting:
    """The real host and keeper over a medium, for a family that types."""

    def __init__(self, medium):
        self.notices, self.troubles, self.speeches = {}, [], []
        self.keeper = Keeper(
            medium, registry().games, self.notices.__setitem__, self.troubles.append
        )

    async def begin(self, seed=1, **request):
        memory = await self.keeper.load()
        self.host = Host(Context.opening(registry(), memory, Request(seed, **request)))
        await self._take(Started(tuple(self.notices)))
        return self

    async def say(self, *lines):
        for line in lines:
            await self._take(typed(self.turn.ask, line))
        return self.speeches[-1]

    @property
    def memory(self):
        return self.host.context.memory

    async def _take(self, given):
        self.turn = self.host.reply(await self.keeper.keep(self.host.consider(given)))
        self.speeches.append(" ".join(line.text for line in self.turn.lines if line.text))
        if self.turn.ask and (changed := self.host.waiting(cut_short=False)):
            await self.keeper.keep_quietly(changed)


async def stored(place):
    """What would open after a power cut at this moment."""
    sitting = Sitting(place.medium(dict(place.files)))
    memory = await sitting.keeper.load()
    assert not sitting.notices
    return memory
