"""A private PulseAudio server: a real sound path with no sound card."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from voice_game.audio.samples import LISTENING_RATE, pcm16


class SoundServer:
    def __init__(self, rate=48_000, channels=2):
        # A socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="pa-"))
        self._format = f"rate={rate} channels={channels}"
        self.env = {"PULSE_SERVER": f"unix:{self.folder}/pa"}
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        modules = [
            f"module-null-sink sink_name=speaker norewinds=1 {self._format}",
            f"module-null-sink sink_name=mic norewinds=1 {self._format}",
            f"module-native-protocol-unix socket={self.folder}/pa auth-anonymous=1",
        ]
        script = self.folder / "start.pa"
        defaults = ["set-default-sink speaker", "set-default-source mic.monitor"]
        script.write_text("\n".join([*(f"load-module {m}" for m in modules), *defaults, ""]))
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        private = {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)}
        self._process = subprocess.Popen(
            ["pulseaudio", *options, "-F", script],
            env=os.environ | private,
            stderr=subprocess.DEVNULL,
        )
        for _ in range(400):
            if "mic.monitor" in self.pactl("get-default-source"):
                return
            time.sleep(0.05)
        raise RuntimeError("the sound server did not start")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def pactl(self, *words):
        env = os.environ | self.env
        return subprocess.run(["pactl", *words], env=env, capture_output=True, text=True).stdout

    def add_echo(self, milliseconds, fault=None):
        """It may be `drifting` in its rate, or `clipped` as by a small speaker."""
        source = "speaker"
        if fault == "clipped":
            source = "small"
            self.pactl("load-module", "module-null-sink", "sink_name=small", "format=s16le")
            self._loop("speaker", "small", milliseconds := milliseconds // 2, "adjust_time=0")
            self.pactl("set-sink-volume", "small", "8.0")
            self.pactl("set-source-volume", "small.monitor", "0.25")
        self._loop(source, "mic", milliseconds, f"adjust_time={int(fault == 'drifting')}")

    def _loop(self, source, sink, milliseconds, adjusting):
        ends = f"source={source}.monitor", f"sink={sink}", f"latency_msec={milliseconds}"
        self.pactl("load-module", "module-loopback", *ends, adjusting)

    def say(self, audio):
        """Speaks into the microphone, and returns when it has been said."""
        self.client("pacat", "mic", stdin=subprocess.PIPE).communicate(pcm16(audio), timeout=60)

    def client(self, program, device, **pipes):
        raw = ["--raw", "--format=s16le", f"--rate={LISTENING_RATE}", "--channels=1"]
        command = [program, "-d", device, "--latency-msec=60", *raw]
        return subprocess.Popen(command, env=os.environ | self.env, **pipes)
