"""Runs the real `voice-game` command, and follows its log."""

import contextlib
import json
import os
import subprocess
import sys
import time

import psutil

from tests.support.vosk_model import vosk_model

COMMAND = [sys.executable, "-m", "voice_game"]
# Root may read and write anything, unless it gives those powers up.
_POWERS = "-dac_override,-dac_read_search"
UNPRIVILEGED = [
    *(
        ["setpriv", f"--bounding-set={_POWERS}", f"--inh-caps={_POWERS}"]
        if os.getuid() == 0
        else []
    ),
    *COMMAND,
]
# Only ever reached when something has hung.
PATIENCE_S = 90


def environment(home, **more):
    return os.environ | {"VOICE_GAME_HOME": str(home), "VOICE_GAME_MODEL": str(vosk_model())} | more


def run(home, *arguments, typed="", command=COMMAND, timeout=PATIENCE_S, cwd=None, **env):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        env=environment(home, **env),
        capture_output=True,
        text=True,
        timeout=timeout,
        cwd=cwd,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def read_log(path):
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text[: text.rfind("\n") + 1].splitlines()]


def await_that(condition, explain):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


class Program:
    def __init__(self, home, *arguments, command=COMMAND, **env):
        home.mkdir(parents=True, exist_ok=True)
        self.log, self.output = home / "log.jsonl", home / "output.txt"
        self._seen = len(read_log(self.log))
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [*command, *map(str, arguments), "--log", self.log],
                env=environment(home, **env),
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # Under a tracer, the game itself is a child.
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self.process.pid).children():
                child.kill()
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        assert "Traceback" not in self.output.read_text(), self.output.read_text()

    def next(self, *events):
        """The next log entry of one of these kinds."""
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            running = self.process.poll() is None
            for entry in read_log(self.log)[self._seen :]:
                self._seen += 1
                if entry["event"] in events:
                    return entry
            if not running:
                break
            time.sleep(0.02)
        raise AssertionError(f"no {events} came:\n{self.output.read_text()}")

    def type(self, *lines):
        """Each in answer to a question. Returns once the next question has been asked."""
        for line in lines:
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()
            self.next("heard")
            self.next("ask")

    def await_output(self, text):
        self.await_that(lambda: text in self.output.read_text())

    def await_that(self, condition):
        await_that(condition, self.output.read_text)

    def entries(self, event):
        return [entry for entry in read_log(self.log) if entry["event"] == event]


def usual_choice(ask):
    return ask["choices"][0 if ask["kind"] == "confirm" else -1]


def answer_aloud(program, server, voice, until):
    """Answers each question with its last choice, until the condition holds or the game ends."""
    while not until() and (ask := program.next("ask", "end"))["event"] == "ask":
        server.say(voice(usual_choice(ask)))
        program.next("heard")
