"""Shouts, names and feelings, in synthetic voices and car noise, through the real listener."""

import subprocess
import tomllib
from functools import cache, partial
from itertools import product
from pathlib import Path

from benchmarks.common import VOICES, header, percent, recogniser, row
from tests.support.scenes import Family, until
from tests.support.speakers import in_car, spoken
from tests.support.spoken_play import say_aloud
from voice_game.dialogue.states import State

SETS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
SHOUTS = (
    "no|no no no|no pigeon|no way|yes|roar|quack quack|vroom vroom|moo|oink oink|meow|hooray|"
    "one two three four|go away pigeon|beep beep|whoosh|ha ha ha|spin|roll|splash"
)
INTRODUCTIONS = ("{} and {}", "this is {} and this is {}", "{} and {}, she's six and he's three")


@cache
def sound_of(name):
    """Two spellings that the host would say alike are the same name."""
    sounds = subprocess.check_output(["espeak-ng", "-q", "-x", "-v", "en-us", name], text=True)
    return sounds.strip().translate(str.maketrans("", "", "',#"))


def aloud(family, text, take):
    voice = VOICES[take % len(VOICES)]
    return say_aloud(family, in_car(spoken(text, voice), seed=take), recogniser())


def feelings(lists):
    commands = ("needs_grown_up", "upset")
    cases = [
        (" ".join(s.split()), command) for command in commands for s in lists[command].split(",")
    ]
    for take, (said, command) in enumerate(cases):
        family = Family(game=("airport", "pigeon")[take // 4 % 2], players=2).say("you pick")
        record = family.record
        turn = aloud(family, said, take).turn
        yield said, command in (turn.command, turn.offered), family.record != record


def names(lists):
    for take, spellings in enumerate(entry.split("/") for entry in lists["names"].split()):
        family, heard = Family(game=("airport", "pigeon")[take // 4 % 2], players=2), []
        seat, right, moves = take // 8 % 2, False, family.record.steps
        while len(heard) < 2 and not right:
            said = f"{family.record.seats[seat].colour} is {spellings[0]}"
            if aloud(family, said, take + len(heard) * 100).turn.offered:
                meant = any(f" {spelling} " in family.speech for spelling in spellings)
                family.say("yes" if meant else "no")
            heard.append(family.record.seats[seat].name or "nobody")
            right = sound_of(heard[-1]) in map(sound_of, spellings)
        yield f"{spellings[0]} as {heard[-1]}", right, family.record.steps != moves


def introductions(lists):
    """Two children at a first sitting. A wrong name is read back, and so is never kept."""
    entries = [entry.split("/") for entry in lists["names"].split()]
    for take, pair in enumerate(zip(entries[::2], entries[1::2], strict=True)):
        said = INTRODUCTIONS[take // 4 % 3].format(*(spellings[0] for spellings in pair))
        family = aloud(Family(game="airport"), said, take)
        proposal = family.context.exchange.proposal
        heard = [*map(sound_of, proposal.names)] if proposal else []
        right = heard in [[*map(sound_of, way)] for way in product(*pair)]
        yield said, right, family.context.activity.count is not None


def shouts():
    for take, said in enumerate(SHOUTS.split("|") * 2):
        family = Family(game=("airport", "pigeon")[take % 2], players=3, seed=take, join_in=True)
        record = until(State.JOINING_IN, family, "you pick").record
        counted = aloud(family, said, take + take // 20).heard_something
        yield said, counted and family.state is not State.PAUSED, family.record != record


def run(recordings, scratch):
    header("what", "tries", "right, %", "taken for a move", "wrong")
    trials = {"shouts": shouts}
    for name, lists in reversed(SETS.items()):
        trials[f"feelings, {name}"] = partial(feelings, lists)
        trials[f"two names at a first sitting, {name}"] = partial(introductions, lists)
        trials[f"names within two tries, {name}"] = partial(names, lists)
    for what, trial in trials.items():
        said, right, moved = zip(*trial(), strict=True)
        wrong = "; ".join(text for text, good in zip(said, right, strict=True) if not good)
        row(what, len(said), percent(right), sum(moved), wrong)
