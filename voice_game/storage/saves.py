"""One game in progress for each game, with the step before it as a fallback.

A file is overwritten only by the game that it holds, as this copy last saw it. Anything else that
has steps is shelved first. docs/saves.md lists the files.
"""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from voice_game.core import Record
from voice_game.dialogue.memory import Game
from voice_game.storage import save_format
from voice_game.storage.files import read_bounded, unused_name, write_atomically
from voice_game.storage.save_format import VERSION, NewerSave

REPLACED_GAMES_KEPT = 10

Report = Callable[[str, str], None]
"""Takes the key of a line to speak, and the details for the terminal."""


@dataclass(frozen=True)
class _Save:
    record: Record
    order: int
    data: bytes


class _LeftAlone(Exception):
    """There may be a good save under that name, which this copy cannot open."""


class Saves:
    """Callers hold the folder's lock."""

    def __init__(self, folder: Path, games: Mapping[str, Game], report: Report) -> None:
        self._folder, self._games, self._report = folder, games, report
        self._order = 0
        self._paths = {game: folder / f"{game}.json" for game in games}
        self._seen: dict[str, _Save] = {}
        self._strays: dict[str, list[Path]] = {}
        """Saves made beside one that was left alone, to be moved once their game is written."""

    def load(self) -> dict[str, Record]:
        """The most recently played comes last."""
        found = sorted(filter(None, map(self._load, self._games)), key=lambda save: save.order)
        self._order = found[-1].order if found else 0
        self._seen = {save.record.game: save for save in found}
        return {game: save.record for game, save in self._seen.items()}

    def keep(self, records: Mapping[str, Record]) -> None:
        """Make the folder hold these games. After an OSError, calling again does the rest."""
        for game in self._seen.keys() - records.keys():
            self._remove(game)
        for game, record in records.items():
            if game not in self._seen or record != self._seen[game].record:
                self._write(record)

    def _load(self, game: str) -> _Save | None:
        spares = [self._folder / f"{game}.v{version}.json" for version in range(1, VERSION + 1)]
        save = None
        try:
            save = self._open(game, self._paths[game])
        except _LeftAlone:
            self._paths[game] = spares[-1]
        # A spare name is used only while the first is out of reach, so its game is the later one.
        for spare in spares:
            with contextlib.suppress(_LeftAlone, OSError):
                present = spare.exists() or _previous(spare).exists()
                if present and (later := self._open(game, spare)):
                    save = later if later.record.steps or not save else save
                    if spare != self._paths[game]:
                        self._strays.setdefault(game, []).append(spare)
        return save

    def _open(self, game: str, latest: Path) -> _Save | None:
        damage, save = [], None
        for path in (latest, _previous(latest)):
            try:
                save = self._replayable(game, path)
                break
            except (FileNotFoundError, NotADirectoryError):
                continue
            except NewerSave as error:
                advice = f"{path} is from a newer voice-game. Upgrade to open it."
                self._report("save_newer", advice)
                raise _LeftAlone from error
            except OSError as error:
                self._report(
                    "save_unreadable",
                    f"{path} cannot be opened ({error.strerror}), and is left as it is. Check its "
                    "owner and permissions, then start again.",
                )
                raise _LeftAlone from error
            except ValueError as error:
                with contextlib.suppress(OSError):
                    path = path.rename(unused_name(path, "damaged"))
                damage.append(f"A save is damaged ({error}), and is kept as {path}.")
        if damage:
            outcome = "Using the last good one." if save else "That game starts afresh."
            self._report("save_recovered" if save else "save_damaged", " ".join([*damage, outcome]))
        if save and not latest.exists():
            # Under its first name, a new game will shelve it.
            with contextlib.suppress(OSError):
                write_atomically(latest, save.data)
        return save

    def _replayable(self, game: str, path: Path) -> _Save:
        save = _read(path)
        if save.record.game != game:
            raise ValueError("it belongs to another game")
        try:
            self._games[game].replay(save.record)
        except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
            raise ValueError("it cannot be replayed") from error
        return save

    def _write(self, record: Record) -> None:
        game, path = record.game, self._paths[record.game]
        save = _Save(record, self._order + 1, save_format.encode(record, self._order + 1))
        backup = self._shelf_for(path, record)
        if backup:
            _previous(path).unlink(missing_ok=True)
        write_atomically(path, save.data, backup or _previous(path))
        self._retire_strays(record)
        self._seen[game], self._order = save, save.order
        if backup:
            _thin_shelf(path)

    def _remove(self, game: str) -> None:
        path, seen = self._paths[game], self._seen[game]
        self._retire_strays(seen.record)
        with contextlib.suppress(FileNotFoundError, ValueError, NewerSave):
            if _read(path).data == seen.data:
                _previous(path).unlink(missing_ok=True)
                path.unlink()
        del self._seen[game]

    def _retire_strays(self, record: Record) -> None:
        for stray in self._strays.get(record.game, ()):
            _previous(stray).unlink(missing_ok=True)
            if shelf := self._shelf_for(stray, record):
                stray.rename(shelf)
            stray.unlink(missing_ok=True)
        self._strays.pop(record.game, None)

    def _shelf_for(self, path: Path, record: Record) -> Path | None:
        """Where the file must move to, if `record` in its place would lose something."""
        home = self._paths[record.game]
        try:
            existing = _read(path)
        except FileNotFoundError:
            return None
        except (ValueError, NewerSave):
            return unused_name(home, "unreadable")
        seen = self._seen.get(record.game)
        ours = seen and seen.data == existing.data and _same_game(existing.record, record)
        if ours or not existing.record.steps or _leads_to(existing.record, record):
            return None
        return unused_name(home, "replaced")


def _read(path: Path) -> _Save:
    data = read_bounded(path, save_format.MAX_SAVE_BYTES)
    return _Save(*save_format.decode(data), data)


def _previous(path: Path) -> Path:
    return path.with_suffix(".previous.json")


def _same_game(saved: Record, record: Record) -> bool:
    """Seats and names change in mid-game. With --seed, a new game differs in having no steps."""
    return saved.seed == record.seed and bool(record.steps)


def _leads_to(earlier: Record, later: Record) -> bool:
    seats, steps = later.seats[: len(earlier.seats)], later.steps[: len(earlier.steps)]
    return earlier == replace(later, seats=seats, steps=steps)


def _thin_shelf(path: Path) -> None:
    """Keeps the last few games, and of each only the furthest copy."""
    shelved = sorted(path.parent.glob(f"{path.name}.replaced-*"), key=_modified, reverse=True)
    kept: list[Record] = []
    for old in shelved:
        with contextlib.suppress(OSError, ValueError, NewerSave):
            record = _read(old).record
            if len(kept) == REPLACED_GAMES_KEPT or any(_leads_to(record, k) for k in kept):
                old.unlink()
            else:
                kept.append(record)


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns
