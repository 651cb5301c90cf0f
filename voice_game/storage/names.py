"""Players' names, from the command line or the settings."""

import re
import unicodedata
from collections.abc import Sequence

from voice_game.core import COLOURS
from voice_game.language.naming import MAX_NAME_LENGTH

# What pasting brings along unseen. The two joiners stay, because some scripts are spelt with them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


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


def checked_players(text: str) -> int | tuple[str, ...]:
    """A number, or names between commas; or ValueError, saying what to change."""
    try:
        count = int(text.replace(",", " "))
    except ValueError:
        return checked_names(text.split(","))
    if not 1 <= count <= len(COLOURS):
        raise ValueError(f"give a number from 1 to {len(COLOURS)}, or names")
    return count
