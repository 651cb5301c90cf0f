"""Shortens a drawn-out word without changing its pitch."""

import numpy as np

from voice_game.audio.samples import BLOCK, Samples, silence

_HOP, _SEARCH = BLOCK * 3 // 4, BLOCK // 3
_WINDOW = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)


def halved(audio: Samples) -> Samples:
    """Overlaps every other piece, each shifted a little so that its waves meet the last one's."""
    padded = np.pad(audio, (_SEARCH, 4 * _HOP + 2 * _SEARCH))
    pieces = len(audio) // (2 * _HOP)
    out, start = silence((pieces + 1) * _HOP), _SEARCH
    for piece in range(pieces):
        out[piece * _HOP :][: 2 * _HOP] += padded[start : start + 2 * _HOP] * _WINDOW
        following, due = padded[start + _HOP :][: 2 * _HOP], (piece + 1) * 2 * _HOP
        start = due + int(np.correlate(padded[due:][: 2 * (_HOP + _SEARCH)], following).argmax())
    return out
