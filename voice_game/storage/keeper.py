"""Keeps the host's memory in a medium that may fail or hang at any step.

One task does all the writing, so writes never overtake each other. The host waits a short while
for it, and then goes on and says that it cannot save. The task keeps trying, whether or not
anybody speaks. It writes nothing until it has read what is there, and reads again after a failure.
"""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import reduce
from typing import Any

from voice_game.dialogue.games import Game
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.sitting import Saving
from voice_game.storage import erasing, family_format
from voice_game.storage.family_format import FAMILY
from voice_game.storage.medium import Change, Kept, Medium, Trouble
from voice_game.storage.saves import Saves

# A child is waiting for the reply. A slow memory card takes a fraction of this.
PATIENCE_S = 3.0
RETRY_S = 1.0
_READS_AT_FIRST, _BETWEEN_READS_S = 3, 0.1
# Erasing a child may rewrite every displaced game, so each earns this much more time.
_PATIENCE_A_FILE_S = 0.02
WAITING, UNFINISHED = "forgetting_waits", "forgetting_unfinished"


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
        self._family = family_format.read({}, Memory(), medium.where)
        self._erased, self._lingering = 0, False
        """How many of the memory's `forgotten` have been seen to, and whether anything was left."""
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
                files = (await self._read()).files
                self.whole = not any(isinstance(data, Trouble) for data in files.values())
            except Trouble as trouble:
                failure = trouble
            if self.whole or (not self._saves and failure.cause == "stalled"):
                break
        if not self._saves:
            self._report("nothing_readable", str(failure))
            return self.memory
        for notice in (*self._saves.notices, *self._family.notices):
            self._report(*notice)
        self._remembered = self.memory = self._stored
        self._known, self._erased = [self.memory], 0
        return self.memory

    async def keep(self, memory: Memory) -> Saving:
        self._lingering = False
        await self.keep_quietly(memory)
        unerased = WAITING if memory.forgotten[self._erased :] else UNFINISHED * self._lingering
        unsaved = self._trouble is not None and self._games_differ(self._known[0], memory)
        state = None
        if self._trouble:
            cause = "" if self._trouble.cause == "unknown" else f"_{self._trouble.cause}"
            state = f"cannot_save{cause}" if unsaved else "cannot_remember"
        # A game that is safe for the moment does not mean that saving works again.
        if state == self._told or (self._told and state == "cannot_remember" and self._known[1:]):
            return Saving(unsaved, None, unerased)
        self._told = state
        return Saving(unsaved, state or "saving_again", unerased)

    async def keep_quietly(self, memory: Memory) -> None:
        """Waits for a try at saving this, unless an earlier one is known to be stuck."""
        self.memory = memory
        self._wake.set()
        self._tried.clear()
        self._writer = self._writer or asyncio.ensure_future(self._write_until_done())
        if not (self._trouble and self._trouble.cause == "stalled"):
            files = len(memory.shelf) * bool(memory.forgotten[self._erased :])
            try:
                await asyncio.wait_for(self._tried.wait(), PATIENCE_S + _PATIENCE_A_FILE_S * files)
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
        if names := memory.forgotten[self._erased :]:
            await self._erase(names)
            self._erased = len(memory.forgotten)
        if self._games_differ(self._known[-1], memory):
            self._known.append(memory)
        if not self._saves:
            await self._read()
        assert self._saves
        if changes := self._saves.changes(self._known, memory):
            await self._medium.write(changes)
        self._known = [memory]
        await self._remember(memory)

    async def _erase(self, names: tuple[str, ...]) -> None:
        """From every file, and then it looks again, so that "done" is only said when it is true."""

        def without(memory: Memory) -> Memory:
            return reduce(Memory.forgetting, names, memory)

        # A file that could not be read the first time may be readable the second.
        for _ in range(2):
            await self._read()
            await self._medium.prefer(_settings_changed(self._stored, without(self._stored)))
            await self._medium.write([*erasing.changes((await self._read()).files, names)])
            self._known, self._remembered = [*map(without, self._known)], without(self._remembered)
            if not (left := erasing.holders(await self._read(), names)):
                break
        if left:
            places = ", ".join(map(self._medium.where, left[:3]))
            self._report(UNFINISHED, f"The name may still be in {places}. {erasing.ADVICE}")
        self._lingering = bool(left)

    async def _remember(self, memory: Memory) -> None:
        """Only what the family has changed is written, over whatever else the medium holds."""
        await self._medium.prefer(_settings_changed(self._remembered, memory))
        merged = self._stored.rebased(self._remembered, memory)
        merged = replace(merged, told=self._stored.told | memory.told)
        if merged != self._stored or self._family.aside:
            if self._family.trouble:
                raise self._family.trouble
            data = family_format.encode(merged)
            await self._medium.write([Change(FAMILY, data, self._family.aside)])
            self._family = self._family._replace(aside=None)
        self._stored, self._remembered = merged, memory

    async def _read(self) -> Kept:
        try:
            kept = await asyncio.wait_for(self._medium.read(), PATIENCE_S)
        except TimeoutError:
            raise self._stalled() from None
        self._saves = Saves(kept.files, self._games, self._medium.where)
        games = Memory(kept.preferences, self._saves.current, shelf=self._saves.shelf)
        self._family = family_format.read(kept.files, games, self._medium.where)
        self._stored = self._family.memory.with_stored_ages(kept.ages)
        return kept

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


def _settings_changed(before: Memory, after: Memory) -> dict[str, Any]:
    was, now = asdict(before.preferences), asdict(after.preferences)
    gone = {name: None for name in before.ages if not after.child(name).age}
    ages = gone | {name: age for name, age in after.ages.items() if before.child(name).age != age}
    return {key: now[key] for key in now if now[key] != was[key]} | ({"ages": ages} if ages else {})
