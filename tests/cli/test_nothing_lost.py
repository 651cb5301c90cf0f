"""Ways to lose a game, tried on the real command."""

import json
import os
import resource
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import psutil
import pytest

from tests.support.kills import kill_and_resume
from tests.support.program import (
    COMMAND,
    PATIENCE_S,
    UNPRIVILEGED,
    Program,
    await_that,
    environment,
    run,
)
from tests.support.scenes import played
from voice_game.core import Chance, End, Step
from voice_game.storage import save_format

PIGEON = ("--text", "--game", "pigeon", "--players", 2, "--seed", 3)
PICKS = ["you pick"] * 4


def steps(home, name="pigeon.json"):
    return json.loads((home / "saves" / name).read_text())["steps"]


def test_a_second_copy_is_refused_with_a_reason_until_the_first_has_gone(home):
    with Program(home, *PIGEON, "--speaker") as first:
        first.next("ask")
        first.type(*PICKS)
        before = steps(home)
        second = run(home, "--text", "--resume", typed="you pick\n" * 10)
        assert (second.returncode, second.stdout, steps(home)) == (1, "", before)
        (reason,) = second.stderr.splitlines()
        assert "already running" in reason and "VOICE_GAME_HOME" in reason
        first.type("you pick")
        after = steps(home)
    assert after[: len(before)] == before != after
    # The first was killed outright.
    assert run(home, "--text", "--resume", typed="you pick\n").stderr == ""
    assert steps(home)[: len(after)] == after != steps(home)


