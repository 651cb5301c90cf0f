"""Shouts, names and feelings, in synthetic voices and car noise, through the real listener."""

import subprocess
from functools import cache

from benchmarks.common import VOICES, header, percent, recogniser, row
from tests.support.scenes import Family, until
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import say_aloud
from voice_game.dialogue.states import State

NEEDS = (
    "i feel sick|my tummy hurts|i need a wee|i need to go potty|i'm scared|i need the toilet|"
    "i think i'm going to throw up|mummy i don't feel well|i have to pee|i need a poo|"
    "i'm frightened|my head hurts|i feel dizzy|i really need the bathroom|ow that hurts|"
    "i want my mommy|i'm gonna be sick|that's too scary|i feel a bit funny|i need the loo"
)
UPSETS = (
    "that's not fair|i never win|i'm bored|this is boring|i hate this game|he's cheating|"
    "i'm sad|i always lose|it's so unfair|this is taking too long|i'm really angry|"
    "i don't like this game|she always wins|this game is stupid|i wanted to win|you're mean|"
    "it's too hard|this is no fun|i'm so cross|i'm fed up"
)
NAMES = (
    "Olivia Noah Amelia Liam Isla Jack Charlotte Henry Sofia Mateo Lucia Diego Valentina Santiago "
    "Camille Louis Giulia Marco Hannah Lukas Freya Lars Ingrid Anya Ivan Natasha Zofia Jakub Elif "
    "Mehmet Fatima Omar Layla Yusuf Aisha Muhammad Priya Arjun Ananya Rohan Mei Wei Sakura Haruto "
    "Yuki Minjun Linh Amara Kwame Chidi Zuri Thabo Imani Noam Tamar Aroha Nikos Miguel "
    "Beatriz Pedro"
)
SHOUTS = (
    "no|no no no|no pigeon|no way|yes|roar|quack quack|vroom vroom|moo|oink oink|meow|hooray|"
    "one two three four|go away pigeon|beep beep|whoosh|ha ha ha|spin|roll|splash"
)


@cache
def sound_of(name):
    """Two spellings that the host would say alike are the same name."""
    sounds = subprocess.check_output(["espeak-ng", "-q", "-x", "-v", "en-us", name], text=True)
    return sounds.strip().translate(str.maketrans("", "", "',#"))


def aloud(family, text, take):
    voice = VOICES[take % len(VOICES)]
    return say_aloud(family, in_car(spoken(text, voice), seed=take), recogniser())


def feelings():
    cases = [(s, "needs_grown_up") for s in NEEDS.split("|")] + [
        (s, "upset") for s in UPSETS.split("|")
    ]
    for take, (said, command) in enumerate(cases):
        family = Family(game=("airport", "pigeon")[take // 4 % 2], players=2).say("you pick")
        yield said, aloud(family, said, take).turn.command == command


def names():
    for take, name in enumerate(NAMES.split()):
        family, heard = Family(game=("airport", "pigeon")[take // 4 % 2], players=2), []
        seat = take // 8 % 2
        while len(heard) < 2 and sound_of(name) not in map(sound_of, heard):
            said = f"{family.record.seats[seat].colour} is {name}"
            aloud(family, said, take + len(heard) * 100)
            heard.append(family.record.seats[seat].name or "nobody")
        yield f"{name} as {heard[-1]}", sound_of(heard[-1]) == sound_of(name)


def shouts():
    for take, said in enumerate(SHOUTS.split("|") * 2):
        family = Family(game=("airport", "pigeon")[take % 2], players=3, seed=take, join_in=True)
        record = until(State.JOINING_IN, family, "you pick").record
        counted = aloud(family, said, take + take // 20).heard_something
        yield said, counted and family.state is not State.PAUSED, family.record != record


def run(recordings, scratch):
    header("what", "tries", "right, %", "taken for a move", "wrong")
    for what, trial in (
        ("feelings", feelings),
        ("names, within two tries", names),
        ("shouts", shouts),
    ):
        results = list(trial())
        wrong = "; ".join(result[0] for result in results if not result[1])
        moves = sum(result[2] for result in results) if trial is shouts else ""
        row(what, len(results), percent(result[1] for result in results), moves, wrong)
