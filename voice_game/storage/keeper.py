"""Keeps the host's memory in a medium that may fail or hang at any step.

One task does all the writing, so writes never overtake each other. The host waits a short while
for it, and then goes on and says that it cannot save. The task keeps trying, whether or not
anybody speaks. It writes nothing until it has read what is there, and reads again after a failure.
"""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from voice_game.dialogue.memory import Child, Game, Memory
from voice_game.host import Saving
from voice_game.storage import family_format
from voice_game.storage.medium import Change, Medium, Trouble
from voice_game.storage.saves import Saves

# A child is waiting for the reply. A slow memory card takes a fraction of this.
PATIENCE_S = 3.0
RETRY_S = 1.0
_READS_AT_FIRST, _BETWEEN_READS_S = 3, 0.1
FAMILY = "family.json"


class Keeper:
    def __init__(
        self,
        medium: Medium,
        games: Mapping[str, Game],
        report: Callable[[str, str], None],
        watch: Callable[[Trouble | None], None],
    ) -> None:
        """`report` takes what was wrong at the start, and `watch` how saving is going."""
        self._medium, self._games, self._report, self._watch = medium, games, report, watch
        self._saves: Saves | None = None
        self._family_trouble: Trouble | None = None
        self._stored = self._remembered = self.memory = Memory()
        """What the medium holds; the host's memory when that was last written; and the latest."""
        self._known = [self.memory]
        self._writer: asyncio.Task[None] | None = None
        self._wake, self._tried = asyncio.Event(), asyncio.Event()
        self._trouble: Trouble | None = None
        self._told: str | None = None
        self.whole = False
        """Whether the memory began from a complete reading."""

    async def load(self) -> Memory:
        """Reads the medium afresh. It keeps the memory as it is while some of that is unsaved."""
        if self._writer:
            await self.keep_quietly(self.memory)
        if self._writer:
            return self.memory
        self._saves, self.whole = None, False
        for attempt in range(_READS_AT_FIRST):
            await asyncio.sleep(attempt * _BETWEEN_READS_S)
            try:
                self.whole = await self._read()
            except Trouble as trouble:
                failure = trouble
            if self.whole or (not self._saves and failure.cause == "stalled"):
                break
        if not self._saves:
            self._report("nothing_readable", str(failure))
            return self.memory
        for notice in self._saves.notices:
            self._report(*notice)
        self._remembered = self.memory = self._stored
        self._known = [self.memory]
        return self.memory

    async def keep(self, memory: Memory) -> Saving:
        await self.keep_quietly(memory)
        unsaved = self._trouble is not None and self._games_differ(self._known[0], memory)
        state = None
        if self._trouble:
            cause = "" if self._trouble.cause == "unknown" else f"_{self._trouble.cause}"
            state = f"cannot_save{cause}" if unsaved else "cannot_remember"
        # A game that is safe for the moment does not mean that saving works again.
        if state == self._told or (self._told and state == "cannot_remember" and self._known[1:]):
            return Saving(unsaved)
        self._told = state
        return Saving(unsaved, state or "saving_again")

    async def keep_quietly(self, memory: Memory) -> None:
        """Waits for a try at saving this, unless an earlier one is known to be stuck."""
        self.memory = memory
        self._wake.set()
        self._tried.clear()
        self._writer = self._writer or asyncio.ensure_future(self._write_until_done())
        if not (self._trouble and self._trouble.cause == "stalled"):
            try:
                await asyncio.wait_for(self._tried.wait(), PATIENCE_S)
            except TimeoutError:
                self._note(self._stalled())

    async def _write_until_done(self) -> None:
        while True:
            self._wake.clear()
            trouble = None
            try:
                await self._write(self.memory)
            except Trouble as failure:
                trouble, self._saves = failure, None
            if self._wake.is_set():
                continue
            self._note(trouble)
            self._tried.set()
            if not trouble:
                self._writer = None
                return
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), RETRY_S)

    async def _write(self, memory: Memory) -> None:
        if self._games_differ(self._known[-1], memory):
            self._known.append(memory)
        if not self._saves:
            await self._read()
        assert self._saves
        if changes := self._saves.changes(self._known, memory):
            await self._medium.write(changes)
        self._known = [memory]
        await self._remember(memory)

    async def _remember(self, memory: Memory) -> None:
        """Only what the family has changed is written, over whatever else the medium holds."""
        before, stored = self._remembered, self._stored
        was = asdict(before.preferences)
        changes: dict[str, Any] = {
            k: v for k, v in asdict(memory.preferences).items() if v != was[k]
        }
        if "names" in changes and memory.preferences.ages:
            # Ages that were written as a list would follow the new order of the names.
            changes["ages"] = memory.preferences.ages
        await self._medium.prefer(changes)
        party = stored.party if memory.party == before.party else memory.party
        merged = replace(stored.preferring(**changes), party=party, told=stored.told | memory.told)
        merged = replace(
            merged, children=_merged(before.children, memory.children, stored.children)
        )
        if merged != stored:
            if self._family_trouble:
                raise self._family_trouble
            await self._medium.write([Change(FAMILY, family_format.encode(merged))])
        self._stored, self._remembered = merged, memory

    async def _read(self) -> bool:
        """Whether every file could be read."""
        try:
            files, preferences = await asyncio.wait_for(self._medium.read(), PATIENCE_S)
        except TimeoutError:
            raise self._stalled() from None
        family = files.get(FAMILY, b"")
        self._family_trouble = family if isinstance(family, Trouble) else None
        party, told, children = family_format.decode(
            b"" if isinstance(family, Trouble) else family, preferences.names
        )
        self._saves = Saves(files, self._games, self._medium.where)
        saves, shelf = self._saves.current, self._saves.shelf
        self._stored = Memory(preferences, saves, party, told, shelf, children)
        return not any(isinstance(data, Trouble) for data in files.values())

    def _note(self, trouble: Trouble | None) -> None:
        changed = (trouble and trouble.cause) != (self._trouble and self._trouble.cause)
        self._trouble = trouble
        if changed:
            self._watch(trouble)

    def _stalled(self) -> Trouble:
        return Trouble("stalled", f"{self._medium.where('')} is not answering. Check the disk.")

    @staticmethod
    def _games_differ(one: Memory, other: Memory) -> bool:
        return (one.saves, one.shelf) != (other.saves, other.shelf)


def _merged(
    before: Mapping[str, Child], now: Mapping[str, Child], stored: Mapping[str, Child]
) -> Mapping[str, Child]:
    """After a failed read, the medium may hold keepsakes that the host has never seen."""
    memory = Memory(
        children={name: c for name, c in stored.items() if name in now or name not in before}
    )
    for name, child in now.items():
        if child != before.get(name):
            memory = memory.knowing(name, helped=child.helped)
            for card in child.met:
                memory = memory.having_met(name, card)
    return memory.children
