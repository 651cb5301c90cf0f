"""The voices, each in a child process. One that hangs or crashes is replaced by the next."""

import contextlib
import json
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from voice_game.audio import samples
from voice_game.audio.samples import SPEAKING_RATE, Samples
from voice_game.downloads.derived import derive
from voice_game.problem import Problem
from voice_game.scratch import scratch_folder
from voice_game.synthesis.staged_voice import STAGES

# A voice has hung if it does next to no work for this long, or works far too long on one sentence.
# The clock alone says nothing, since a busy board makes a sound voice as slow as it likes.
RENDER_TIMEOUT_S = 15.0
_LEAST_WORK, _MOST_WORK = 0.02, 3.0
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


def prepare(folder: Path, afresh: bool = False) -> None:
    """Derives the quicker form of a downloaded neural voice."""
    derive("voice_game.synthesis.voice_graph", folder / STAGES, afresh)


class Synthesiser:
    def __init__(self, kind: str, *models: Path) -> None:
        self.kind = kind
        self.command = [
            sys.executable,
            "-P",
            "-m",
            "voice_game.synthesis.worker",
            kind,
            *map(str, models),
        ]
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
                audio = samples.read(path, round(SPEAKING_RATE / pitch))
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
    """Renders with the first voice that works."""

    def __init__(self, voices: Sequence[Synthesiser], warn: Callable[[str], None]) -> None:
        self._voices = list(voices)
        self._warn = warn

    @property
    def current(self) -> Synthesiser:
        return self._voices[0]

    def render(self, sentence: Sentence) -> Samples:
        # Twice round: a voice that was killed once may well start again.
        for attempt in range(2 * len(self._voices)):
            try:
                audio = self.current.render(sentence)
            except SynthesisFailed:
                self._voices.append(self._voices.pop(0))
                continue
            if attempt % len(self._voices):
                failed = self._voices[-1].kind
                hint = " (on Debian or Ubuntu it needs espeak-ng)" if failed == "system" else ""
                self._warn(
                    f"The {failed} voice failed{hint}, so the {self.current.kind} one speaks."
                )
            return audio
        raise Problem(NO_VOICE)

    def close(self) -> None:
        for voice in tuple(self._voices):
            voice.close()


def speakable(text: str) -> str:
    """Brackets and angles are commands to some voices, so only words and pauses get through."""
    return " ".join(re.sub(r"[\[\]{}<>\\/&$`\"|;*#_~^=%@()\x00-\x1f]", " ", text).split())
