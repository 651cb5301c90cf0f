"""Starting by voice with something missing or damaged, and stopping at any moment."""

import json
import shutil
import signal
import subprocess
import sys
import zipfile
from io import BytesIO

import numpy as np
import pytest
from wyoming.info import Describe

from tests.support.model_server import ModelServer
from tests.support.program import COMMAND, PATIENCE_S, Program, environment, run
from tests.support.smart_speaker import SmartSpeaker, free_port
from tests.support.sound_server import SoundServer
from tests.support.vosk_model import vosk_model
from voice_game.downloads import models

# The program on a computer of our choosing: with its own folder of models, which fetches Vosk's
# from our server, without some packages, and with a signal sent from inside some function.
ELSEWHERE = """
import json, os, signal, sys
from pathlib import Path
from voice_game.cli.main import main
from voice_game.downloads import download, models
world = json.loads(sys.argv.pop(1))
models.root = lambda: Path(world["root"])
urls, size, digest = world["remote"]
models.VOSK = download.Model(models.VOSK.name, (download.Remote(tuple(urls), size, digest),))
sys.modules.update(dict.fromkeys(world["without"]))
if world["impatient"]:
    from voice_game.cli import models as fetching
    fetching.PACE_S = 1
def interrupt(frame, event, _):
    if event == "call" and frame.f_code.co_qualname == world["interrupt"]:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)
if world["interrupt"]:
    sys.setprofile(interrupt)
sys.exit(main())
"""
SYSTEM_VOICE = ("--voice", "system")


@pytest.fixture(scope="module")
def archive():
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for file in vosk_model().rglob("*"):
            zipped.write(file, f"{models.VOSK.name}/{file.relative_to(vosk_model())}")
    return data.getvalue()


class Computer:
    def __init__(self, home, host, sound):
        self.home, self.host, self.sound, self.root = home, host, sound, home / "models"
        self.vosk = self.root / models.VOSK.name
        self.root.mkdir()
        self.env = {"VOICE_GAME_MODEL": "", "NO_PROXY": "127.0.0.1", **sound.env}

    def command(self, without=(), impatient=False, interrupt=None):
        (remote,) = self.host.model(name=models.VOSK.name).files
        world = {
            "root": str(self.root),
            "remote": [remote.urls, remote.size, remote.sha256],
            # The other models have real addresses, so nothing that would fetch them is installed.
            "without": ["piper", "onnxruntime", "onnx", *without],
            "impatient": impatient,
            "interrupt": interrupt,
        }
        return [sys.executable, "-c", ELSEWHERE, json.dumps(world)]

    def run(self, *arguments, env=(), **world):
        return run(self.home, *arguments, command=self.command(**world), **self.env | dict(env))

    def greeting(self):
        """What it says and prints as it starts."""
        with Program(self.home, *SYSTEM_VOICE, command=self.command(), **self.env) as game:
            game.next("say")
        return game.output.read_text()

    def heard_while(self, action):
        """The action's result, and for how many seconds the speaker sounded meanwhile."""
        with (self.home / "sound").open("wb") as file:
            recorder = self.sound.client("parec", "speaker.monitor", stdout=file)
            try:
                result = action()
            finally:
                recorder.terminate()
                recorder.wait()
        loud = np.abs(np.fromfile(self.home / "sound", "<i2").astype(int)) > 200
        return result, loud.sum() / 16_000


@pytest.fixture
def computer(home, archive):
    with ModelServer(archive) as host, SoundServer() as sound:
        yield Computer(home, host, sound)


def test_a_damaged_model_gets_one_spoken_sentence_and_models_repairs_it(computer):
    shutil.copytree(vosk_model(), computer.vosk)
    (computer.vosk / "graph/HCLr.fst").write_bytes(b"cut")
    output = computer.greeting()
    assert output.count("is damaged. Run `voice-game models`") == 1
    assert output.count("my best ears are broken") == 1
    assert computer.run("models").returncode == 0
    assert "ears" not in computer.greeting() and len(computer.host.starts) == 1


def test_every_start_without_the_model_says_so_and_tries_again(computer):
    computer.host.faults = ["missing"] * 2
    for _ in range(2):
        output = computer.greeting()
        assert "answered 404" in output and output.count("my best ears") == 1
    assert "ears" not in computer.greeting() and computer.vosk.is_dir()


def test_a_stalled_download_does_not_hold_up_play(computer):
    computer.host.faults = ["stalled"]
    command = computer.command(impatient=True)
    with Program(computer.home, *SYSTEM_VOICE, command=command, **computer.env) as game:
        game.await_output("my best ears")
        assert not computer.vosk.exists()
        computer.host.released.set()
        game.await_that(computer.vosk.exists)


