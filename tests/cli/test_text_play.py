import os
import pty
import subprocess
import sys

import pytest

from tests.support.program import COMMAND, Program, environment, read_log, run
from tests.support.scenes import registry
from voice_game import __version__

TWO = ("--text", "--players", "2", "--seed", "3")


@pytest.mark.parametrize("game", registry().games)
def test_a_whole_game_driven_through_the_log(home, game):
    with Program(home, *TWO, "--game", game) as program:
        while (ask := program.next("ask", "end"))["event"] == "ask":
            assert set(ask) == {"event", "kind", "player", "choices"}
            program.process.stdin.write(f"{ask['choices'][-1].upper()}!\n".encode())
            program.process.stdin.flush()
            assert program.next("heard")["chose"] == ask["choices"][-1] or ask["kind"] == "join_in"
    assert set(ask["winners"]) <= set(ask["scores"]) == {"red", "blue"}
    assert all(entry["name"] for entry in program.entries("game"))


def test_the_end_of_input_saves_and_resume_goes_on(home):
    log = home / "log"
    assert run(home, *TWO, "--game", "pigeon", "--log", log, typed="spin\n\n").returncode == 0
    last_ask = read_log(log)[-1]
    assert read_log(log)[-3] == {"event": "heard", "text": "", "chose": None, "command": None}
    run(home, "--text", "--resume", "--log", log)
    assert read_log(log)[-1] == last_ask


def test_nothing_that_was_said_is_kept_unless_asked_for(home):
    run(home, *TWO, "--game", "pigeon", typed="my secret\nspin\n")
    assert not any(b"secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_text_play_loads_no_audio_library(home):
    imported = run(
        home, *TWO, command=[sys.executable, "-X", "importtime", "-m", "voice_game"]
    ).stderr
    assert "transitions" in imported
    assert not any(
        name in imported for name in ("numpy", "vosk", "sounddevice", "pyttsx3", "piper")
    )


def test_a_huge_line_and_bad_bytes_do_not_stop_the_game(home):
    typed = b"x" * 3_000_000 + b"\n\xff\xfe\x00\x1b[2J\ngoodbye\n"
    done = subprocess.run([*COMMAND, *TWO], input=typed, env=environment(home), capture_output=True)
    assert b"over 2000 bytes" in done.stderr
    assert b"Goodbye" in done.stdout and b"\x1b" not in done.stdout


def test_markup_in_a_name_is_shown_as_it_is(home):
    name = "[red]{x}:smile:"
    assert name in run(home, "--text", "--game", "pigeon", "--players", f"{name},Zoë").stdout


def test_a_home_that_cannot_be_written_is_mentioned_once(tmp_path):
    (tmp_path / "file").touch()
    done = run(tmp_path / "file/home", *TWO, "--game", "pigeon", typed="spin\nyou pick\nspin\n")
    assert (done.returncode, done.stdout.count("can't save"), done.stderr.count("Cannot save")) == (
        0,
        1,
        1,
    )


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color_is_set(home, no_color, coloured):
    screen, terminal = pty.openpty()
    env = environment(home, TERM="xterm", NO_COLOR=no_color)
    subprocess.run([*COMMAND, *TWO, "--game", "pigeon"], input=b"", stdout=terminal, env=env)
    assert (b"\x1b[35m" in os.read(screen, 9999)) is coloured
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["--players", "9"], "from 1 to 4"),
        (["--players", "a,b,c,d,e"], "at most 4"),
        (["--game", "chess"], "airport"),
        (["--new", "--resume"], "not allowed"),
        (["--bogus"], "--help"),
        (["--text", "--log", "/no/such/folder/log"], "--log"),
    ],
)
def test_a_bad_option_gets_one_line_with_the_fix(home, arguments, fix):
    done = run(home, *arguments)
    assert done.returncode and len(done.stderr.splitlines()) == 1 and fix in done.stderr


def test_help_has_examples_and_there_is_a_version(home):
    assert "voice-game --text" in run(home, "--help").stdout
    assert run(home, "--version").stdout == f"voice-game {__version__}\n"


def test_a_line_at_the_limit_is_taken_and_a_closed_input_is_its_end(home):
    options = ["--text", "--game", "airport", "--players", 2]
    done = run(home, *options, typed=f"{'roll':<2000}\n")
    assert done.stderr == "" and "Who gets on?" in done.stdout
    closed = ["bash", "-c", 'exec "$@" <&-', "-", *COMMAND]
    assert run(home, *options, command=closed).returncode == 0
