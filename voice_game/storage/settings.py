"""`settings.toml`, which a parent may edit. Their comments and layout survive our changes."""

import difflib
import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import Table

from voice_game.core import COLOURS
from voice_game.dialogue import child
from voice_game.dialogue.child import AGES
from voice_game.dialogue.memory import SPEEDS, VOLUMES, Preferences
from voice_game.files import read_bounded, write_atomically
from voice_game.storage.names import checked_ages, checked_names, listed_names, tidied

MAX_SETTINGS_BYTES = 64_000
_MEANWHILE = "Using the defaults for now."
_LIKE_A_NAME = 0.55
_UNQUOTED = r"""(\s*)([^\W\d][^=,{}"#\s]*(?: [^=,{}"#\s]+)*)(?=\s*=)"""
VOICES = ("neural", "system")

TEMPLATE = """\
# Settings for voice-game. Delete a line to get its default back.

# Up to four players, in playing order, such as ["Ana", "Ben"].
names = []

# Such as { Ana = 3, Ben = 6 }, or [3, 6] in the order of the names.
ages = {}

# From 1 to 10.
volume = 7

# From 1 (slowest) to 7 (fastest).
speed = 4

# "normal", or "less" for short questions and no jokes.
talk = "normal"

# "neural" or "system".
voice = "neural"

# Part of a name that `voice-game check` lists, or "" for the system's default.
input_device = ""
output_device = ""
"""


@dataclass
class Settings:
    preferences: Preferences = field(default_factory=Preferences)
    voice: str = "neural"
    input_device: str = ""
    output_device: str = ""
    mistakes: list[str] = field(default_factory=list)
    """Each names the file, the key and the fix. The default stands in meanwhile."""
    ages: dict[str, int] = field(default_factory=dict)
    """By name, or by colour for a child who has none."""


def load(path: Path) -> Settings:
    try:
        entries = _document(path).unwrap()
    except ValueError as error:
        return Settings(mistakes=[f"{path}: {error}. {_MEANWHILE}"])
    except OSError as error:
        cause = f"it cannot be read ({error.strerror}); check its permissions"
        return Settings(mistakes=[f"{path}: {cause}. {_MEANWHILE}"])
    values: dict[str, Any] = {}
    mistakes = []
    for written, value in entries.items():
        key = _canonical(written)
        try:
            if key not in _READERS:
                close = difflib.get_close_matches(key, _READERS, n=1)
                raise ValueError(
                    f"write {close[0]}" if close else f"use only {', '.join(_READERS)}"
                )
            if key in values:
                raise ValueError("it is set twice, so delete one")
            values[key] = _READERS[key](value)
        except ValueError as error:
            mistakes.append(f"{path}: `{written[:40]}` is not right: {error}.")
    names, ages = values.get("names", ()), values.pop("ages", {})
    if isinstance(ages, tuple) and any(_canonical(k) == "names" for k in entries) > (
        "names" in values
    ):
        ages = {}  # Until the names are mended, nobody can say whose these are.
    values["ages"], muddles = _matched(ages, names)
    mistakes += (f"{path}: `ages` is not right: {muddle}." for muddle in muddles)
    preferences = {key: values.pop(key) for key in vars(Preferences()) if key in values}
    return Settings(Preferences(**preferences), **values, mistakes=mistakes)


def update(path: Path, changes: Mapping[str, Any]) -> list[str]:
    """What a parent has yet to mend is never overwritten. Returns a sentence on each such thing."""
    try:
        document = _document(path)
    except ValueError as error:
        return [f"it was left as it is, because {error}."]
    left, before = [], load(path)
    listed = any(_canonical(k) == "ages" and not isinstance(v, dict) for k, v in document.items())
    if listed and before.ages and changes.keys() & {"names", "ages"}:
        # A list of ages would follow the new order of the names.
        changes = {**changes, "ages": before.ages | changes.get("ages", {})}
    for key, value in changes.items():
        written = next((k for k in document if _canonical(k) == key), key)
        try:
            if written in document:
                _READERS[key](document.unwrap()[written])
            if key == "ages":
                _change_ages(document, written, value)
            else:
                document[written] = list(value) if isinstance(value, tuple) else value
        except ValueError:
            left.append(f"`{written}` was left as it is, until its mistake is mended.")
    if len(left) < len(changes) or not changes:
        write_atomically(path.resolve(), tomlkit.dumps(document).encode())
    return left


