"""Scores strings of phonemes against what the ear heard. Everything is heard through this.

The ear gives a `Frame` every 24 ms: the chance of a blank, and of each phoneme. A string's score is
the log of the summed chances of every way to spread it over the frames, as in CTC. Strings that
begin alike are scored together, and those that fall far behind are dropped.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import groupby, islice
from typing import TypeVar

from voice_game.listening.phonemes import ALPHABET

Frame = Sequence[float]
Place = TypeVar("Place", bound=Hashable)
Steps = Callable[[Place], Iterable[tuple[int, Place, float]]]
"""From one place, each phoneme that may come next, with where it leads and its prior chance."""

INDEX = {letter: at for at, letter in enumerate(ALPHABET, 1)}
UNHEARD = -60.0
_WIDTH, _BEHIND = 120, 1e-11
# The ear is sometimes sure and wrong, so no one phoneme may cost more than this.
_LEAST_CHANCE = 2e-4
_SURELY_BLANK, _BLANKS_KEPT = 0.99, 2


def condensed(frames: Sequence[Frame]) -> list[Frame]:
    """With each stretch of sure blanks cut short, which halves the work of every search."""
    runs = groupby(frames, lambda frame: frame[0] > _SURELY_BLANK)
    return [frame for blank, run in runs for frame in islice(run, _BLANKS_KEPT if blank else None)]


def search(
    frames: Sequence[Frame], steps: Steps[Place], start: Place, width: int = _WIDTH
) -> dict[Place, float]:
    """The score of each place that the sound could have reached."""
    # Each place has the chances that the last frame was a blank, or its phoneme, and that phoneme.
    beam, scale = {start: [1.0, 0.0, 0]}, 0.0
    for heard in frames:
        frame = [max(chance, _LEAST_CHANCE) for chance in heard]
        later = {
            place: [(blank + held) * frame[0], held * frame[int(last)], last]
            for place, (blank, held, last) in beam.items()
        }
        least = _BEHIND * max(frame)
        for place, (blank, held, last) in beam.items():
            for sound, onward, prior in steps(place):
                chance = (blank if sound == last else blank + held) * frame[sound] * prior
                if chance > least:
                    later.setdefault(onward, [0.0, 0.0, sound])[1] += chance
        kept = nlargest(width, later.items(), key=lambda entry: entry[1][0] + entry[1][1])
        best = kept[0][1][0] + kept[0][1][1]
        beam = {place: [blank / best, held / best, last] for place, (blank, held, last) in kept}
        scale += math.log(best)
    return {
        p: scale + math.log(blank + held) for p, (blank, held, _) in beam.items() if blank + held
    }


class Phrases:
    """Some texts, each with its pronunciations and their prior chances, as a tree of prefixes."""

    def __init__(self, texts: Mapping[str, Mapping[str, float]]) -> None:
        self.ends: dict[str, list[tuple[str, float]]] = defaultdict(list)
        self.onward: dict[str, list[tuple[int, str, float]]] = {"": []}
        for text, ways in texts.items():
            for sounds, prior in ways.items():
                self.ends[sounds].append((text, prior))
                for length in range(1, len(sounds) + 1):
                    if (prefix := sounds[:length]) not in self.onward:
                        self.onward[prefix] = []
                        self.onward[prefix[:-1]].append((INDEX[prefix[-1]], prefix, 1.0))

    def scores(self, frames: Sequence[Frame]) -> dict[str, float]:
        """A text that fell too far behind is left out."""
        found: dict[str, float] = {}
        for sounds, score in search(frames, self.onward.__getitem__, "").items():
            for text, prior in self.ends.get(sounds, ()):
                found[text] = max(found.get(text, -math.inf), score + math.log(prior))
        return found


def freest(frames: Sequence[Frame], count: int = 1) -> dict[str, float]:
    """The likeliest strings, whether or not they are words, the best first."""
    likely = [at for at in INDEX.values() if any(frame[at] > 0.02 for frame in frames)]
    found = search(
        frames, lambda s: ((at, s + ALPHABET[at - 1], 1.0) for at in likely), "", 4 * count
    )
    return dict(nlargest(count, found.items(), key=lambda entry: entry[1]))


def silence(frames: Sequence[Frame]) -> float:
    """The score of no speech at all."""
    return sum(math.log(max(frame[0], _LEAST_CHANCE)) for frame in frames)


def within(frames: Sequence[Frame], sounds: str) -> float:
    """How far behind the best stretch of frames is, if it must be this word. The rest are free."""
    path = [index for sound, _ in groupby(sounds) for index in (INDEX[sound], 0)][:-1]
    row, best = [UNHEARD] * len(path), UNHEARD
    for frame in frames:
        before = [0.0, *row]
        row = [
            max(before[max(0, at - bool(sound)) : at + 2])
            + math.log(max(frame[sound], 1e-9) / max(frame))
            for at, sound in enumerate(path)
        ]
        best = max(best, row[-1])
    return best
