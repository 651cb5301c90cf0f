"""Notices a telephone-band microphone, as in a car's hands-free kit."""

import numpy as np

from voice_game.audio.samples import LISTENING_RATE, Samples

_TREBLE_HZ, _MIDDLE_HZ, _NO_TREBLE_DB = (4300, 7500), (1500, 3200), -35.0


def lacks_treble(audio: Samples) -> bool:
    spectrum = np.abs(np.fft.rfft(audio * np.hanning(len(audio)))) ** 2
    hertz = np.fft.rfftfreq(len(audio), 1 / LISTENING_RATE)
    treble, middle = (
        spectrum[(low < hertz) & (hertz < high)].sum() + 1e-20
        for low, high in (_TREBLE_HZ, _MIDDLE_HZ)
    )
    return bool(10 * np.log10(treble / middle) < _NO_TREBLE_DB)