def _matched(
    ages: dict[str, int] | tuple[int, ...], names: tuple[str, ...]
) -> tuple[dict[str, int], list[str]]:
    """The ages by name, and what to change about any that cannot be given to a child."""
    if isinstance(ages, tuple):
        if len(ages) != len(names) and names:
            return {}, ["give one age for each name, or write them like { Ana = 3 }"]
        return dict(zip(names or COLOURS, ages, strict=False)), []
    ageless = {
        child.key(name): name for name in names if child.key(name) not in map(child.key, ages)
    }
    # Guests have ages too, so only a name that is very like a player's is taken for a slip.
    slips = {
        name: ageless[close[0]]
        for name in ages
        if child.key(name) not in (*COLOURS, *map(child.key, names))
        if (close := difflib.get_close_matches(child.key(name), ageless, 1, _LIKE_A_NAME))
    }
    advice = [
        f"{name} is not among the names; write {meant}, or give an age to both"
        for name, meant in slips.items()
    ]
    return {name: age for name, age in ages.items() if name not in slips}, advice


def _change_ages(document: Any, written: str, ages: Mapping[str, int | None]) -> None:
    """Each other child's entry stays as the parent wrote it."""
    old = document.get(written)
    # An inline table is made afresh, because taking an entry out of one can leave its comma.
    table = old if isinstance(old, Table) else tomlkit.inline_table()
    kept = dict(old) if isinstance(old, dict) else {}
    spelt = {child.key(tidied(name)): name for name in kept}
    entries = kept | {spelt.get(child.key(name), name): age for name, age in ages.items()}
    for name, age in entries.items():
        if age is None:
            table.pop(name, None)
        elif table.get(name) != age:
            table[name] = age
    if table is not old:
        document[written] = table


def _with_quoted_names(line: str) -> str:
    """TOML wants quotes around a key such as Zoë or Mary Jane, and no parent knows that."""
    inline = _canonical(line.partition("=")[0]) == "ages"
    opening = r"(^|[{,])" if inline else "(^)"
    return re.sub(opening + _UNQUOTED, _quoted, line)


def _quoted(found: re.Match[str]) -> str:
    plain = re.fullmatch(r"[A-Za-z0-9_.-]+", found[3])
    return found[0] if plain else f'{found[1]}{found[2]}"{found[3]}"'


def _document(path: Path) -> tomlkit.TOMLDocument:
    try:
        data = read_bounded(path, MAX_SETTINGS_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        data = TEMPLATE.encode()
    except ValueError as error:
        raise ValueError(f"{error}; delete it to start afresh") from error
    try:
        text = re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data)))
        # TOML allows no space but the plain one, and a word processor puts in others.
        text = re.sub(r"[^\S\n\t]", " ", text)
        return tomlkit.parse("\n".join(map(_with_quoted_names, text.split("\n"))))
    except UnicodeDecodeError as error:
        raise ValueError("it is not Unicode text; save it as UTF-8") from error
    except ParseError as error:
        line = "".join(text.split("\n")[error.line - 1 : error.line])[:60]
        raise ValueError(
            f"line {error.line}, `{line}`, cannot be read; write each setting once, "
            'like volume = 7 or names = ["Ana"], with straight quotes'
        ) from error
    except (TOMLKitError, RecursionError) as error:
        raise ValueError(f"{error}; write each setting once, like volume = 7") from error


def _canonical(key: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", tidied(key)).casefold())


def _names(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        return listed_names(value)
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise ValueError('write a list such as ["Ana", "Ben"]')
    return checked_names(value)


def _ages(value: Any) -> dict[str, int] | tuple[int, ...]:
    if isinstance(value, dict):
        if len({child.key(tidied(name)) for name in value}) < len(value):
            raise ValueError("a child is there twice, so delete one")
        return {tidied(name): _number(AGES)(age) for name, age in value.items()}
    listed = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return checked_ages(listed) if tidied(listed) else {}


def _number(allowed: range) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        for number in allowed:
            if str(value).strip() in (str(number), f"{number}.0"):
                return number
        raise ValueError(f"write a whole number from {allowed[0]} to {allowed[-1]}")

    return read


def _one_of(*allowed: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if (word := _canonical(str(value))) not in allowed:
            raise ValueError("write " + " or ".join(f'"{choice}"' for choice in allowed))
        return word

    return read


def _device(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError('write part of the device\'s name in quotes, such as "USB"')
    return tidied(value)


_READERS: dict[str, Callable[[Any], Any]] = {
    "names": _names,
    "ages": _ages,
    "volume": _number(VOLUMES),
    "speed": _number(SPEEDS),
    "talk": _one_of("normal", "less"),
    "voice": _one_of(*VOICES),
    "input_device": _device,
    "output_device": _device,
}
