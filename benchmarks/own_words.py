"""Synthetic toddlers, each with her own habits, play five games through each device's listener.

They speak with espeak-ng, which the ear has never heard, and no two takes are alike. A grown-up,
who types, says what was meant after half of the misses.
"""

import random
import re
import subprocess
from functools import partial

import numpy as np

from benchmarks.common import header, recogniser, row
from benchmarks.five_games import GAMES, games
from benchmarks.phone_ears import listening
from tests.support.phone import build
from tests.support.speakers import in_car
from voice_game.audio import recording
from voice_game.audio.samples import LISTENING_RATE, silence
from voice_game.cli.hear import utterances
from voice_game.language.intent import VITAL
from voice_game.listening.phonemes import ALPHABET, HABITS, VOWELS, with_habits
from voice_game.registry import senses

TODDLERS, CLEAR_SPEAKERS = 6, 3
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


def on_a_computer(toddler, mistaken, say):
    playing, heard = games(toddler, mistaken), None
    try:
        while True:
            ask, meant = playing.send(heard)
            heard = next((one for one, _ in utterances(say(meant), ask, recogniser())), None)
    except StopIteration as stop:
        return stop.value


def in_chromium(listen, toddler, mistaken, say):
    reply = listen(silence(0), {"toddler": toddler, "mistaken": mistaken})
    while isinstance(reply, str):
        reply = listen(say(reply), {})
    return reply


def measure(device, play, scratch):
    toddlers, others = range(TODDLERS), range(TODDLERS, TODDLERS + CLEAR_SPEAKERS)
    for children, mistaken in ((toddlers, 0), (toddlers, 0.1), (others, 0.1)):
        played = [
            play(
                one,
                mistaken,
                partial(take, toddler=one, chance=random.Random(one), scratch=scratch),
            )
            for one in children
        ]
        by_game = [np.concatenate(nth) for nth in zip(*played, strict=True)]
        row(
            *(device, "a toddler's" if children is toddlers else "clear", round(100 * mistaken)),
            *(100 * np.mean(taken != "right") for taken in by_game),
            sum(map(len, by_game)),
            "/".join(str(np.isin(taken, [*VITAL]).sum()) for taken in by_game),
        )


def run(recordings, scratch):
    missed = (f"missed in game {n + 1}, %" for n in range(GAMES))
    vital = 'taken for "stop" or a need'
    header("device", "speech", "wrong corrections, %", *missed, "answers", vital)
    measure("computer", on_a_computer, scratch)
    build(scratch / "site")
    with listening() as listen:
        measure("Chromium", partial(in_chromium, listen), scratch)
