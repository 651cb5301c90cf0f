"""Whether Whisper base can write down what is joined into the phone's sentences.

It needs `pip install torch transformers`, and downloads that model.
"""

import random
import re
import sys

import numpy as np

from benchmarks.common import header, row
from tests.support.scenes import registry
from tests.support.speakers import CHECKOUT
from voice_game.audio.samples import LISTENING_RATE
from voice_game.core import COLOURS
from voice_game.narration.phrasing import HOST, spelt, to_record

ROUNDS, SENTENCES_AT_ONCE = 14, 10
NAMES = "Anna Daniel David Emily Grace Henry James Laura Michael Molly Oscar Peter Ruby Tom".split()  # noqa: SIM905
PLACES, THINGS = ("beach", "forest", "city", "mountain"), ("bunny", "key", "pizza", "umbrella")


def sentences():
    """Each with the words that were joined into it."""
    chance = random.Random(20_000)
    places = registry().games["airport"].components["places"]
    animals = [animal for place in places for animal in place["passengers"]]
    for name in NAMES[-ROUNDS:]:
        colour, other = chance.sample(COLOURS, 2)
        one, two, three = chance.sample(animals, 3)
        place, thing = chance.choice(PLACES), chance.choice(THINGS)
        yield f"{name} is {colour}.", (name, colour)
        yield f"Who gets on? {one}, or {two}?", (one, two)
        yield f"{other}, say roll!", (other,)
        yield f"The {three} is going to the {place}.", (three, place)
        yield f"{other} found the {thing}!", (other, thing)


def run(recordings, scratch):
    from transformers import pipeline

    sys.path.append(str(CHECKOUT / "web"))
    from record import studios

    recorded, (studio, _) = to_record(registry().catalogues), studios()
    whisper, takes, missed = pipeline(model="openai/whisper-base"), {}, []

    def said(text):
        phrases = spelt(text, HOST, recorded)
        takes.update({p: studio.render(recorded[p]) for p in phrases if p not in takes})
        return np.pad(np.concatenate([takes[p] for p in phrases]), (0, LISTENING_RATE // 2))

    cases = [*sentences()]
    for start in range(0, len(cases), SENTENCES_AT_ONCE):
        some = cases[start : start + SENTENCES_AT_ONCE]
        audio = np.concatenate([said(text) for text, _ in some])
        text = whisper(audio, generate_kwargs={"language": "en"})["text"]
        written = re.findall("[a-z]+", text.lower())
        for word in (word.lower() for _, joined in some for word in joined):
            written.remove(word) if word in written else missed.append(word)
    count = sum(len(joined) for _, joined in cases)
    header("words", "written down, %", "missed")
    row(count, 100 - 100 * len(missed) / count, " ".join(missed))
