"""Synthetic toddlers, each with her own habits, play five games through the real listener.

They speak with espeak-ng, which the ear has never heard, and no two takes are alike. A grown-up,
who types, says what was meant after half of the misses.
"""

import random
import re
import subprocess

import numpy as np

from benchmarks.common import header, recogniser, row
from tests.support.scenes import Family
from tests.support.speakers import in_car
from tests.support.spoken_play import say_aloud
from voice_game.audio import recording
from voice_game.audio.samples import LISTENING_RATE
from voice_game.listening.phonemes import ALPHABET, HABITS, VOWELS, with_habits
from voice_game.registry import senses

TODDLERS, GAMES = 4, 5
_ESPEAK = (
    "A: a V O: aU aI E 3: eI I i: oU OI U u: b tS d D f g h dZ k l m n N p r s S t T v w j z Z"
)
_SOUNDS = dict(zip(ALPHABET, _ESPEAK.split(), strict=True))


def her_way(word, toddler):
    """Four habits, and for some words only the first syllable, said twice."""
    if toddler >= TODDLERS:
        return senses(True).lexicon.sounds(word)[0]  # The rest speak clearly.
    habits = tuple(random.Random(toddler).sample([*HABITS], 4))
    sounds = with_habits(senses(True).lexicon.sounds(word)[0], habits)
    doubled = random.Random(f"{toddler} {word}").random() < 0.4
    return re.match(f"[^{VOWELS}]*[{VOWELS}]", sounds)[0] * 2 if doubled else sounds


def take(word, toddler, chance, scratch):
    sounds = "|".join(_SOUNDS[letter] for letter in her_way(word, toddler))
    voice = ["-v", f"en-us+f{1 + toddler % 5}", "-p", str(chance.randint(65, 95))]
    pace = ["-s", str(chance.randint(110, 160)), "-w", scratch / "take.wav"]
    subprocess.run(["espeak-ng", *voice, *pace, f"[['{sounds}]]"], check=True)
    audio = recording.read(scratch / "take.wav", LISTENING_RATE)
    return in_car(audio, chance.randrange(10**6), 15)


def games(toddler, mistaken, scratch):
    """For each game, whether each of her answers was missed."""
    chance, memory = random.Random(toddler), None
    for game in range(GAMES):
        asked = {"game": "pigeon", "rules": "chase", "players": ("Leo",), "start": "new"}
        family, missed = Family(memory, seed=100 * toddler + game, **asked), []
        wishes = {}
        while not family.turn.end:
            ask = family.ask
            if ask.kind != "choice":
                family.say(ask.choices[-1])
                continue
            # A child who is not understood asks for the same thing again.
            meant = wishes.setdefault(len(family.record.steps), chance.choice(ask.choices))
            say_aloud(family, take(meant, toddler, chance, scratch), recogniser())
            missed.append(family.turn.chose != meant)
            if missed[-1] and chance.random() < 0.5:
                others = [choice for choice in ask.choices if choice != meant]
                word = others[0] if chance.random() < mistaken else meant
                family.say(f"{'no ' * bool(family.turn.events)}she said {word}")
            elif family.ask.kind == "confirm":
                family.say("yes" if meant in family.speech.lower() else "no")
        memory = family.memory
        yield missed


def run(recordings, scratch):
    games_named = (f"missed in game {n + 1}, %" for n in range(GAMES))
    header("speech", "wrong corrections, %", *games_named, "answers")
    toddlers, others = range(TODDLERS), range(TODDLERS, 2 * TODDLERS)
    for children, mistaken in ((toddlers, 0), (toddlers, 0.1), (others, 0.1)):
        played = [[*games(child, mistaken, scratch)] for child in children]
        by_game = [np.concatenate(nth) for nth in zip(*played, strict=True)]
        missed = (100 * one.mean() for one in by_game)
        speech = "a toddler's" if children is toddlers else "clear"
        row(speech, round(100 * mistaken), *missed, sum(map(len, by_game)))
