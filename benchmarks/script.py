"""What Kokoro's voices say for fitting, and who says it. Run this to make the clips ahead."""

import random
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from benchmarks import kokoro

ANSWERS = (
    *("roll", "spin", "load", "fly", "airport", "pigeon", "red", "blue", "green", "yellow", "yes"),
    *("no", "one", "two", "three", "four", "beach", "forest", "city", "mountain", "cat", "turtle"),
    *("penguin", "hippo", "pig", "monkey", "rabbit", "tiger", "duck", "elephant", "giraffe", "key"),
    *("zebra", "horse", "kangaroo", "panda", "chicken", "bunny", "hot dog", "license", "ticket"),
    *("stay", "switch", "depot"),
)
COMMANDS = (
    *(
        "help",
        "undo",
        "oops",
        "goodbye",
        "bye bye",
        "pause",
        "quiet",
        "repeat",
        "louder",
        "quieter",
    ),
    *(
        "slower",
        "faster",
        "skip",
        "hint",
        "rules",
        "wait",
        "continue",
        "say it again",
        "keep going",
    ),
    *("you pick", "who else", "last round", "new game", "start over", "all done", "we're done"),
    *("play longer", "quick game", "team game", "less talking", "more talking", "i'm back", "what"),
    *("he's asleep", "new player", "go easy", "try your best", "whose turn is it", "i don't know"),
    *("what's the score", "what do i need", "hang on", "not yet", "i feel sick", "i'm bored"),
)


class Line(NamedTuple):
    text: str
    voice: str
    habits: tuple = ()
    ending: str = "."

    @property
    def audio(self):
        return kokoro.said(*self)


def _lone_words():
    lines = Path(__file__).with_name("lone_words.txt").read_text().splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def _toddler_habits(word):
    """One habit or two, for each different sound that they give the word."""
    forms = {kokoro.phonemes(word): ()}
    for habits in (*combinations(kokoro.TODDLER, 1), ("clusters", "fronting")):
        forms.setdefault(kokoro.phonemes(word, habits=habits), habits)
    return list(forms.values())[1:]


@cache
def lines(kind):
    chance = random.Random(kind)
    wanted = {
        "answer": lambda: [(word, (), 3) for word in ANSWERS],
        "command": lambda: [(phrase, (), 5) for phrase in COMMANDS],
        "stop": lambda: [("stop", (), 20), ("stop it", (), 4), ("stop stop", (), 4)],
        "lone word": lambda: [(word, (), 1) for word in _lone_words()],
        "toddler": lambda: [(w, habits, 2) for w in ANSWERS for habits in _toddler_habits(w)],
    }[kind]()
    return [
        Line(text, voice, habits, chance.choice(".!"))
        for text, habits, times in wanted
        for voice in chance.sample(kokoro.VOICES, times)
    ]


if __name__ == "__main__":
    for kind in ("stop", "toddler", "command", "lone word", "answer"):
        print(kind, sum(len(line.audio) > 0 for line in lines(kind)), flush=True)
