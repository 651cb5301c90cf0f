"""Which file holds which game, and what to change when the host's memory does.

Nothing here reads or writes. `Saves` is shown the files, and answers with lists of changes. Those
are in an order that loses no game wherever a failure cuts it short: a game is written to its new
place before its old one is given up. docs/saves.md lists the files.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from voice_game.core import Record
from voice_game.dialogue.games import Game
from voice_game.dialogue.memory import Memory
from voice_game.storage import save_format
from voice_game.storage.medium import Change, Files, Trouble, unused
from voice_game.storage.save_format import VERSION, NewerSave


class _Save(NamedTuple):
    record: Record
    order: int


class Saves:
    """The games in one reading of the files. After a failed write, read them again."""

    def __init__(
        self, files: Files, games: Mapping[str, Game], where: Callable[[str], str]
    ) -> None:
        self._files, self._games, self._where = files, games, where
        self._names, self._last_number = set(files), dict[str, int]()
        self.notices: list[tuple[str, str]] = []
        """What was wrong: the key of a line to speak, and the details for a screen."""
        self._tidying: list[Change] = []
        self._left_alone: dict[str, Trouble] = {}
        self._slots: dict[str, dict[str, _Save]] = {game: self._open_slots(game) for game in games}
        self._shelf = dict(self._open_shelf())
        self._order = max((save.order for save in self._everything()), default=0)

    @property
    def current(self) -> dict[str, Record]:
        """The game in progress of each kind, the most recently played last."""
        latest = (save for game in self._games if (save := self._latest(game)))
        return {save.record.game: save.record for save in sorted(latest, key=_order)}

    @property
    def shelf(self) -> tuple[Record, ...]:
        current = self.current.values()
        records = (save.record for save in sorted(self._everything(), key=_order))
        return tuple(record for record in records if record.begun and record not in current)

    def changes(self, known: list[Memory], wanted: Memory) -> list[Change]:
        """What makes the files hold `wanted`, and from now on they are taken to.

        `known` is the last memory to be saved, then any that failed to be. The host has seen the
        games in those, so it has outplayed or finished any that it no longer wants. A game that
        it has never seen, as after a failed read, is shelved if it is in the way.
        """
        changes, self._tidying = self._tidying, []
        reshelving = any(memory.shelf != wanted.shelf for memory in known)
        shelf = set(wanted.shelf) if reshelving else set()
        if reshelving:
            held = {*known[0].shelf, *(save.record for save in self._shelf.values())}
            changes += (
                self._shelved(new) for new in dict.fromkeys(wanted.shelf) if new not in held
            )
        for game in dict.fromkeys([*wanted.saves, *self._games]):
            if any(memory.saves.get(game) != wanted.saves.get(game) for memory in known):
                changes += self._replace(game, known, wanted)
        if reshelving:
            returned = {record for memory in known for record in memory.shelf} - shelf
            for name in [name for name, save in self._shelf.items() if save.record in returned]:
                changes.append(Change(name, None))
                del self._shelf[name]
        return changes

    def _replace(self, game: str, known: list[Memory], wanted: Memory) -> Iterator[Change]:
        slots, record = self._slots[game], wanted.saves.get(game)
        for old, _ in slots.values():
            outplayed = old not in wanted.shelf and any(m.saves.get(game) == old for m in known)
            shelved = any(save.record == old for save in self._shelf.values())
            if old.begun and old != record and not (outplayed or shelved):
                yield self._shelved(old)
        kept = {}
        if record:
            usable = (n for n in (_slot(game), _spare(game)) if n not in self._left_alone)
            if not (name := next(usable, None)):
                raise self._left_alone[_slot(game)]
            kept[name] = save = self._numbered(record)
            if name in slots and _names(slots[name].record) - _names(record):
                # A name that has been taken out must not live on in the step before.
                yield from (Change(name, save_format.encode(*save)), Change(_previous(name), None))
            else:
                yield Change(name, save_format.encode(*save), _previous(name))
        for name in slots.keys() - kept.keys():
            yield from (Change(_previous(name), None), Change(name, None))
        self._slots[game] = kept

    def _shelved(self, record: Record) -> Change:
        name = self._unused(f"{_slot(record.game)}.replaced")
        self._shelf[name] = save = self._numbered(record)
        return Change(name, save_format.encode(*save))

    def _numbered(self, record: Record) -> _Save:
        self._order += 1
        return _Save(record, self._order)

    def _unused(self, stem: str) -> str:
        name = unused(stem, self._names, self._last_number.get(stem, 1))
        self._last_number[stem] = int(name.rpartition("-")[2])
        self._names.add(name)
        return name

    def _latest(self, game: str) -> _Save | None:
        """A spare name is used only while the first is out of reach, so its game is the later."""
        return max(reversed(self._slots[game].values()), key=_begun, default=None)

    def _everything(self) -> list[_Save]:
        in_slots = (save for slots in self._slots.values() for save in slots.values())
        return [*self._shelf.values(), *in_slots]

    def _open_slots(self, game: str) -> dict[str, _Save]:
        pattern = re.compile(rf"(saves/{re.escape(game)}(\.v\d+)?)(\.previous)?\.json")
        names = sorted(
            {f"{found[1]}.json" for found in map(pattern.fullmatch, self._files) if found}
        )
        return {name: save for name in names if (save := self._open(game, name))}

    def _open(self, game: str, slot: str) -> _Save | None:
        """The slot's save, or else the step before it."""
        damage, save = [], None
        for name in filter(self._files.__contains__, (slot, _previous(slot))):
            try:
                save = self._decoded(name)
                if save.record.game == game and self._games[game].can_replay(save.record):
                    break
                save = None
                raise ValueError("it cannot be replayed")
            except NewerSave:
                advice = f"{self._where(name)} is from a newer voice-game. Upgrade to open it."
                self._leave_alone(slot, "save_newer", Trouble("unknown", advice))
                return None
            except Trouble as trouble:
                self._leave_alone(slot, "save_unreadable", trouble)
                return None
            except ValueError as error:
                self._tidying.append(Change(name, None, aside := self._unused(f"{name}.damaged")))
                damage.append(f"A save is damaged ({error}), and is kept as {self._where(aside)}.")
        if damage:
            outcome = "Using the last good one." if save else "That game starts afresh."
            key = "save_recovered" if save else "save_damaged"
            self.notices.append((key, " ".join([*damage, outcome])))
        return save

    def _leave_alone(self, slot: str, notice: str, trouble: Trouble) -> None:
        self._left_alone[slot] = trouble
        self.notices.append((notice, str(trouble)))

    def _open_shelf(self) -> Iterator[tuple[str, _Save]]:
        """These are replayed only when one is asked for, since there may be hundreds."""
        for name in filter(re.compile(r"saves/.*\.replaced-\d+").fullmatch, self._files):
            try:
                save = self._decoded(name)
            except (NewerSave, Trouble, ValueError):
                continue
            if save.record.game in self._games:
                yield name, save

    def _decoded(self, name: str) -> _Save:
        if isinstance(data := self._files[name], Trouble):
            raise data
        return _Save(*save_format.decode(data))


def _slot(game: str) -> str:
    return f"saves/{game}.json"


def _spare(game: str) -> str:
    return f"saves/{game}.v{VERSION}.json"


def _previous(slot: str) -> str:
    return f"{slot.removesuffix('.json')}.previous.json"


def _names(record: Record) -> set[str]:
    return {seat.name for seat in record.seats if seat.name}


def _order(save: _Save) -> int:
    return save.order


def _begun(save: _Save) -> bool:
    return save.record.begun
