"""What the synthetic voices say: likely words, words that are nearly those, and sentences."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from training import dictionary
from voice_game.language.text import number
from voice_game.listening.phonemes import HABITS, toddler_forms, with_habits
from voice_game.registry import examples, load_registry

# How often each kind is said, in a hundred.
SHARES = {
    "answer": 16, "toddler": 17, "command": 15, "stop": 4, "near miss": 14, "word": 12, "name": 6,
    "number": 6, "sentence": 10,
}  # fmt: skip
ANY_WORD = "any word"


class Line(NamedTuple):
    kind: str
    text: str
    habits: tuple[str, ...] = ()

    @property
    def sounds(self) -> list[str]:
        return [with_habits(dictionary.sounds(word), self.habits) for word in self.text.split()]


def lines(chance: Random, count: int) -> list[Line]:
    kinds = chance.choices([*SHARES], [*SHARES.values()], k=count)
    return [_line(kind, chance.choice(_texts()[kind]), chance) for kind in kinds]


def any_words(chance: Random, count: int) -> list[Line]:
    """Short words from the whole dictionary, so that the ear learns sounds and not a list."""
    short = [
        word
        for word, (names, *_) in dictionary.stressed().items()
        if word.isalpha() and 1 < len(names) < 6 and re.fullmatch(r"\D*1[^1]*", "".join(names))
    ]
    return [Line(ANY_WORD, word) for word in chance.sample(short, count)]


def _line(kind: str, text: str, chance: Random) -> Line:
    if kind != "toddler":
        return Line(kind, text)
    forms = {
        with_habits(dictionary.sounds(text), habits): habits
        for habits in (*combinations(HABITS, 2), *combinations(HABITS, 1))
    }
    others = toddler_forms(dictionary.sounds(text))
    if not others:
        return Line("answer", text)
    [form] = chance.choices([*others], [4**-count for count in others.values()])
    return Line(kind, text, forms[form])


@cache
def _texts() -> dict[str, list[str]]:
    catalogues = [game.catalogue for game in load_registry().games.values()]
    commands = {p for c in catalogues for key in c.commands for p in c.term(key).heard[:3]}
    commands |= {p for c in catalogues for key in c.commands for p in c.term(key).weak[:2]}
    terms = {p for c in catalogues for term in c.terms.values() for p in term.heard[:1]} - commands
    sentences = [text.lower() for _, text in examples() if re.fullmatch(r"[A-Za-z' ]+", text)]
    counts = Counter(word for sentence in sentences for word in sentence.split())
    listed = Path(__file__).with_name("lone_words.txt").read_text().partition("\n")[2].split()
    common = [*listed, *(word for word, count in counts.items() if count > 1 and len(word) > 2)]
    by_sound = {dictionary.sounds(word): word for word in common}
    short = sorted(text for text in terms | commands if " " not in text)
    near = [
        by_sound[sounds]
        for word in (*short, *["stop"] * 8)
        for sounds in get_close_matches(dictionary.sounds(word), by_sound, 12, 0.55)
        if by_sound[sounds] != word
    ]
    amounts = [number(n).replace("-", " ") for n in (*range(26), *range(30, 100, 5))]
    texts = {
        "answer": sorted(text for text in terms if text.count(" ") < 2),
        "toddler": [*(text for text in short if text in terms), *listed[::3]],
        "command": [*sorted(commands), *sorted(commands & {*short}) * 2],
        "stop": ["stop"] * 6 + ["stop it", "stop stop", "please stop"],
        "near miss": near,
        "word": [*common, *listed * 5],
        "name": sorted(catalogues[0].first_names),
        "number": [*amounts, *(f"{amount} minutes" for amount in amounts[5:])],
        "sentence": [text for text in sentences if text.count(" ") < 7],
    }
    return {
        kind: [text for text in found if all(map(dictionary.sounds, text.split()))]
        for kind, found in texts.items()
    }
