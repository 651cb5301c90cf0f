"""Typed or recognised text, reduced to plain words for matching."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_ONES = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# Spellings of one sound, then the substitutions that small children make.
_CHILD_SOUNDS = (
    (r"ph|th", "f"),
    (r"tch|ch|sh", "s"),
    (r"c(?=[eiy])|z", "s"),
    (r"ck|c|k", "t"),
    (r"dg|g|j", "d"),
    (r"v", "b"),
    (r"^s(?=[ptnmw])", ""),
    (r"(?<=[bdfpt])[lrw]", ""),
    (r"[lr]|^y", "w"),
    (r"(ie|ey|ee|y)$", "i"),
    (r"(.)\1+", r"\1"),
)


@lru_cache(maxsize=8192)
def phrase_words(phrase: str) -> Words:
    """`words` for the catalogue's phrases, which come up again and again."""
    return words(phrase)


def words(text: str) -> Words:
    """Drop case, accents, punctuation and spacing, and spell out digits."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return tuple(map(_spell, re.findall(r"[^\W_]+", bare)))


def respellings(word: str) -> tuple[str, ...]:
    """What a drawn-out or plural word may stand for."""
    drawn_out = r"(.)\1{2,}"
    singular = re.sub("ies$", "y", word).removesuffix("s")
    return re.sub(drawn_out, r"\1", word), re.sub(drawn_out, r"\1\1", word), singular


def describes(word: str) -> bool:
    """Whether its ending is that of a describing word: "muddy", "winning", "striped"."""
    return bool(re.search(r"...(ing|ed|y|est|ful|less|ous|ish)$", word))


def stems(word: str) -> tuple[str, ...]:
    """What it may be without its ending: "stop" for "stopping", "drive" for "drives"."""
    stem = re.sub("(ing|ed|es|s|er|est|ly)$", "", word)
    return (stem, f"{stem}e", stem[:-1]) if stem != word and len(stem) > 2 else ()


@lru_cache(maxsize=1024)
def child_sound(word: str) -> str:
    """A key that "forest" shares with "fowest", and "cat" with "tat"."""
    for pattern, sound in _CHILD_SOUNDS:
        word = re.sub(pattern, sound, word)
    return word


def number(value: int) -> str:
    if value < len(_ONES):
        return _ONES[value]
    if value >= 100:
        return str(value)
    tens, ones = divmod(value, 10)
    return _TENS[tens - 2] + (f"-{_ONES[ones]}" if ones else "")


def value_of(word: str) -> int | None:
    """The other way round. Every large number is alike here."""
    if word in _ONES:
        return _ONES.index(word)
    return len(_ONES) if word in (*_TENS, "hundred", "lots") else None


def _spell(word: str) -> str:
    if not (word.isascii() and word.isdigit()):
        return word
    return number(int(word)) if len(word) < 3 and int(word) <= 10 else "lots"
