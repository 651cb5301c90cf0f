"""Reads a sound file, as any program may have written it."""

import io
import struct
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_game.audio.channels import liveliest
from voice_game.audio.samples import Samples, silence
from voice_game.problem import Problem

MAX_FILE_S, MAX_CHANNELS = 120, 8
_RATES = range(4_000, 192_001)
_FRAMES_AT_ONCE = 1 << 16
# A float file may go a little over full scale. One that goes far over is on the scale of integers.
_OVERSHOOT, _INTEGER_SCALES = 8, (1, 2**15, 2**23, 2**31)


def read(path: Path, rate: int) -> Samples:
    """Any sound file that libsndfile knows, as mono at this rate."""
    try:
        if not path.is_file():
            raise Problem(f"{path} is not a file. Give a WAV file.")
        with _Unsized(path) as source, soundfile.SoundFile(source) as file:
            _check_limits(path, file)
            resampler = soxr.ResampleStream(file.samplerate, rate, file.channels)
            blocks = file.blocks(_FRAMES_AT_ONCE, dtype="float32", always_2d=True)
            parts = [resampler.resample_chunk(np.nan_to_num(b, posinf=0, neginf=0)) for b in blocks]
            parts.append(resampler.resample_chunk(silence(0).reshape(0, file.channels), last=True))
    except (soundfile.SoundFileError, OSError, ValueError) as error:
        raise Problem(f"{path} cannot be read as sound. Give a WAV file.") from error
    audio = liveliest(np.concatenate(parts))
    peak = np.abs(audio).max(initial=0)
    scale = next((scale for scale in _INTEGER_SCALES if peak <= _OVERSHOOT * scale), peak)
    return np.asarray(np.clip(audio / scale, -1, 1), np.float32)


def _check_limits(path: Path, file: soundfile.SoundFile) -> None:
    if file.channels > MAX_CHANNELS:
        raise Problem(f"{path} has {file.channels} channels. Give at most {MAX_CHANNELS}.")
    if file.samplerate not in _RATES:
        raise Problem(f"{path} has a sample rate of {file.samplerate}. Give 4 to 192 kHz.")
    if file.frames > MAX_FILE_S * file.samplerate:
        raise Problem(f"{path} is too long. Give a file of up to {MAX_FILE_S} seconds.")


class _Unsized(io.FileIO):
    """A WAV that was written as a stream has zero for its length. This reads as if it had all."""

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        at, count = self.tell(), super().readinto(buffer) or 0
        if at < 4096:
            self.seek(0)
            head = super().read(4096) or b""
            if head.startswith(b"RIFF") and (mark := head.find(b"data" + bytes(4))) > 0:
                head = head[: mark + 4] + struct.pack("<I", 2**32 - 1) + head[mark + 8 :]
                patch = head[at : at + count]
                buffer[: len(patch)] = patch
            self.seek(at + count)
        return count