def test_a_named_model_that_is_missing_gets_one_message_spoken_and_printed(computer):
    done, sounded_s = computer.heard_while(lambda: computer.run("--model", computer.home / "none"))
    (message,) = done.stderr.splitlines()
    assert done.returncode == 1 and sounded_s > 1 and "none" in message


def test_a_second_copy_says_aloud_why_it_will_not_play(computer):
    with Program(computer.home, "--text") as first:
        first.next("ask")
        done, sounded_s = computer.heard_while(computer.run)
    assert done.returncode == 1 and "already running" in done.stderr and sounded_s > 1


def test_an_appliance_waits_for_another_copy_and_then_takes_over(computer):
    named = ("--speaker", "--model", vosk_model(), *SYSTEM_VOICE)
    with Program(computer.home, "--text") as first:
        first.next("ask")
        env = computer.env | {"VOICE_GAME_HOME": str(computer.home)}
        with Program(computer.home / "second", *named, command=computer.command(), **env) as second:
            second.await_output("Waiting for it to end")
            first.process.kill()
            second.next("say")


def test_it_plays_without_every_part_that_a_marker_leaves_out_and_names_them(computer):
    computer.vosk.symlink_to(vosk_model())
    without = ["pywebrtc_audio"]
    notes = computer.run("models", without=without).stdout
    assert notes.count("is not installed") == 2
    options = ["demo", "--game", "guess", "--seed", 1]
    done = run(
        computer.home, *options, command=computer.command(without), timeout=400, **computer.env
    )
    assert done.returncode == 0 and "Piper is not installed" in done.stderr


def test_vosk_without_libatomic_is_named_and_check_does_not_say_ready(computer):
    computer.vosk.symlink_to(vosk_model())
    (computer.home / "vosk.py").write_text(
        "raise OSError('cannot load library libvosk.so: libatomic.so.1: cannot open shared object')"
    )
    broken = {"PYTHONPATH": str(computer.home)}
    assert "apt install libatomic1" in computer.run("hear", env=broken).stderr
    checked = computer.run("check", *SYSTEM_VOICE, env=broken)
    assert checked.returncode == 1 and "apt install libatomic1" in checked.stdout


@pytest.mark.parametrize("inside", ["model", "unpacked/vosk-model"])
def test_a_model_is_found_below_the_folder_that_was_named(computer, inside):
    (model := computer.home / "mine" / inside).parent.mkdir(parents=True)
    model.symlink_to(vosk_model())
    assert f"ready: {model}\n" in computer.run("models", "--model", computer.home / "mine").stdout
    assert computer.run("hear", "--model", computer.home / "mine").returncode == 0


@pytest.mark.parametrize("kind", ["empty", "file", "damaged"])
def test_nobody_is_advised_to_delete_a_folder_that_they_named(computer, kind):
    (mine := computer.home / "mine").mkdir()
    if kind == "file":
        (mine := mine / "model.zip").touch()
    if kind == "damaged":
        shutil.copytree(vosk_model(), mine / "model")
        (mine / "model/am/final.mdl").write_bytes(b"cut")
    (message,) = computer.run("models", "--model", mine).stderr.splitlines()
    assert str(mine) in message and "delet" not in message and mine.exists()


@pytest.mark.parametrize(
    "moment",
    ["parse", "_load_unlocked", "Model.__init__", "KaldiRecognizer.__init__", "Keeper.__init__"],
)
def test_ctrl_c_at_an_awkward_moment_ends_it_in_silence(computer, moment):
    computer.vosk.symlink_to(vosk_model())
    command = ["demo"] if moment.startswith("Kaldi") else []
    done = computer.run(*command, *SYSTEM_VOICE, interrupt=moment)
    assert (done.returncode, done.stderr) == (130, "")


def test_ctrl_c_in_the_middle_of_a_servers_reply_ends_it_in_silence(computer):
    computer.vosk.symlink_to(vosk_model())
    command, port = computer.command(interrupt="Connection._send"), free_port()
    serve = ["serve", "--uri", f"tcp://127.0.0.1:{port}", *SYSTEM_VOICE]
    with Program(computer.home, *serve, command=command, **computer.env) as server:
        server.await_output("Listening on")
        assert SmartSpeaker(port).exchange([Describe().event()], ["info"]) == []
        assert server.process.wait(PATIENCE_S) == 130
        assert server.output.read_text() == f"Listening on 127.0.0.1, port {port}.\n"


def test_a_start_prints_only_our_own_messages(computer):
    env = environment(computer.home, **computer.sound.env)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, env=env, **pipes) as game:
        next(line for line in game.stdout if line.startswith("(listening"))
        game.send_signal(signal.SIGINT)
        assert (game.communicate(timeout=PATIENCE_S)[1], game.returncode) == ("", 130)
