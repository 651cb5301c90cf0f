"""Takes the echo and any offset off each block, measures it, and keeps the recent ones.

The noise is left in: both the ear and Vosk hear better through it than through a suppressor.
"""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from voice_game.audio.activity import Activity
from voice_game.audio.bandwidth import lacks_treble
from voice_game.audio.echo import EchoRemover
from voice_game.audio.levelling import OffsetRemover
from voice_game.audio.samples import Samples
from voice_game.listening.endpointer import LONGEST_UTTERANCE, ONSET_DB, Measure
from voice_game.listening.evidence import Signal

_KEPT_BLOCKS = 2 * LONGEST_UTTERANCE
_FULL_SCALE = 0.95


class FrontEnd:
    def __init__(self) -> None:
        self.echo = EchoRemover()
        self._offset, self._activity = OffsetRemover(), Activity()
        self._raw: deque[Samples] = deque(maxlen=_KEPT_BLOCKS)
        self._clean: deque[Samples] = deque(maxlen=_KEPT_BLOCKS)

    def process(self, microphone: Samples, played: Samples) -> Measure:
        block = self.echo.process(self._offset.process(microphone), played)
        level_db, above_db = self._activity.measure(block)
        self.echo.note(above_db > ONSET_DB)
        self._raw.append(microphone)
        self._clean.append(block)
        return Measure(level_db, above_db)

    def clean(self, ages: Iterable[int]) -> Samples:
        """The blocks that came so many ago, where 1 is the latest."""
        return _joined(self._clean, ages)

    def raw(self, blocks: int) -> Samples:
        return _joined(self._raw, range(blocks, 0, -1))

    def signal(self, blocks: int) -> Signal:
        raw = self.raw(blocks)
        return Signal(
            20 * math.log10(float(np.ptp(raw)) / 2 + 1e-9),
            float(np.mean(np.abs(raw) > _FULL_SCALE)),
            lacks_treble(raw),
        )


def _joined(blocks: deque[Samples], ages: Iterable[int]) -> Samples:
    return np.concatenate([blocks[-age] for age in ages if age <= len(blocks)])
