"""One grammar for amounts: "an hour and a half", "eighteen months", "quarter past seven".

    quantity = number [point digit] [and fraction] | fraction [of] | a | a couple | a few
    part     = [quantity] [more] unit [and fraction]
    amount   = part {[and] smaller part} [number] [short of amount] | quantity | ordinal birthday

A sentence may hold several amounts. `meant` picks among them, and says when it had to guess.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voice_game.language.text import value_of

MORE, LESS, UNTIL = "more", "less", "until"
HALF_A_DAY = 12 * 60
MINUTE, HOUR, DAY = 1.0, 60.0, 1440.0
YEAR = 360 * DAY
_UNITS = {
    "second": MINUTE / 60, "sec": MINUTE / 60, "minute": MINUTE, "min": MINUTE, "hour": HOUR,
    "hr": HOUR, "h": HOUR, "day": DAY, "week": 7 * DAY, "month": YEAR / 12, "year": YEAR,
    "yr": YEAR,
}  # fmt: skip
_FRACTIONS = {"half": 1 / 2, "halve": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}
_VAGUE = {"couple": 2, "few": 3, "dozen": 12}
_ARTICLES = ("a", "an", "another")
_ADDING = ("more", "extra", "further", "additional")
_UMS = ("um", "uh", "er", "erm")
_WITHIN = (*_ADDING, *_UMS, "of", *_ARTICLES, "whole", "full", "ish", "odd")
# These stand between an amount and the word that says what to do with it.
_HEDGES = (*_ARTICLES, "the", "about", "around", "roughly", "just", "only", "like", *_UMS)
_MENDING = {
    "no", "but", "now", "sorry", "actually", "really", "mean", "meant", "make", "wait", "rather",
    "say", "call",
}  # fmt: skip
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_UNDER = (
    "nearly", "almost", "quite", "not yet", "going on", "coming up", "coming up to", "coming up on",
    "coming up for", "getting on for", "shy of", "short of", "under", "pushing",
)  # fmt: skip


class Amount(NamedTuple):
    start: int
    end: int
    size: float
    """In minutes, or just a number if it has no `unit`."""
    unit: float = 0.0
    """That of its first part, in minutes."""


def amounts(said: Sequence[str]) -> Iterator[Amount]:
    at = 0
    while at < len(said):
        amount = _amount(said, at)
        at = amount.end if amount else at + 1
        if amount:
            yield amount


def has_a_unit(said: Sequence[str]) -> bool:
    return any(amount.unit for amount in amounts(said))


def meant(found: Sequence[Amount], said: Sequence[str]) -> tuple[Amount | None, bool]:
    """The one that stands once any have been denied or corrected, and whether that is certain."""
    standing = [a for a in found if word_before(a, said) not in ("not", "isnt", "instead of")]
    if len({amount.size for amount in standing}) < 2:
        return next(iter(standing), None), True
    last = standing[-1]
    *_, other = (amount for amount in standing if amount.size != last.size)
    between = [*said[other.end : last.start]]
    mended = not _MENDING.isdisjoint(between) or word_before(other, said) == "from"
    certain = mended and "or" not in between[-1:]
    if not last.unit and other.unit and certain:
        unit = MINUTE if other.unit == HOUR and last.size > 3 else other.unit
        return last._replace(size=last.size * unit, unit=unit), True
    with_units = [amount for amount in standing if amount.unit]
    if with_units and not certain:
        return with_units[-1], with_units == [last] and between not in (["or"], ["to"], [])
    return last, certain


def word_before(amount: Amount, said: Sequence[str]) -> str:
    earlier = [word for word in said[: amount.start] if word not in _HEDGES]
    return "instead of" if earlier[-2:] == ["instead", "of"] else "".join(earlier[-1:])


def direction(amount: Amount, said: Sequence[str], more: set[str], less: set[str]) -> str:
    """Whether a length of time is to be added or taken off. "Cut it to ten" is neither."""
    if {*said[amount.start : amount.end + 1]} & {*_ADDING, "another", "longer"}:
        return MORE
    if said[amount.end :][:2] == ["on", "top"]:
        return MORE
    if word_before(amount, said) in ("to", "in", "after", "than", "within", "at", "for", "take"):
        return LESS if _word(said, amount.end) in ("off", "away", "from") else ""
    if {"take", "off"} <= {*said}:
        return LESS
    # Only a word close by counts, or "ten minutes until we pick up Daddy" would add them.
    near = {*said[: amount.start][-7:], *said[amount.end :][:1]}
    near -= {"more"} if said[: amount.start][-2:] == ["more", "like"] else set()
    moved = near & {"up", "down"} if word_before(amount, said) == "by" else set()
    if less & near or "down" in moved or "off" in said[amount.end :][:1]:
        return LESS
    return MORE if more & near or moved else ""


def clock_time(said: Sequence[str]) -> int | None:
    """Minutes after twelve, for "until six", "at six thirty" or "quarter past seven"."""
    found = [*amounts(said)]
    for at, amount in enumerate(found):
        after, later = "".join(said[amount.end : amount.end + 1]), found[at + 1 : at + 2]
        hour = next((a for a in later if a.start == amount.end + 1 and not a.unit), None)
        if hour and hour.size <= 12 and not any(a.unit for a in later):
            minutes = amount.size * (HOUR if amount.size < 1 else 1)
            if after in ("past", "after") or (after == "to" and not amount.unit):
                return round(HOUR * hour.size + minutes * (-1 if after == "to" else 1)) % HALF_A_DAY
        timed = word_before(amount, said) in ("until", "till", "til", "by", "at", "before")
        if not amount.unit and amount.size <= 24 and (timed or after in ("oclock", "pm", "colon")):
            more = [a.size for a in later if a.start <= amount.end + 1 and not a.unit]
            if amount.size == 1 / 2 and more:  # "Half six" is half past.
                return round(HOUR * more[0] + HOUR / 2) % HALF_A_DAY
            return round(HOUR * amount.size + sum(more)) % HALF_A_DAY
    return None


def in_years(amount: Amount, said: Sequence[str]) -> int | None:
    """Whole years, so that "nearly four" is three. None if the amount is no age."""
    if amount.unit and amount.unit < YEAR / 12:
        return None
    years = amount.size / YEAR if amount.unit else amount.size
    return int(years - 0.001 * nearly(amount, said) + 1e-9)


def nearly(amount: Amount, said: Sequence[str]) -> bool:
    before = f" {' '.join(said[: amount.start])}"
    return any(before.endswith(f" {phrase}") for phrase in _UNDER)


def _amount(said: Sequence[str], start: int) -> Amount | None:
    if _word(said, start + 1) == "birthday" and said[start] in (ordinals := _ORDINALS.split()):
        return Amount(start, start + 2, YEAR * (1 + ordinals.index(said[start])), YEAR)
    if not (amount := _part(said, start)):
        size, end = _quantity(said, start)
        counted = size is not None and not {*said[start:end]} <= {*_ARTICLES, *_VAGUE}
        return Amount(start, end, size or 0) if counted else None
    unit = amount.unit
    while True:
        at = amount.end + (_word(said, amount.end) in ("and", "plus"))
        at += _word(said, at) in (*_UMS, "another") and _number(said, at + 1)[0] is not None
        part, (number, end) = _part(said, at), _number(said, at)
        if part and part.unit < unit:
            amount, unit = amount._replace(end=part.end, size=amount.size + part.size), part.unit
        elif not part and unit == HOUR and number and number < HOUR:
            return amount._replace(end=end, size=amount.size + number)
        elif _word(said, at) in ("short", "shy") and (whole := _amount(said, at + 2)):
            size = whole.size * (1 if whole.unit else YEAR) - amount.size
            return Amount(start, whole.end, size, whole.unit or YEAR) if size > 0 else amount
        else:
            return amount


def _part(said: Sequence[str], start: int) -> Amount | None:
    size, at = _quantity(said, start)
    while size is not None and _word(said, at) in _WITHIN:
        at += 1
    unit = _UNITS.get(_word(said, at).removesuffix("s"))
    # Only an hour is spoken of with no number: "hour and a half".
    if not unit or (size is None and _word(said, at) != "hour"):
        return None
    fraction, end = _and_a_fraction(said, at + 1)
    if fraction and _part(said, at + 2):
        fraction, end = 0, at + 1  # "An hour and half a minute" has a second part.
    return Amount(start, end, ((1 if size is None else size) + fraction) * unit, unit)


def _quantity(said: Sequence[str], at: int) -> tuple[float | None, int]:
    if (found := _fraction(said, at))[0]:
        return found
    number, end = (0, at) if _word(said, at) == "point" else _number(said, at)
    if number is None:
        word = at + (_word(said, at) in _ARTICLES)
        if vague := _VAGUE.get(_word(said, word)):
            return vague, word + 1
        return (1, word) if word > at else (None, at)
    if _word(said, end) == "point":
        digits = ""
        while (digit := value_of(_word(said, end + 1 + len(digits)))) is not None and digit < 10:
            digits += str(digit)
        return float(f"{number}.{digits}") or None, end + len(digits) + bool(digits)
    fraction, end = _and_a_fraction(said, end)
    return number + fraction, end


def _and_a_fraction(said: Sequence[str], at: int) -> tuple[float, int]:
    fraction, end = _fraction(said, at + 1) if _word(said, at) == "and" else (0, at)
    return (fraction, end) if fraction else (0, at)


def _fraction(said: Sequence[str], at: int) -> tuple[float, int]:
    times = value_of(_word(said, at))
    word = at + (times in (1, 2, 3) or _word(said, at) in _ARTICLES)
    share = _FRACTIONS.get(_word(said, word).removesuffix("s"), 0)
    return (share * (times if word > at and times else 1), word + 1) if share else (0, at)


def _number(said: Sequence[str], at: int) -> tuple[int | None, int]:
    """Up to "a hundred and twenty five"."""
    start = at + (_word(said, at) == "a" and _word(said, at + 1) == "hundred")
    if (total := value_of(_word(said, start))) is None:
        return None, at
    end = start + 1
    if _word(said, end) == "hundred":
        total, end = total * 100, end + 1
    for least in (100, 10):
        joined = end + (least == 100 and _word(said, end) == "and")
        rest = value_of(_word(said, joined))
        if rest and rest < least and total >= max(least, 20) and total % least == 0:
            total, end = total + rest, joined + 1
    return total, end


def _word(said: Sequence[str], at: int) -> str:
    return said[at] if at < len(said) else ""
