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
_ROUGH_NUMBER = re.compile(rf"\b({'|'.join((*_ONES, *_TENS))})ish\b")
# Letters that have no plain form to fall apart into, and signs that are not word breaks.
_PLAINER = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th", "%": " percent"}
    | {"'": "", "\u2019": ""}
)
# Figures, as they would be read out.
_FIGURES = (
    (r"(\d) +(?=\d[/\u2044]\d)", r"\1 and "),
    (r"\b(\d)[/\u2044]2\b", r"\1 half "),
    (r"\b(\d)[/\u2044]3\b", r"\1 third "),
    (r"\b(\d)[/\u2044]4\b", r"\1 quarter "),
    (r"(\d)\.(\d)(\d?)", r"\1 point \2 \3"),
    (r"(\d):(\d)", r"\1 colon \2"),
    (r"(?<=\d)m\b", " min"),
    (r"\+ *(?=\d)", " plus "),
    (r"(?<!\S)-(?=\d+ *min)", "minus "),
    (r"(?<=\d)(?=min|h|sec|yr|pm|ish)|(?<=\dh)(?=\d)|(?<=hr)(?=\d)", " "),
)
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
    letters = unicodedata.normalize("NFKD", re.sub("[¼-¾]", r" \g<0>", text.casefold()))
    letters = re.sub(_ROUGH_NUMBER, r"\1 ish", letters.translate(_PLAINER))
    for pattern, spoken in _FIGURES if re.search(r"\d", letters) else ():
        letters = re.sub(pattern, spoken, letters)
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return tuple(part for word in re.findall(r"[^\W_]+", bare) for part in _spell(word).split("-"))


def respellings(word: str) -> tuple[str, ...]:
    """What a drawn-out or plural word may stand for."""
    drawn_out = r"(.)\1{2,}"
    singular = re.sub("ies$", "y", word).removesuffix("s")
    return re.sub(drawn_out, r"\1", word), re.sub(drawn_out, r"\1\1", word), singular


@lru_cache(maxsize=1024)
def child_sound(word: str) -> str:
    """A key that "forest" shares with "fowest", and "cat" with "tat"."""
    for pattern, sound in _CHILD_SOUNDS:
        word = re.sub(pattern, sound, word)
    return word


def number(value: int) -> str:
    if value < len(_ONES):
        return _ONES[value]
    if value >= 1000:
        return str(value)
    if value >= 100:
        return f"{_ONES[value // 100]} hundred" + f" and {number(value % 100)}" * bool(value % 100)
    tens, ones = divmod(value, 10)
    return _TENS[tens - 2] + (f"-{_ONES[ones]}" if ones else "")


def value_of(word: str) -> int | None:
    """The other way round, for one word."""
    if word in _TENS:
        return 20 + 10 * _TENS.index(word)
    return _ONES.index(word) if word in _ONES else {"hundred": 100, "lots": 1000}.get(word)


def _spell(word: str) -> str:
    if not (word.isascii() and word.isdigit()):
        return word
    spelt = number(int(word)) if len(word) <= 3 else "lots"
    return spelt.replace(" and ", "-").replace(" ", "-").removeprefix("one-")
