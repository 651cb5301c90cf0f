"""Kills a real game at random moments, and sees where it resumes."""

import random
import subprocess
import time
from collections import Counter

from tests.support.program import COMMAND, environment, read_log
from tests.support.scenes import Family, registry
from voice_game.storage.store import Store


def kill_and_resume(folder, kills):
    chance, tally = random.Random(0), Counter(lost=0, mid_write=0)
    for seed in range(kills):
        game, home = chance.choice(list(registry().games)), folder / str(seed)
        home.mkdir()
        options = ["--text", "--game", game, "--players", "4", "--seed", str(seed)]
        process = subprocess.Popen(
            [*COMMAND, *options, "--log", home / "log"],
            env=environment(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        while not read_log(home / "log") and process.poll() is None:
            time.sleep(0.005)
        # With its answers waiting, the game spends much of its time writing.
        process.stdin.write(b"you pick\n" * 40)
        process.stdin.flush()
        time.sleep(chance.uniform(0, 0.12))
        process.kill()
        process.wait()
        process.stdin.close()
        tally["mid_write"] += any(home.rglob("*.tmp"))

        answered = sum(entry["event"] == "heard" for entry in read_log(home / "log"))
        unbroken = Family(seed=seed, game=game, players=4).say(*["you pick"] * answered)
        allowed = [unbroken.record, unbroken.say("you pick").record]
        warnings = []
        resumed = Family(Store(home, registry().games, warnings.append).load(), start="resume")
        intact = not warnings and resumed.memory.saves.get(game) in allowed
        if intact and resumed.record == allowed[0]:
            resumed.say("you pick")
        same_dice = intact and resumed.say("you pick").record == unbroken.say("you pick").record
        tally["lost"] += not same_dice
    return tally
