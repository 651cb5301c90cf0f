"""A simulated car, for the demo, tests and benchmarks. Its time passes only as it is read."""

from collections.abc import Callable

import numpy as np

from voice_game.audio.playlist import Clip, Playlist
from voice_game.audio.samples import BLOCK, LISTENING_RATE, Samples, silence

_NOISE_LOOP_S = 11
_SPEECH_BAND_HZ = (300, 3400)


def road_noise(count: int, rms: float, seed: int) -> Samples:
    """Rumble that falls 7.5 dB an octave above 150 Hz, with this RMS in the speech band."""
    hertz = np.fft.rfftfreq(count, 1 / LISTENING_RATE)
    slope = np.clip(150 / (hertz + 1e-9), 0, 1) ** 1.25 * (hertz > 30)
    noise = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).normal(size=count)) * slope, count)
    audio = noise.astype(np.float32)
    return audio * np.float32(rms / speech_band_rms(audio))


def speech_band_rms(audio: Samples) -> float:
    hertz = np.fft.rfftfreq(len(audio), 1 / LISTENING_RATE)
    band = (hertz >= _SPEECH_BAND_HZ[0]) & (hertz <= _SPEECH_BAND_HZ[1])
    return float(np.sqrt(2 * np.sum(np.abs(np.fft.rfft(audio)[band]) ** 2))) / len(audio)


class Room:
    live = False

    def __init__(
        self,
        noise_rms: float = 0.001,
        echo: Callable[[Samples], Samples] | None = None,
        tape: Callable[[Samples], None] | None = None,
    ) -> None:
        self.playlist = Playlist(LISTENING_RATE)
        self.family = Playlist(LISTENING_RATE)
        self.echo = echo
        """What the microphone picks up of each block that the speaker plays."""
        self.tape = tape
        self._noise = road_noise(_NOISE_LOOP_S * LISTENING_RATE, noise_rms, seed=0)
        self._samples = 0

    @property
    def seconds(self) -> float:
        return self._samples / LISTENING_RATE

    def say(self, audio: Samples, after_s: float = 0.0) -> None:
        delayed = np.concatenate([silence(round(after_s * LISTENING_RATE)), audio])
        self.family.add(Clip(delayed, len(delayed)))

    def read(self) -> tuple[Samples, Samples]:
        played = self.playlist.pull(BLOCK)
        start = self._samples % len(self._noise)
        cabin = self.family.pull(BLOCK) + self._noise[start : start + BLOCK]
        self._samples += BLOCK
        if self.tape:
            self.tape(cabin + played)
        return (cabin + self.echo(played) if self.echo else cabin), played

    def doze(self, seconds: float) -> None:
        """A simulation uses no time between reads."""

    def reconnect(self, apology: Samples | None) -> None:
        self.playlist = Playlist(LISTENING_RATE)
