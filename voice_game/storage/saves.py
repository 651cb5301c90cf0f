"""One game in progress for each game, with the step before it as a fallback."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from voice_game.core import Record
from voice_game.dialogue.memory import Game
from voice_game.storage import save_format
from voice_game.storage.files import read_bounded, set_aside, write_atomically

REPLACED_GAMES_KEPT = 10

Report = Callable[[str, str], None]
"""Takes the key of a line to speak, and the details for the terminal."""


class Saves:
    """Callers hold the folder's lock."""

    def __init__(self, folder: Path, games: Mapping[str, Game], report: Report) -> None:
        self._folder, self._games, self._report = folder, games, report
        self._order = 0
        self._stems = {game: game for game in games}

    def load(self) -> dict[str, Record]:
        """The most recently played comes last."""
        found = sorted(filter(None, map(self._load, self._games)), key=lambda save: save[1])
        self._order = found[-1][1] if found else 0
        return {record.game: record for record, _ in found}

    def write(self, record: Record) -> None:
        path, previous = self._paths(record.game)
        self._shelve_other_game(path, record)
        self._order += 1
        write_atomically(path, save_format.encode(record, self._order), backup=previous)

    def remove(self, record: Record) -> None:
        """Unless another copy of the program has since saved its own game there."""
        for path in reversed(self._paths(record.game)):
            with contextlib.suppress(FileNotFoundError, ValueError, save_format.NewerSave):
                if _same_game(self._read(path)[0], record):
                    path.unlink()

    def _paths(self, game: str) -> tuple[Path, Path]:
        stem = self._stems[game]
        return self._folder / f"{stem}.json", self._folder / f"{stem}.previous.json"

    def _read(self, path: Path) -> tuple[Record, int]:
        return save_format.decode(read_bounded(path, save_format.MAX_SAVE_BYTES))

    def _load(self, game: str) -> tuple[Record, int] | None:
        damage = []
        save = None
        for path in self._paths(game):
            try:
                save = self._replayable(game, path)
                break
            except (FileNotFoundError, NotADirectoryError):
                continue
            except save_format.NewerSave:
                self._report(
                    "save_newer", f"{path} is from a newer voice-game. Upgrade to open it."
                )
                if self._step_around(game):
                    return self._load(game)
            except (OSError, ValueError) as error:
                with contextlib.suppress(OSError):
                    path = set_aside(path, "damaged")
                damage.append(f"A save is damaged ({error}), and is kept as {path}.")
        if damage:
            outcome = "Using the last good one." if save else "That game starts afresh."
            self._report("save_recovered" if save else "save_damaged", " ".join([*damage, outcome]))
        return save

    def _replayable(self, game: str, path: Path) -> tuple[Record, int]:
        record, order = self._read(path)
        if record.game != game:
            raise ValueError("it belongs to another game")
        try:
            self._games[game].replay(record)
        except (LookupError, TypeError) as error:
            raise ValueError("it cannot be replayed") from error
        return record, order

    def _step_around(self, game: str) -> bool:
        """Save under another name from now on, leaving a newer release's files alone."""
        stem, self._stems[game] = self._stems[game], f"{game}.v{save_format.VERSION}"
        return stem != self._stems[game]

    def _shelve_other_game(self, path: Path, record: Record) -> None:
        """A new game never destroys an unfinished one."""
        try:
            existing, _ = self._read(path)
        except FileNotFoundError:
            return
        except (ValueError, save_format.NewerSave):
            set_aside(path, "unreadable")
            return
        # With --seed, a new game looks like the old one, except that it has no steps yet.
        if existing.steps and not (record.steps and _same_game(existing, record)):
            shelved = sorted(path.parent.glob(f"{path.name}.replaced-*"), key=_modified)
            # Two copies at once shelve each other's game at every step.
            outgrown = [old for old in shelved if self._leads_to(old, existing)]
            others = [old for old in shelved if old not in outgrown]
            set_aside(path, "replaced")
            for old in (*outgrown, *others[: 1 - REPLACED_GAMES_KEPT]):
                old.unlink()
            self._paths(record.game)[1].unlink(missing_ok=True)

    def _leads_to(self, path: Path, record: Record) -> bool:
        try:
            earlier, _ = self._read(path)
        except (ValueError, save_format.NewerSave):
            return False
        return earlier == replace(record, steps=record.steps[: len(earlier.steps)])


def _same_game(saved: Record, record: Record) -> bool:
    return saved.seed == record.seed and len(saved.seats) == len(record.seats)


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns
