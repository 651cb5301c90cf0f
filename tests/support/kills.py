"""Kills the real game at random moments, and sees where it resumes.

Starting Python costs more than the playing, so each copy is forked from one process that has
imported the program. From `main` onwards it is the program, and SIGKILL ends it.
"""

import contextlib
import gc
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

from tests.support.program import PATIENCE_S, read_log
from tests.support.scenes import registry
from voice_game.cli import main, play
from voice_game.storage import folder as folder_medium
from voice_game.storage import store
from voice_game.storage.saves import Saves

SHARED_EVERY, ANSWERS = 4, 12


def kill_and_resume(folder, kills, fault="", until_lost=False):
    """Runs in a process of its own, because forking is safe only where there are no threads."""
    command = [sys.executable, "-m", __name__, folder, str(kills), fault, "1" * until_lost]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, check=True, cwd=Path(__file__).parents[2]
    )
    return Counter(json.loads(done.stdout))


class Copy:
    def __init__(self, home, name, *options):
        self.log = home.with_name(f"{home.name}-{name}.log")
        self.errors = self.log.with_suffix(".errors")
        keyboard, self._keys = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                os.close(self._keys)
                os.dup2(keyboard, 0)
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                os.dup2(os.open(self.errors, os.O_WRONLY | os.O_CREAT), 2)
                os.environ["VOICE_GAME_HOME"] = str(home)
                main.main(["--text", *options, "--log", str(self.log)])
            finally:
                os._exit(0)
        os.close(keyboard)

    def answer(self, times):
        with contextlib.suppress(BrokenPipeError):
            os.write(self._keys, b"you pick\n" * times)

    def await_question(self, number):
        """False if it ended first."""
        deadline = time.monotonic() + PATIENCE_S
        while not self.log.exists() or self.log.read_bytes().count(b'"event": "ask"') < number:
            if os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                return False
            assert time.monotonic() < deadline
            time.sleep(0.002)
        return True

    def kill(self):
        """False if it had already ended."""
        os.kill(self._pid, signal.SIGKILL)
        _, status = os.waitpid(self._pid, 0)
        os.close(self._keys)
        return os.WIFSIGNALED(status)


def _spoken(copies):
    """The events of the rules in each speech, which the log holds before the speech begins.

    Once a game has been played to its end, only the next one is owed a save.
    """
    events, ended = [], False
    for entry in (entry for copy in copies for entry in read_log(copy.log)):
        if entry["event"] == "end":
            events, ended = [], True
        events += [entry] * (entry["event"] == "game")
    return events, ended


def trial(home, seed):
    chance, tally = random.Random(seed), Counter()
    game = chance.choice(list(registry().games))
    copies = [Copy(home, "first", "--game", game, "--players", "4", "--seed", str(seed))]
    first = copies[0]
    assert first.await_question(1), first.errors.read_text()
    first.answer(2)
    started = time.monotonic()
    assert first.await_question(3), first.errors.read_text()
    answer_s = (time.monotonic() - started) / 2

    if seed % SHARED_EVERY == 0:
        # It either plays on from the same save, or waits for the folder until the first is dead.
        copies.append(second := Copy(home, "second", "--resume"))
        second.answer(ANSWERS // 2)
        time.sleep(chance.uniform(0, 3 * ANSWERS) * answer_s)
    for copy in copies:
        # With its answers waiting, the game spends much of its time writing.
        copy.answer(ANSWERS)
        time.sleep(chance.uniform(0, ANSWERS / 2) * answer_s)
        if copy is not first and chance.random() < 0.7:
            copy.await_question(chance.randint(1, 3))
            time.sleep(chance.uniform(0, answer_s))
        if copy.kill():
            tally.update(kills=1, shared=len(copies) > 1, mid_write=any(home.rglob("*.tmp")))

    spoken, ended = _spoken(copies)
    tally["spoken"], tally["lost"] = len(spoken), not _resumes(home, game, spoken, ended)
    return tally


def _resumes(home, game, spoken, ended):
    """Whether the save holds all that each copy said, in order, and nothing was complained of."""
    warnings = []
    # Read with no thread, since this process forks.
    medium = folder_medium.Folder(home, warnings.append)
    saves = Saves(medium.files(), registry().games, medium.where)
    record, warnings = saves.current.get(game), warnings + saves.notices
    if warnings or any(home.glob("saves/*.json.*-*")):
        return False
    if not record:
        return ended and not spoken
    match, saved = registry().games[game].replay(replace(record, steps=())), []
    for step in record.steps:
        # Drawing afresh shows that the dice are the same too.
        match = match.draw() if step.source == "chance" else match.take(step)
        saved += [{"event": "game", "name": e.key(), **asdict(e)} for e in match.events]
    rest = iter(json.loads(json.dumps(saved)))
    return match.record == record and all(said in rest for said in spoken)


def _saves_late():
    keep, waiting = store.Store.keep, []

    def late(self, memory):
        waiting.append(memory)
        return keep(self, waiting[max(0, len(waiting) - 2)])

    store.Store.keep = late


def _writes_in_place():
    def write(path, data, _backup=None):
        path.parent.mkdir(exist_ok=True)
        with path.open("wb", buffering=0) as file:
            for start in range(0, len(data), 4):
                file.write(data[start : start + 4])

    folder_medium.write_atomically = write


def _shares_the_folder():
    store.Store.claim = lambda _: True


FAULTS = {
    "": lambda: None,
    "saves_late": _saves_late,
    "writes_in_place": _writes_in_place,
    "shares_the_folder": _shares_the_folder,
}

if __name__ == "__main__":
    folder, kills, fault, until_lost = sys.argv[1:]
    FAULTS[fault]()
    play.load_registry = registry
    registry()
    gc.freeze()
    total, seed = Counter(lost=0), 0
    while total["kills"] < int(kills) and not (until_lost and total["lost"]):
        (place := Path(folder, str(seed))).mkdir()
        total.update(result := trial(place / "home", seed))
        if not result["lost"]:
            shutil.rmtree(place)
        seed += 1
    print(json.dumps(total))
