import json
import shutil
import sys

import pytest
import soundfile

from tests.support.program import read_log, run
from tests.support.speakers import CHECKOUT, in_car, spoken
from tests.support.vosk_model import vosk_model
from voice_game.audio import samples

NO_SERVER = {"ALSA_CONFIG_PATH": str(CHECKOUT / "tests/support/no_card.conf")}
WITHOUT_PORTAUDIO = """
import ctypes.util, sys
from voice_game.cli.main import main
ctypes.util.find_library = lambda name: None
sys.exit(main())
"""


def one_message(done):
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    return message


def test_with_no_microphone_play_names_the_cause_and_two_ways_forward(home):
    message = one_message(run(home, **NO_SERVER))
    assert "No microphone" in message and "--text" in message and "demo" in message


def test_missing_portaudio_names_the_package(home):
    assert "libportaudio2" in one_message(
        run(home, command=[sys.executable, "-c", WITHOUT_PORTAUDIO])
    )


def test_check_says_what_to_fix(home):
    done = run(home, "check", **NO_SERVER)
    assert done.returncode == 1 and "No microphone" in done.stdout
    assert "ready for the road" not in done.stdout


def test_a_missing_model(home):
    assert "no model folder" in one_message(run(home, "hear", "--model", home / "nothing"))


@pytest.mark.parametrize(
    ("file", "keep", "cause"),
    [
        ("graph/HCLr.fst", 0.5, "damaged"),
        ("am/final.mdl", 0.5, "damaged"),
        ("graph/HCLr.fst", None, "Big Vosk"),
    ],
)
def test_a_damaged_or_unsuitable_model(home, file, keep, cause):
    path = shutil.copytree(vosk_model(), home / "model") / file
    data = path.read_bytes()
    path.unlink()
    if keep:
        path.write_bytes(data[: int(len(data) * keep)])
    assert cause in one_message(run(home, "hear", "--model", home / "model"))


def test_hear_replies_to_every_request_even_bad_ones(home):
    audio = samples.resample(in_car(spoken("forest")), 16_000, 44_100)
    soundfile.write(home / "a.wav", audio[:, None].repeat(2, axis=1), 44_100)
    good = {"audio": str(home / "a.wav"), "choices": ["beach", "Forest", "xqzzy"]}
    bad = [
        good | {"audio": str(home)},
        good | {"choices": []},
        [],
        good | {"choices": ["é" * 9999]},
    ]
    done = run(home, "hear", typed="\n".join([*map(json.dumps, [good, *bad, good]), "{"]))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["answer"] for reply in replies] == ["Forest", *[None] * 4, "Forest", None]
    assert replies[0] == replies[5] and replies[0]["sure"] and 1 < replies[0]["decided_at"] < 2.2
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 5)


@pytest.mark.parametrize(
    ("chosen", "games", "least_s"), [(("--rules", "quick"), 2, 200), (("--game", "guess"), 1, 60)]
)
def test_the_demo_finishes_every_game_in_the_system_voice_and_writes_it_as_sound(
    home, chosen, games, least_s
):
    options = ["--voice", "system", *chosen, "--seed", 2, "--out", home / "game.wav"]
    done = run(home, "demo", *options, "--log", home / "log", timeout=400, **NO_SERVER)
    assert done.returncode == 0
    assert sum(entry["event"] == "end" for entry in read_log(home / "log")) == games
    assert soundfile.info(home / "game.wav").duration > least_s
    assert not (home / "saves").exists()
