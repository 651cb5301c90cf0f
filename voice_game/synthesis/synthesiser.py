"""The voices, each in a child process. One that hangs or crashes is replaced by the next."""

import contextlib
import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from voice_game.audio import recording, samples
from voice_game.audio.samples import SPEAKING_RATE, Samples
from voice_game.files import scratch_folder
from voice_game.problem import Problem

# A voice has hung if it does next to no work for this long, or works far too long on one sentence.
# The clock alone says nothing, since a busy board makes a working voice as slow as it likes.
RENDER_TIMEOUT_S = 15.0
_LEAST_WORK, _MOST_WORK = 0.02, 3.0
# Each rest after a failure is twice as long as the last.
FIRST_REST_S = 30.0
SPEECH_RMS = 0.13
CHARACTER_PITCH = 1.3
_MARGIN = round(0.015 * SPEAKING_RATE)

NO_VOICE = (
    "No voice is working. On Debian or Ubuntu run `sudo apt install espeak-ng`, or run "
    "`voice-game models` to get the neural voice. `voice-game --text` plays without one."
)


@dataclass(frozen=True)
class Sentence:
    text: str
    character: bool = False
    speed: float = 1.0


class SynthesisFailed(Exception):
    pass


class Synthesiser:
    def __init__(self, kind: str, *models: Path, staged: bool = True) -> None:
        self.kind = kind
        worker = ["voice_game.synthesis.worker", kind if staged else "published"]
        self.command = [sys.executable, "-P", "-m", *worker, *map(str, models)]
        self._process: subprocess.Popen[str] | None = None
        self._starting = threading.Lock()
        self._closed = False

    def start(self) -> subprocess.Popen[str]:
        with self._starting:
            if self._closed:
                raise SynthesisFailed
            if self._process is None:
                self._process = subprocess.Popen(
                    self.command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                )
            return self._process

    def render(self, sentence: Sentence) -> Samples:
        text = speakable(sentence.text)
        if not any(character.isalnum() for character in text):
            return samples.silence(_MARGIN)
        # Raising the pitch by resampling also speeds it up, so the character starts out slow.
        pitch = CHARACTER_PITCH if sentence.character else 1.0
        request = {"text": text, "character": sentence.character, "speed": sentence.speed / pitch}
        try:
            with scratch_folder() as folder:
                path = Path(folder, "sentence.wav")
                self._ask(json.dumps(request | {"path": str(path)}))
                audio = recording.read(path, round(SPEAKING_RATE / pitch))
        except (OSError, ValueError, Problem) as error:
            self.stop()
            raise SynthesisFailed from error
        audio = samples.trimmed(audio, _MARGIN)
        if not len(audio) and text.isascii():
            raise SynthesisFailed
        return samples.levelled(audio, SPEECH_RMS)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    pipe.close()

    def close(self) -> None:
        with self._starting:
            self._closed = True
        self.stop()

    def _ask(self, request: str) -> None:
        process = self.start()
        assert process.stdin and process.stdout
        done = threading.Event()
        threading.Thread(target=_watch, args=(process, done), daemon=True).start()
        try:
            process.stdin.write(request + "\n")
            process.stdin.flush()
            if not process.stdout.readline():
                raise OSError("the voice ended")
        finally:
            done.set()


def _watch(process: subprocess.Popen[str], done: threading.Event) -> None:
    with contextlib.suppress(psutil.Error):
        work = [_work(process.pid)]
        while not done.wait(RENDER_TIMEOUT_S):
            work.append(_work(process.pid))
            if work[-1] - work[-2] < _LEAST_WORK or work[-1] - work[0] > _MOST_WORK:
                process.kill()


def _work(pid: int) -> float:
    """Processor time, in time-outs. On Windows the voice is a child of Python's launcher."""
    process = psutil.Process(pid)
    times = (each.cpu_times() for each in (process, *process.children()))
    return float(sum(spent.user + spent.system for spent in times)) / RENDER_TIMEOUT_S


class Synthesisers:
    """Renders with the first voice that works. One that fails is rested, then tried again."""

    def __init__(
        self, voices: Sequence[Synthesiser], warn: Callable[[str], None], edition: str = ""
    ) -> None:
        self._voices, self._warn = list(voices), warn
        self.edition = edition
        """Changes whenever the neural voices' files are made again."""
        self._rests = dict.fromkeys(self._voices, (0.0, 0.0))
        """When each voice may next be tried, and how long it last had to wait."""

    @property
    def current(self) -> Synthesiser:
        now = time.monotonic()
        return min(self._voices, key=lambda voice: max(now, self._rests[voice][0]))

    def render(self, sentence: Sentence) -> tuple[Samples, str]:
        """The sound, and the kind of voice that made it."""
        failed: list[Synthesiser] = []
        for _ in range(2 * len(self._voices)):
            # A voice that was killed, or frozen while a laptop slept, usually starts again.
            voice = failed[-1] if len(failed) % 2 else self.current
            try:
                audio = voice.render(sentence)
            except SynthesisFailed:
                if voice in failed:
                    rest_s = max(FIRST_REST_S, 2 * self._rests[voice][1])
                    self._rests[voice] = time.monotonic() + rest_s, rest_s
                failed.append(voice)
                continue
            self._rests[voice] = 0.0, 0.0
            if failed and (kind := failed[0].kind) != voice.kind:
                hint = " (on Debian or Ubuntu it needs espeak-ng)" if kind == "system" else ""
                self._warn(f"The {kind} voice failed{hint}, so the {voice.kind} one speaks.")
            return audio, voice.kind
        raise Problem(NO_VOICE)

    def close(self) -> None:
        for voice in tuple(self._voices):
            voice.close()


def speakable(text: str) -> str:
    """Brackets and angles are commands to some voices, so only words and pauses get through."""
    return " ".join(re.sub(r"[\[\]{}<>\\/&$`\"|;*#_~^=%@()\x00-\x1f]", " ", text).split())
