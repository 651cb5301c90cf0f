"""Mono audio as float32 arrays, and conversions to and from them."""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voice_game.problem import Problem

Samples = NDArray[np.float32]

LISTENING_RATE = 16_000
SPEAKING_RATE = 22_050
BLOCK_S = 0.02
BLOCK = round(LISTENING_RATE * BLOCK_S)

MAX_FILE_S = 120
_FILE_RATES = range(4_000, 192_001)
_MAX_FILE_CHANNELS = 8


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def resample(audio: Samples, from_rate: float, to_rate: float) -> Samples:
    if from_rate == to_rate:
        return audio
    return np.asarray(soxr.resample(audio, from_rate, to_rate), np.float32)


def pcm16(audio: Samples) -> bytes:
    return (np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes()


def power(audio: Samples) -> float:
    return float(np.dot(audio, audio)) / max(len(audio), 1)


def levelled(audio: Samples, rms: float, peak: float = 0.9) -> Samples:
    """Scaled so that its loud part has this RMS, as far as the peak allows."""
    top = float(np.abs(audio).max(initial=0))
    if not top:
        return audio
    loud = power(audio[np.abs(audio) > top / 30]) ** 0.5
    return audio * np.float32(min(rms / loud, peak / top))


def trimmed(audio: Samples, margin: int) -> Samples:
    loud = np.flatnonzero(np.abs(audio) > np.abs(audio).max(initial=0) / 100)
    return audio[max(0, loud[0] - margin) : loud[-1] + margin] if len(loud) else audio[:0]


def mixed(one: Samples, other: Samples) -> Samples:
    total = silence(max(len(one), len(other)))
    total[: len(one)] += one
    total[: len(other)] += other
    return total


def read(path: Path, rate: int) -> Samples:
    """Any sound file that libsndfile knows, as mono at this rate."""
    fix = f"Give a WAV file of up to {MAX_FILE_S} seconds."
    try:
        if not path.is_file():
            raise Problem(f"{path} is not a file. {fix}")
        with soundfile.SoundFile(path) as file:
            if file.samplerate not in _FILE_RATES or file.channels > _MAX_FILE_CHANNELS:
                raise Problem(f"{path} has an unlikely sample rate or channel count. {fix}")
            if file.frames > MAX_FILE_S * file.samplerate:
                raise Problem(f"{path} is too long. {fix}")
            audio = np.clip(np.nan_to_num(file.read(dtype="float32", always_2d=True)), -1, 1)
            return resample(audio.mean(axis=1), file.samplerate, rate)
    except (soundfile.SoundFileError, OSError, ValueError) as error:
        raise Problem(f"{path} cannot be read as sound. {fix}") from error
