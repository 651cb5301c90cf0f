"""What families say, spoken by synthetic voices in car noise."""

import re
from functools import cache

from benchmarks.common import VOICES, header, percent, recogniser, row
from tests.support.sayings import FURTHER, USUAL, gloss
from tests.support.scenes import SCENES
from tests.support.speakers import in_car, spoken
from voice_game.audio.samples import BLOCK, silence
from voice_game.dialogue.inputs import Aside, Doubted, Missed
from voice_game.dialogue.taking import inputs_of
from voice_game.language.intent import Kind
from voice_game.language.text import words
from voice_game.recognition.overhearing import Overhearing

NEGATING = re.compile(r"\b(not|no|don't|but|nope)\b")


def taken(scene, said, voice, seed=0):
    """What the host acts on first, or None if it asks again or does nothing."""
    listener = Overhearing(recogniser(), _scene(scene).ask)
    audio = in_car(spoken(said, voice), seed)
    for block in audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK):
        if heard := listener.feed(block, silence(BLOCK)):
            # The dialogue has the last word: it obeys some commands that were only half heard.
            given = inputs_of(heard, False)[0]
            if not isinstance(given, Aside):
                return None if isinstance(given, Doubted | Missed) else heard.intent
    return None


@cache
def _scene(name):
    return SCENES[name]()


def is_right(meaning, wanted):
    got = gloss(meaning) if meaning else "?"
    return got == ("?" if wanted == "-" else wanted)


def plays_the_negated(scene, said, wanted, meaning):
    if not (meaning and meaning.kind is Kind.ANSWER and NEGATING.search(said)):
        return False
    named = {token.term for token in SCENES[scene]().ask.vocabulary.spot(words(said))}
    wrong = meaning.option.value != wanted.split("+")[0]
    return wrong and bool({meaning.option.term, *meaning.option.also} & named)


def run(recordings, scratch):
    header("phrases", "voice", "right meaning, %", "negated choices played", "talk acted on")
    for name, rows in (("usual", USUAL), ("further", FURTHER)):
        everyone, negated, obeyed = [], [], []
        for voice in VOICES:
            heard = [taken(scene, said, voice, seed) for seed, (scene, said, _) in enumerate(rows)]
            right = [is_right(m, wanted) for m, (_, _, wanted) in zip(heard, rows, strict=True)]
            played = [r[1] for m, r in zip(heard, rows, strict=True) if plays_the_negated(*r, m)]
            talk = [r[1] for m, r in zip(heard, rows, strict=True) if m and r[2] == "-"]
            row(f"{len(rows)} {name}", voice, percent(right), played or 0, talk or 0)
            everyone, negated, obeyed = everyone + right, negated + played, obeyed + talk
        row(name, "all", percent(everyone), len(negated), len(obeyed))
