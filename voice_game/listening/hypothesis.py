"""What a recogniser is asked, and what it answers."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from voice_game.language.reading import Reading

UNKNOWN = "[unk]"


@dataclass(frozen=True)
class Gist:
    """As much of a transcript's meaning as a recogniser needs."""

    kind: Literal["answer", "other", "aside", "nothing"]
    """`other` is meant for the host without being an answer, as a command is."""
    meaning: Hashable = None
    leads_on: bool = False
    drastic: bool = False
    """Acting on it by mistake would be a nuisance to put right."""
    urgent: bool = False
    """Missing it would be worse than imagining it."""
    picks: str | None = None
    refuses: frozenset[str] = frozenset()
    """The answer that it gives, and those that it turns down."""


@dataclass(frozen=True)
class Expectation:
    answers: Sequence[str]
    """The bare answers."""
    sentences: Sequence[str]
    """What may be said to the host, each repeated according to how likely it is."""
    phrases: Sequence[str]
    """Every phrase that the matcher knows."""
    read: Callable[[str], Reading]
    gist: Callable[[str], Gist]

    def oddness(self, text: str) -> int:
        """How many of its neighbouring words never stand together in a likely sentence."""
        return sum(a != b and (a, b) not in self._pairs for a, b in _neighbours(text))

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        within = {pair for phrase in self.phrases for pair in pairwise(phrase.split())}
        return within | {pair for sentence in set(self.sentences) for pair in _neighbours(sentence)}


@dataclass(frozen=True)
class Guess:
    text: str
    sure: bool = True
    clear: bool = True
    """False if it is sure only provided that nothing more is said."""


def _neighbours(text: str) -> Iterator[tuple[str, str]]:
    return pairwise(["", *text.split(), ""])


def unrecognised(words: int) -> Guess:
    return Guess(" ".join([UNKNOWN] * words))
