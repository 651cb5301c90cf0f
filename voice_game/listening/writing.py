"""Writes a sentence down from the ear alone: one of names, or any if there is no Vosk model."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from voice_game.listening.evidence import Hypothesis
from voice_game.listening.lexicon import Lexicon
from voice_game.listening.search import Frame, Phrases, search

Place = tuple[tuple[str, ...], str]
"""The words so far, and the phonemes of the next."""

# How much the pairs of words count beside the sound, and the share left for pairs never seen.
_WEIGHT, _UNSEEN = 0.55, 0.15
_WIDTH, _LEAST_USES, _WORDS_A_SOUND = 60, 2, 3


class Writer:
    def __init__(self, sentences: Sequence[str], lexicon: Lexicon) -> None:
        self._pairs = Counter(
            pair for text in sentences for pair in pairwise(["", *text.split(), ""])
        )
        self._uses = Counter(word for text in sentences for word in ["", *text.split()])
        self._total = self._uses.total()
        common = (word for word, uses in self._uses.most_common() if word and uses >= _LEAST_USES)
        self._words = Phrases({word: dict.fromkeys(lexicon.sounds(word), 1.0) for word in common})
        # Each prefix is charged ahead for its commonest word, or rare ones would crowd the search.
        self._ahead: dict[str, float] = {}
        for sounds, [(word, _), *_] in self._words.ends.items():
            for length in range(1, len(sounds) + 1):
                self._ahead.setdefault(sounds[:length], (self._uses[word] / self._total) ** _WEIGHT)

    def write(self, frames: Sequence[Frame]) -> list[Hypothesis]:
        start: Place = ((), "")
        found = [
            Hypothesis(" ".join(words), score + math.log(prior * self._follows(words[-1], "")))
            for place, score in search(frames, self._steps, start, _WIDTH).items()
            for words, prior in self._finished(place)
        ]
        return sorted(found, key=lambda hypothesis: -hypothesis.score) or [Hypothesis("")]

    def _steps(self, place: Place) -> Iterator[tuple[int, Place, float]]:
        openings = ((words, "", prior) for words, prior in self._finished(place))
        for words, prefix, prior in ((*place, 1 / self._ahead.get(place[1], 1)), *openings):
            for sound, onward, _ in self._words.onward[prefix]:
                yield sound, (words, onward), prior * self._ahead[onward]

    def _finished(self, place: Place) -> Iterator[tuple[tuple[str, ...], float]]:
        words, sounds = place
        for word, _ in self._words.ends.get(sounds, [])[:_WORDS_A_SOUND]:
            yield (
                (*words, word),
                self._follows(words[-1] if words else "", word) / self._ahead[sounds],
            )

    def _follows(self, before: str, word: str) -> float:
        paired = self._pairs[before, word] / self._uses[before]
        return float(((1 - _UNSEEN) * paired + _UNSEEN * self._uses[word] / self._total) ** _WEIGHT)
