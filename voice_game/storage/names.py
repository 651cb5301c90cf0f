"""Players' names and ages, and a length of time, as a parent types them anywhere."""

import re
import unicodedata
from collections.abc import Sequence

from voice_game.core import COLOURS
from voice_game.dialogue.child import AGES
from voice_game.dialogue.request import MINUTES, TRIP_MINUTES
from voice_game.language.naming import MAX_NAME_LENGTH
from voice_game.language.text import value_of

# What pasting brings along unseen. The two joiners stay, because some scripts are spelt with them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BETWEEN = re.compile(r"[,;&+/\n\uff0c\uff1b\uff06\u3001\u060c]|(?<!\S)and(?!\S)", re.IGNORECASE)
_A_COUNT = re.compile(r"([+-]?\w{1,40})(?: (?:players?|kids?|child|children|people))?")


def tidied(text: str) -> str:
    """With plain single spaces, composed accents and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    """Tidied, without the blank that a spare comma leaves; or ValueError, saying what to change."""
    tidy = tuple(filter(None, map(tidied, names)))
    if names and not tidy:
        raise ValueError("give at least one name")
    if len(tidy) > len(COLOURS):
        raise ValueError(f"give at most {len(COLOURS)} names")
    for name in tidy:
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"keep each name to {MAX_NAME_LENGTH} characters")
        if not any(character.isalnum() for character in name):
            raise ValueError("give each name at least one letter")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise ValueError("leave control characters out of names")
    if len({name.casefold() for name in tidy}) < len(tidy):
        raise ValueError("give each player a different name")
    return tidy


def listed_names(text: str) -> tuple[str, ...]:
    """Names as people type a list of them: "Ana, Ben and Leo", "Ana & Ben", "Ana;Ben"."""
    if _count(text) is not None:
        raise ValueError("give names, and not a number")
    return checked_names(_BETWEEN.split(text)) if tidied(text) else ()


def checked_players(text: str) -> int | tuple[str, ...]:
    """A number, or a list of names; or ValueError, saying what to change."""
    if (count := _count(text)) is None:
        return listed_names(text) or checked_names([text])
    if not 1 <= count <= len(COLOURS):
        raise ValueError(f"give a number from 1 to {len(COLOURS)}, or names")
    return count


def checked_ages(text: str) -> tuple[int, ...]:
    ages = [tidied(age) for age in _BETWEEN.split(text) for age in age.split()]
    if not 0 < len(ages) <= len(COLOURS) or not all(age in map(str, AGES) for age in ages):
        raise ValueError(f"give up to {len(COLOURS)} ages in whole years, such as 3,6")
    return tuple(map(int, ages))


def checked_child(text: str) -> str:
    return "".join(checked_names([text] if text else []))


def checked_minutes(text: str, allowed: range = MINUTES) -> int:
    if tidied(text) not in map(str, allowed):
        raise ValueError(f"give a whole number of minutes, from {allowed[0]} to {allowed[-1]}")
    return int(tidied(text))


def checked_trip(text: str) -> int:
    return checked_minutes(text, TRIP_MINUTES)


def _count(text: str) -> int | None:
    number = _A_COUNT.fullmatch(unicodedata.normalize("NFKC", tidied(text)).strip(", ").lower())
    if not number:
        return None
    return int(number[1]) if number[1].lstrip("+-").isdecimal() else value_of(number[1])
