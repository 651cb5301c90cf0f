"""A rough pitch: enough to tell a man from a woman from a child."""

import numpy as np

from voice_game.audio.samples import BLOCK, LISTENING_RATE, Samples

_FRAME = 2 * BLOCK
_LAGS = range(LISTENING_RATE // 500, LISTENING_RATE // 70)
_VOICED = 0.3
_ENOUGH_FRAMES = 5
_MEN_BELOW_HZ = 180


def is_low(hertz: float | None) -> bool:
    """A man's voice. When in doubt it is a child's, since children do most of the talking."""
    return hertz is not None and hertz < _MEN_BELOW_HZ


def pitch_hz(audio: Samples) -> float | None:
    """The median over the voiced frames, once there are enough of them."""
    if len(audio) < _FRAME:
        return None
    frames = np.lib.stride_tricks.sliding_window_view(audio, _FRAME)[:: BLOCK // 2]
    spectra = np.abs(np.fft.rfft(frames * np.hanning(_FRAME), 2 * _FRAME))
    hertz = np.fft.rfftfreq(2 * _FRAME, 1 / LISTENING_RATE)
    # Rumble is left out, and the spectrum is half flattened so that no formant passes for pitch.
    correlation = np.fft.irfft(spectra * ((hertz > 180) & (hertz < 2000)))
    energy = correlation[:, 0]
    peaks = correlation[:, _LAGS.start : _LAGS.stop] / (energy[:, None] + 1e-9)
    voiced = (peaks.max(axis=1) > _VOICED) & (energy > energy.max() / 2)
    if voiced.sum() < _ENOUGH_FRAMES:
        return None
    return LISTENING_RATE / float(np.median(peaks[voiced].argmax(axis=1) + _LAGS.start))
