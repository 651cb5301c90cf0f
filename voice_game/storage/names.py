"""Players' names, from the command line or the settings."""

import unicodedata
from collections.abc import Sequence

from voice_game.core import COLOURS

MAX_NAME_LENGTH = 40


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    """Tidied; or ValueError, saying what to change."""
    tidy = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names)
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
