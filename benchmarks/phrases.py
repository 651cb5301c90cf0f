"""What families say, spoken by synthetic voices in car noise."""

import re

from benchmarks.common import VOICES, header, percent, recogniser, row
from tests.support.sayings import FURTHER, USUAL, gloss
from tests.support.scenes import SCENES
from tests.support.speakers import in_car, spoken
from voice_game.cli.hear import meanings
from voice_game.language.intent import Kind
from voice_game.language.text import words

NEGATING = re.compile(r"\b(not|no|don't|but|nope)\b")


def taken(scene, said, voice, seed=0):
    """What the host acts on first, or None."""
    audio = in_car(spoken(said, voice), seed)
    for meaning, sure, _ in meanings(audio, SCENES[scene]().ask.vocabulary, recogniser()):
        if meaning.kind not in (Kind.ASIDE, Kind.TALK, Kind.UNFINISHED):
            return meaning if sure else None
    return None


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
    header("phrases", "voice", "right meaning, %", "negated choices played")
    for name, rows in (("usual", USUAL), ("further", FURTHER)):
        everyone, negated = [], []
        for voice in VOICES:
            heard = [taken(scene, said, voice, seed) for seed, (scene, said, _) in enumerate(rows)]
            right = [is_right(m, wanted) for m, (_, _, wanted) in zip(heard, rows, strict=True)]
            played = [r[1] for m, r in zip(heard, rows, strict=True) if plays_the_negated(*r, m)]
            row(f"{len(rows)} {name}", voice, percent(right), played or 0)
            everyone, negated = everyone + right, negated + played
        row(name, "all", percent(everyone), len(negated))
