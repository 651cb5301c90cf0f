"""One child, with everything that the host knows of her."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from statistics import fmean
from typing import Self, TypeVar

from voice_game.core import Seat
from voice_game.narration.voicing import written

AGES = range(1, 121)
EASY, MIDDLING, HARD = range(3)
# Up to this age a child gets more help, and from that one, more to work out.
YOUNG, OLDER = 4, 6

# Her oldest words make way, and no one word has more than a few takes.
MOST_WORDS, MOST_TAKES, MOST_TRUST = 48, 3, 3
# Two sounds with this much likeness are one word. With the lesser, they may be.
SAME, NEAR = 0.55, 0.3

T = TypeVar("T")


@dataclass(frozen=True)
class OwnWord:
    """One time that she said a term, as the likeliest strings of phonemes."""

    term: str
    sounds: tuple[str, ...]
    trust: int = 1
    """How many corrections it would take to unlearn it."""


@dataclass(frozen=True)
class Postcard:
    """From somebody whom a child has met."""

    game: str
    term: str
    chapter: int
    arrived: bool = False


@dataclass(frozen=True)
class Child:
    name: str
    """As a parent wrote it, or the colour of a child who has none."""
    age: int | None = None
    asked_level: int | None = None
    """What a grown-up has asked for, in place of the level that suits her age."""
    met: tuple[Postcard, ...] = ()
    """The latest last. Each animal has at most one that has come, and one on its way."""
    words: tuple[OwnWord, ...] = ()
    offered_a_warm_up: bool = False

    @property
    def level(self) -> int:
        if self.asked_level is not None:
            return self.asked_level
        return MIDDLING if self.age is None else (self.age > YOUNG) + (self.age >= OLDER)

    @property
    def animals(self) -> tuple[str, ...]:
        """The latest first."""
        return tuple(dict.fromkeys(card.term for card in reversed(self.met)))

    @property
    def ways_of_saying(self) -> dict[str, tuple[str, ...]]:
        ways: dict[str, tuple[str, ...]] = {}
        for word in self.words:
            ways[word.term] = (*ways.get(word.term, ()), *word.sounds)
        return ways

    def saying(self, term: str, sounds: tuple[str, ...]) -> Self:
        words = [*self._trusting(term, sounds, +1), OwnWord(term, sounds)]
        spare = [word for word in words if word.term == term][:-MOST_TAKES]
        kept = [word for word in words if not any(word is other for other in spare)]
        return replace(self, words=tuple(kept[-MOST_WORDS:]))

    def doubting(self, term: str, sounds: tuple[str, ...]) -> Self:
        return replace(self, words=tuple(w for w in self._trusting(term, sounds, -1) if w.trust))

    def corrected(self, sounds: tuple[str, ...], taken_for: str, meant: str) -> Self:
        child = self if taken_for == meant else self.doubting(taken_for, sounds)
        return child.saying(meant, sounds) if meant else child

    def offered(self) -> Self:
        return replace(self, offered_a_warm_up=True)

    def _trusting(self, term: str, sounds: tuple[str, ...], step: int) -> list[OwnWord]:
        return [
            replace(word, trust=min(MOST_TRUST, word.trust + step))
            if word.term == term and likeness(word.sounds, sounds) >= (SAME if step > 0 else NEAR)
            else word
            for word in self.words
        ]

    def having_met(self, *cards: Postcard) -> Self:
        again = {replace(card, chapter=0) for card in cards}
        others = (card for card in self.met if replace(card, chapter=0) not in again)
        return replace(self, met=(*others, *cards))

    def rebased(self, before: Self, after: Self) -> Self:
        """With whatever changed from `before` to `after`, and otherwise as she is."""
        child = rebased(self, before, after)
        if self.met == before.met:
            return child
        kept = tuple(card for card in self.met if card in after.met or card not in before.met)
        return replace(child, met=kept).having_met(*(c for c in after.met if c not in before.met))


def likeness(sounds: tuple[str, ...], others: tuple[str, ...]) -> float:
    return fmean(SequenceMatcher(None, a, b).ratio() for a in sounds for b in others)


def key(name: str) -> str:
    """What a seat finds its child by. Letter case and a hint for the voice make no difference."""
    return written(name).casefold()


def known_as(seat: Seat) -> str:
    return seat.name or seat.colour


def rebased(now: T, before: T, after: T) -> T:
    """`now`, a dataclass, with each field in which `after` differs from `before`."""
    changed = {name: value for name, value in vars(after).items() if value != vars(before)[name]}
    return type(now)(**vars(now) | changed)