class Piped:
    """A game whose output needs no disk."""

    def __init__(self, home, *arguments):
        self.process = subprocess.Popen(
            [*UNPRIVILEGED, *map(str, arguments), "--log", "/dev/stdout"],
            env=environment(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            bufsize=1,
        )
        self._until_asked()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def say(self, line):
        print(line, file=self.process.stdin)
        return self._until_asked()

    def _until_asked(self):
        lines = takewhile(lambda line: '"event": "ask"' not in line, self.process.stdout)
        return "".join(line for line in lines if not line.startswith("{"))


class FullDisk:
    """The system refuses every byte that is written to a file."""

    cause = "Free some space"

    def __init__(self, home, program):
        self._process = psutil.Process(program.process.pid)

    def spoil(self):
        self._process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    def mend(self):
        self._process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


class ReadOnly:
    cause = "Permission denied"

    def __init__(self, home, program):
        self._folders = (home, home / "saves")

    def spoil(self, mode=0o555):
        for folder in self._folders:
            folder.chmod(mode)

    def mend(self):
        self.spoil(0o755)


@pytest.fixture(params=[FullDisk, ReadOnly])
def failing(request, home):
    """A game that has been told that its latest step could not be saved."""
    with Piped(home, *PIGEON) as game:
        game.say("you pick")
        trouble, saved = request.param(home, game), steps(home)
        trouble.spoil()
        told = game.say("you pick") + game.say("you pick")
        assert told.count("can't save") == told.count(trouble.cause) == 1
        assert steps(home) == saved
        yield game, trouble, saved


def test_goodbye_says_that_the_game_could_not_be_kept(home, failing):
    game, _, saved = failing
    farewell = game.say("goodbye")
    assert "couldn't keep" in farewell and "I'll keep" not in farewell
    assert steps(home) == saved


def test_it_saves_as_soon_as_it_can_though_nobody_speaks(home, failing):
    game, trouble, saved = failing
    trouble.mend()

    def saved_again():
        # A save has no file between its two renames.
        with suppress(FileNotFoundError):
            return steps(home) != saved

    await_that(saved_again, lambda: "the save was not tried again")
    farewell = game.say("goodbye")
    assert "I can save again" in farewell and "I'll keep" in farewell


def test_a_stop_makes_a_last_try(home, failing):
    game, trouble, saved = failing
    game.process.send_signal(signal.SIGSTOP)
    trouble.mend()
    game.process.send_signal(signal.SIGTERM)
    game.process.send_signal(signal.SIGCONT)
    assert game.process.wait(PATIENCE_S) == 0 and len(steps(home)) > len(saved)


def test_a_stop_that_lands_on_another_thread_is_obeyed(failing):
    process = psutil.Process(failing[0].process.pid)
    while process.status() != psutil.STATUS_SLEEPING:
        time.sleep(0.01)
    # Linux offers the signal first to the thread whose id was given.
    os.kill(process.threads()[1].id, signal.SIGTERM)
    assert failing[0].process.wait(PATIENCE_S) == 0


def test_a_folder_that_is_read_only_from_the_start_still_resumes(home):
    run(home, *PIGEON, typed="you pick\n")
    for lock in home.glob(".*"):
        lock.unlink()
    ReadOnly(home, None).spoil()
    done = run(home, "--text", "--resume", typed="you pick\ngoodbye\n", command=UNPRIVILEGED)
    assert "no saved game" not in done.stdout and "couldn't keep" in done.stdout


def test_a_save_that_cannot_be_opened_is_left_in_place_with_the_cause(home):
    run(home, *PIGEON, typed="you pick\n" * 4)
    files = {path: path.read_bytes() for path in (*home.glob("saves/*"), home / "family.json")}
    for path in (home / "saves/pigeon.json", home / "family.json"):
        path.chmod(0)
    done = run(home, *PIGEON[:-1], 9, typed="you pick\n", command=UNPRIVILEGED)
    assert "can't open a saved game" in done.stdout and "damaged" not in done.stdout + done.stderr
    assert "pigeon.json cannot be opened (Permission denied)" in done.stderr
    for path, data in files.items():
        path.chmod(0o644)
        assert path.read_bytes() == data

    # The game played meanwhile was saved too, and neither is lost.
    old, meanwhile = steps(home), steps(home, f"pigeon.v{save_format.VERSION}.json")
    assert run(home, "--text", "--resume", typed="you pick\n").stderr == ""
    assert steps(home)[: len(meanwhile)] == meanwhile
    assert steps(home, "pigeon.json.replaced-1") == old


def endless_game(length):
    """A real game in which, whenever there is a way, nobody gets any nearer to winning."""
    match = played("airport")
    rules, state, taken = match.rules, match.state, []
    while len(taken) < length:
        pending = rules.pending(state)
        assert not isinstance(pending, End)
        if isinstance(pending, Chance):
            step = Step("chance", pending.kind, "fly_1 fly_1")
            assert step.value in pending.outcomes
        else:
            step = Step("child", pending.kind, pending.options[0].value)
        match = replace(match, state=state).take(step)
        state, match = match.state, replace(match, record=replace(match.record, steps=()))
        match = replace(match, undone=None)
        taken.append(step)
    return replace(match.record, steps=tuple(taken))


def test_a_save_of_30000_steps_resumes_in_a_gigabyte(home):
    (home / "saves").mkdir()
    (home / "saves/airport.json").write_bytes(save_format.encode(endless_game(30_000), 1))
    capped = ["prlimit", f"--as={2**30}", *COMMAND]
    done = run(home, "--text", "--resume", typed="you pick\nundo\nyou pick\n", command=capped)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(steps(home, "airport.json")) > 30_000


def test_a_save_past_the_limit_is_refused_and_kept(home):
    (home / "saves").mkdir()
    (home / "saves/airport.json").write_bytes(huge := b" " * (save_format.MAX_SAVE_BYTES + 1))
    assert "larger than 2000 kB" in run(home, "--text", "--resume").stderr
    assert [path.read_bytes() for path in home.glob("saves/*")] == [huge]


@pytest.mark.parametrize(
    "typed", ["Ana Lee,", ",Ana\u00a0Lee", " Ana\u202f Lee\u00a0, ,", "\ufeffAna Lee\u200b"]
)
@pytest.mark.parametrize("route", ["option", "settings"])
def test_a_name_as_people_type_it_is_the_clean_name(home, route, typed):
    def game(folder, names):
        folder.mkdir()
        line = f'names\u00a0= ["{names}"]'.replace(",", '", "')
        (folder / "settings.toml").write_text(line * (route == "settings"), "utf-8")
        options = ["--players", names] if route == "option" else []
        done = run(folder, "--text", "--game", "pigeon", "--seed", 1, *options, typed="yes\n")
        assert "Ana Lee" in done.stdout
        return done.stdout, done.stderr, (folder / "saves/pigeon.json").read_text()

    assert game(home / "typed", typed) == game(home / "clean", "Ana Lee")


def test_a_number_of_players_with_a_spare_comma_is_not_a_name(home):
    spare, clean = (run(home / n, *PIGEON, "--players", n).stdout for n in ("3,", "3"))
    assert spare == clean != ""


def test_kills_at_random_moments_lose_no_spoken_step(tmp_path):
    tally = kill_and_resume(tmp_path, kills=24)
    assert tally["lost"] == 0 and tally["shared"] and tally["spoken"]


@pytest.mark.parametrize("fault", ["saves_late", "writes_in_place", "shares_the_folder"])
def test_the_kills_catch_a_store_that_loses_games(tmp_path, fault):
    assert kill_and_resume(tmp_path, kills=200, fault=fault, until_lost=True)["lost"]
