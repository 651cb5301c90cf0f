"""Notices a telephone-band microphone, as in a car's hands-free kit, and fills in what it lacks.

Vosk learnt from wide-band speech, and empty bands throw it. Rectifying a voice brings back its
fundamental, and noise that follows its upper band stands in for the hiss of its consonants.
"""

import numpy as np

from voice_game.audio.samples import LISTENING_RATE, Samples, silence

_TAPS = 201
_NO_TREBLE_DB, _NO_BASS_DB = -35.0, -22.0


def _lower_by_db(audio: Samples, band: tuple[int, int], than: tuple[int, int]) -> float:
    spectrum = np.abs(np.fft.rfft(audio * np.hanning(len(audio)))) ** 2
    hertz = np.fft.rfftfreq(len(audio), 1 / LISTENING_RATE)
    one, other = (spectrum[(a < hertz) & (hertz < b)].sum() + 1e-20 for a, b in (band, than))
    return float(10 * np.log10(one / other))


def lacks_treble(audio: Samples) -> bool:
    return _lower_by_db(audio, (4300, 7500), than=(1500, 3200)) < _NO_TREBLE_DB


def lacks_bass(audio: Samples) -> bool:
    return _lower_by_db(audio, (60, 200), than=(350, 1200)) < _NO_BASS_DB


class _Band:
    """A windowed-sinc filter for a stream. All of them delay it equally."""

    def __init__(self, low_hz: float, high_hz: float = LISTENING_RATE / 2) -> None:
        times = np.arange(_TAPS) - _TAPS // 2
        low, high = (2 * hertz / LISTENING_RATE for hertz in (low_hz, high_hz))
        ideal = high * np.sinc(high * times) - low * np.sinc(low * times)
        self._taps = (ideal * np.hamming(_TAPS)).astype(np.float32)
        self._earlier = silence(_TAPS - 1)

    def __call__(self, audio: Samples) -> Samples:
        joined = np.concatenate([self._earlier, audio])
        self._earlier = joined[1 - _TAPS :]
        return np.convolve(joined, self._taps, "valid")


class Widener:
    def __init__(self, bass: bool) -> None:
        self._whole, self._upper, self._treble = _Band(0), _Band(2000), _Band(3300)
        self._bass = _Band(90, 300) if bass else None
        self._noise = np.random.default_rng(0)

    def process(self, audio: Samples) -> Samples:
        noise = self._noise.standard_normal(len(audio), np.float32)
        wide = self._whole(audio) + self._treble(np.abs(self._upper(audio)) * noise)
        return wide + self._bass(np.abs(audio)) if self._bass else wide
