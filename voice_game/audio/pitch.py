"""A rough pitch: enough to tell a man from a child, even through a telephone."""

import numpy as np

from voice_game.audio.samples import BLOCK, LISTENING_RATE, Samples

_FRAME = 2 * BLOCK
_WINDOW = np.hanning(_FRAME)
_HERTZ = np.fft.rfftfreq(2 * _FRAME, 1 / LISTENING_RATE)
_LAGS = slice(LISTENING_RATE // 500, LISTENING_RATE // 70)
_ENVELOPE = np.hanning(65) / 32
_VOICED = 0.2
_ENOUGH_FRAMES = 5
_MEN_BELOW_HZ = 180


def is_low(hertz: float | None) -> bool:
    """A man's voice. When in doubt it is a child's, since children do most of the talking."""
    return hertz is not None and hertz < _MEN_BELOW_HZ


def pitch_hz(audio: Samples) -> float | None:
    """The median over the loud voiced frames, once there are enough of them.

    It is read from the spacing of the harmonics, so the fundamental itself may be missing.
    """
    if len(audio) < _FRAME:
        return None
    frames = np.lib.stride_tricks.sliding_window_view(audio, _FRAME)[:: BLOCK // 2]
    spectra = np.abs(np.fft.rfft(frames * _WINDOW, 2 * _FRAME)) * ((_HERTZ > 180) & (_HERTZ < 2000))
    energy = spectra.sum(axis=1)
    spectra = spectra[energy >= energy.max() / 2]
    # With the envelope divided out, no formant passes for pitch.
    envelopes = _smoothed(spectra)
    flat = spectra / (envelopes + 0.1 * envelopes.max(axis=1, keepdims=True) + 1e-12)
    peaks = np.fft.irfft(flat - _smoothed(flat))[:, _LAGS] / (np.fft.irfft(flat)[:, :1] + 1e-20)
    voiced = peaks.max(axis=1) > _VOICED
    if voiced.sum() < _ENOUGH_FRAMES:
        return None
    return LISTENING_RATE / float(np.median(peaks[voiced].argmax(axis=1) + _LAGS.start))


def _smoothed(spectra: np.ndarray) -> np.ndarray:
    return np.array([np.convolve(spectrum, _ENVELOPE, "same") for spectrum in spectra])
