"""A child process that renders speech to files, so that a voice can hang or crash harmlessly.

    python -m voice_game.synthesis.worker system
    python -m voice_game.synthesis.worker neural HOST.onnx CHARACTER.onnx
    python -m voice_game.synthesis.worker published HOST.onnx CHARACTER.onnx

`neural` runs the stages that were derived from those voices, and `published` the voices themselves.
It reads one JSON request a line, answers each with a line, and ends when its input does.
"""

import json
import os
import signal
import sys
import time
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from voice_game.synthesis import inference
from voice_game.synthesis.staged_voice import StagedVoice

Render = Callable[[str, bool, float, Path], None]
"""Takes the text, whether the character speaks, the speed, and the file to write."""

_SYSTEM_WORDS_A_MINUTE = 160


def neural(host_model: str, character_model: str, staged: bool) -> Render:
    inference.library()  # Before Piper imports it with telemetry on.
    from piper.config import PiperConfig, SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR
    from piper.voice import PiperVoice

    # Piper's espeak exits if the path to its data is long or, on Windows, not ASCII.
    os.chdir(ESPEAK_DATA_DIR.parent)
    phonemes = Path(ESPEAK_DATA_DIR.name)

    @cache
    def voice(path: str) -> PiperVoice:
        config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_text("utf-8")))
        session: Any = StagedVoice(Path(path).parent) if staged else inference.session(Path(path))
        return PiperVoice(session, config, espeak_data_dir=phonemes)

    def render(text: str, character: bool, speed: float, path: Path) -> None:
        # Less noise than the default makes one-word sentences come out whole more reliably.
        config = SynthesisConfig(length_scale=1 / speed, noise_scale=0.5, noise_w_scale=0.5)
        with wave.open(str(path), "wb") as file:
            voice(character_model if character else host_model).synthesize_wav(text, file, config)

    voice(host_model)
    return render


def system() -> Render:
    import pyttsx3

    lasting = pyttsx3.Engine()
    espeak = lasting.driver_name == "espeak"
    if espeak:
        lasting.setProperty("voice", "gmw/en-US")

    def render(text: str, character: bool, speed: float, path: Path) -> None:
        # On Windows and macOS an engine speaks only once.
        engine = lasting if espeak else pyttsx3.Engine()
        engine.setProperty("rate", round(_SYSTEM_WORDS_A_MINUTE * speed))
        engine.save_to_file(text, str(path))
        if espeak:
            _run_espeak(engine)
        else:
            engine.runAndWait()

    return render


def _run_espeak(engine: Any) -> None:
    """`runAndWait` would return before the file is written, and may cancel what is queued."""
    from pyttsx3.drivers._espeak import IsPlaying

    engine.startLoop()
    while IsPlaying():
        time.sleep(0.002)
    engine.endLoop()


def main(kind: str, *models: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    # The libraries print, so replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(1)  # Listening comes first. Any lower, and other programs would starve the voice.
    if kind == "system":
        render = system()
    else:
        host, character = (str(Path(model).absolute()) for model in models)
        render = neural(host, character, staged=kind == "neural")
    for line in sys.stdin:
        request = json.loads(line)
        render(request["text"], request["character"], request["speed"], Path(request["path"]))
        replies.write("done\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
