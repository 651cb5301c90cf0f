"""Gives a whole sentence a probability for each label, such as `quieter` or `aside`.

It is a logistic regression, which `scripts/train classifier` fits to the sentences in
`prompts/examples/`. A sentence's features are its words, and pairs and triples of them. Each
feature adds to the scores of a few labels. The words' rows also hold what a language model knows of
them, so "woozy" counts as "dizzy" does though no example has it.
"""

import math
from base64 import b64decode
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from voice_game.language.amounts import DAY, amounts

IT, PLAYER, NAME, RARE, TIME = "{it}", "{player}", "{name}", "{rare}", "{time}"
ASIDE = "aside"
# Weights are stored as whole numbers of this size, in one byte each.
STEP = 0.3
_REACH = 4


def timed(words: Sequence[str]) -> list[str]:
    """Every length of time is the same to it, however many words that takes."""
    words = [*words]
    for amount in reversed([amount for amount in amounts(words) if 0 < amount.unit < DAY]):
        words[amount.start : amount.end] = [TIME]
    return words


def features(words: Sequence[str]) -> Iterator[str]:
    edged = ["^", *words, "$"]
    yield from words
    yield from map(" ".join, pairwise(edged))
    yield from map(" ".join, zip(edged, edged[1:], edged[2:], strict=False))
    for at, word in enumerate(words):
        yield from (f"{word}~{later}" for later in words[at + 2 : at + 1 + _REACH])


class Classifier:
    def __init__(self, table: str) -> None:
        """The first line has the labels. Each other has a feature and its weights, after a tab."""
        self._table = table

    @cached_property
    def _lines(self) -> list[str]:
        """A dictionary of them would take twice the memory."""
        lines, self._table = sorted(self._table.splitlines()), ""
        return lines

    def _row(self, feature: str) -> str | None:
        at = bisect_left(self._lines, feature, hi=len(self._lines) - 1)
        found, _, row = self._lines[at].partition("\t")
        return row if found == feature else None

    def knows(self, word: str) -> bool:
        return self._row(word) is not None

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        labels = (self._row("{labels}") or "").split()
        scores = [0.0] * len(labels)
        known = [word if self.knows(word) else RARE for word in timed(words)]
        scale = STEP / math.sqrt(len(words) + 1)
        for feature, share in (("{bias}", STEP), *((f, scale) for f in set(features(known)))):
            row = b64decode(self._row(feature) or "")
            for label, weight in zip(row[::2], row[1::2], strict=True):
                scores[label] += (weight - 128) * share
        most = max(scores)
        odds = [math.exp(score - most) for score in scores]
        total = sum(odds)
        return {label: odd / total for label, odd in zip(labels, odds, strict=True)}
