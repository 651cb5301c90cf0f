"""Synthetic players. Their audio is kept in `.cache/`, so that reruns hear the same thing."""

import atexit
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from voice_game.audio import recording, samples
from voice_game.audio.room import road_noise, speech_band_rms
from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE
from voice_game.downloads import models
from voice_game.synthesis.renderer import DiskCache
from voice_game.synthesis.synthesiser import SPEECH_RMS, Sentence, Synthesiser

CHECKOUT = Path(__file__).parents[2]
CACHE = DiskCache(CHECKOUT / ".cache/players", limit=500_000_000)

# name: (engine, voice, pitch). Raising the pitch by resampling shortens the vocal tract too.
SPEAKERS = {
    "man": ("flite", "rms", 1.0),
    "woman": ("flite", "slt", 1.0),
    "child": ("flite", "slt", 1.25),
    "scot": ("flite", "awb", 1.0),
    "boy": ("flite", "awb", 1.35),
    "neural man": ("piper", models.CHARACTER_VOICE.name, 1.0),
    "neural child": ("piper", models.HOST_VOICE.name, 1.2),
}


@cache
def _piper(name):
    weights = models.root() / name / f"{name}.onnx"
    voice = Synthesiser("neural", weights, weights)
    atexit.register(voice.close)
    return voice


def spoken(text, speaker="woman"):
    engine, voice, pitch = SPEAKERS[speaker]
    key = f"{engine}/{voice}/{pitch}/{text}"
    if (audio := CACHE.get(key)) is not None:
        return audio
    if engine == "piper":
        audio = _piper(voice).render(Sentence(f"{text}.", speed=0.9 / pitch))
        audio = samples.resample(audio, SPEAKING_RATE * pitch, LISTENING_RATE)
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "said.wav")
            stretch = f"duration_stretch={pitch * 1.05}"
            command = ["flite", "-voice", voice, "--setf", stretch, "-t", text, "-o", path]
            subprocess.run(command, check=True)
            audio = recording.read(path, round(LISTENING_RATE / pitch))
    CACHE.put(key, samples.levelled(samples.trimmed(audio, 160), SPEECH_RMS))
    return CACHE.get(key)


def in_car(speech, seed=0, snr_db=10, lead_s=0.8, tail_s=2.0):
    audio = np.pad(speech, (round(lead_s * LISTENING_RATE), round(tail_s * LISTENING_RATE)))
    audio = audio + road_noise(len(audio), speech_band_rms(speech) / 10 ** (snr_db / 20), seed)
    return audio / max(1.0, np.abs(audio).max() / 0.95)
