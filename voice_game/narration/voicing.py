"""How lines are said, as against what they say: hushed, and with names that a voice can manage."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace

from voice_game.core import Seat
from voice_game.narration.narrator import Line

Calls = Callable[[str, str], str]
"""What a voice says for a name, given the seat's colour."""

# What is played in place of a rousing sound. Nothing, unless it marks the end of the game.
_SOFTER = {"win": "lullaby"} | dict.fromkeys(("cheer", "tantrum", "drumroll", "catch", "boing"), "")
_SHORT_FOR = {"jr": "Junior", "sr": "Senior"}
# What is left of "Sasha is Red" when the name has become the colour.
_ITSELF = re.compile(r"\b(\w+) is \1\b")
_SOUNDS_LIKE = re.compile(r"(.+?)\s*\((.+)\)")


def hushed(lines: Iterable[Line]) -> tuple[Line, ...]:
    soft = (
        replace(line, text=line.text.replace("!", "."), sound=_SOFTER.get(line.sound, line.sound))
        for line in lines
    )
    return tuple(line for line in soft if line.text or line.sound)


def written(name: str) -> str:
    """Gives "Siobhan" for "Siobhan (shivawn)"."""
    return found[1] if (found := _SOUNDS_LIKE.fullmatch(name)) else name


def sounded(name: str, colour: str) -> str:
    """The voices read only the Latin alphabet, so any other name becomes the seat's colour."""
    name = found[2] if (found := _SOUNDS_LIKE.fullmatch(name)) else name
    if any(c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in name):
        return colour.title()
    parts = re.findall(r"[^\W_]+(?:['\u2019.-][^\W_]+)*", name)
    # Capitals would be spelt out, which is right only for initials such as AJ.
    plain = (part.title() if part.isupper() and len(part) > 2 else part for part in parts)
    return " ".join(_SHORT_FOR.get(part.lower(), part) for part in plain) or colour.title()


def voiced(
    lines: Iterable[Line], seats: Iterable[Seat], calls: Calls = sounded
) -> tuple[Line, ...]:
    names = {written(seat.name): calls(seat.name, seat.colour) for seat in seats if seat.name}
    if not (names := {name: sound for name, sound in names.items() if name != sound}):
        return tuple(lines)
    # A name that opens a sentence has been given a capital.
    names |= {name[:1].upper() + name[1:]: sound for name, sound in names.items()}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")
    said = (replace(x, text=pattern.sub(lambda found: names[found[0]], x.text)) for x in lines)
    return tuple(replace(line, text=_ITSELF.sub(r"\1", line.text)) for line in said)
