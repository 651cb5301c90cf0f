"""The real `voice-game play`, on real sounddevice streams, through a private sound server."""

import re
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from tests.support.program import COMMAND, Program, answer_aloud, environment, run
from tests.support.scenes import registry
from tests.support.sound_server import SoundServer
from tests.support.speakers import spoken

man = partial(spoken, speaker="man")
# PortAudio reports 44.1 kHz for any sound server, so this has it report the server's own format.
AS_A_FIXED_DEVICE = """
import sys
from voice_game.audio import portaudio
from voice_game.cli.main import main
rate, channels = int(sys.argv.pop(1)), int(sys.argv.pop(1))
sounddevice, find = portaudio.library(), portaudio.find
portaudio.find = lambda *which: find(*which) | {"default_samplerate": rate}
def insisting(stream):
    def opened(**options):
        if options["channels"] != channels:
            raise sounddevice.PortAudioError("Invalid number of channels")
        return stream(**options)
    return opened
sounddevice.InputStream = insisting(sounddevice.InputStream)
sounddevice.OutputStream = insisting(sounddevice.OutputStream)
sys.exit(main())
"""


@pytest.fixture
def server():
    with SoundServer() as running:
        yield running


def under_way(home, game="pigeon", voice="system"):
    """Options that resume a game, with the lessons over and the host at its briefest."""
    typed = "less talking\n" + "faster\n" * 3 + "you pick\n" * 2
    run(home, "--text", "--game", game, "--players", 2, "--seed", 3, typed=typed)
    return ["--resume", "--voice", voice]


def understood(program, count):
    def enough():
        heard = program.entries("heard")
        assert len(heard) <= count + 3, heard
        return sum(bool(entry["chose"]) for entry in heard) >= count

    return enough


@pytest.mark.parametrize(
    ("game", "voice"), list(zip(registry().games, ["neural", "system"], strict=False))
)
def test_spoken_answers_drive_several_turns_with_echo_and_no_network(home, server, game, voice):
    server.add_echo(60)
    trace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-e",
        "trace=connect,sendto,sendmmsg,execve",
        "-o",
        home / "trace",
    ]
    options = under_way(home, game, voice)
    with Program(home, *options, command=[*trace, *COMMAND], **server.env) as program:
        answer_aloud(program, server, man, until=understood(program, 5))
        program.next("ask")
        server.say(man("goodbye"))
        assert program.process.wait(60) == 0
    assert {ask["player"] for ask in program.entries("ask")} == {"red", "blue"}
    calls = (home / "trace").read_text()
    assert "synthesis.worker" in calls and "AF_UNIX" in calls
    assert not re.search("AF_INET", calls)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (16_000, 2), (44_100, 1), (48_000, 2)])
def test_any_rate_and_channel_count_under_a_decimal_comma(home, german, rate, channels):
    script = "import locale; locale.setlocale(locale.LC_ALL, '')\n" + AS_A_FIXED_DEVICE
    command = [sys.executable, "-c", script, str(rate), str(channels)]
    with (
        SoundServer(rate, channels) as server,
        Program(home, *under_way(home), command=command, **server.env, **german) as program,
    ):
        answer_aloud(program, server, man, until=understood(program, 2))
        assert f"{channels}ch {rate}Hz" in server.pactl("list", "short", "source-outputs")


def test_play_goes_on_after_the_sound_server_restarts(home, server):
    with Program(home, *under_way(home), **server.env) as program:
        answer_aloud(program, server, man, until=understood(program, 1))
        program.next("say")
        server.stop()
        program.await_output("The sound has gone")
        server.start()
        assert "I lost the sound" in program.next("say")["text"]
        answer_aloud(program, server, man, until=understood(program, 3))


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_a_signal_stops_it_saved_and_leaves_no_child(home, server, number, status):
    with Program(home, "--game", "airport", "--players", 2, **server.env) as program:
        program.next("say")
        children = psutil.Process(program.process.pid).children(recursive=True)
        program.process.send_signal(number)
        assert program.process.wait(30) == status
    assert children and not any(child.is_running() for child in children)
    assert (home / "saves/airport.json").exists()


def test_an_unknown_device_lists_the_real_ones_and_a_known_one_is_remembered(home, server):
    (message,) = run(home, "--input-device", "kazoo", **server.env).stderr.splitlines()
    assert "kazoo" in message and '"pulse"' in message
    with Program(home, "--input-device", "PULS", **server.env) as program:
        program.next("say")
    assert 'input_device = "PULS"' in (home / "settings.toml").read_text()


def test_check_hears_a_word_measures_the_echo_and_is_ready(home, server):
    server.add_echo(200)
    env = environment(home, **server.env)
    with subprocess.Popen([*COMMAND, "check"], env=env, stdout=subprocess.PIPE, text=True) as check:
        output = ""
        for line in check.stdout:
            output += line
            if line.startswith("Say one of"):
                server.say(man("penguin"))
    assert check.returncode == 0, output
    assert 'heard "penguin"' in output and re.search(r"Echo: \d+ ms", output)
    assert output.rstrip().endswith("ready for the road.")
