"""Measures how late the host's voice reaches the microphone.

It is needed while the echo is not being cancelled: a page gets no samples of a system voice, and
a car's Bluetooth may play seconds late. The delay is the shift at which "the host is
sounding" best matches the microphone's level.
"""

import math
from collections import deque

from voice_game.blocks import BLOCK_S
from voice_game.listening.turn_taking import ECHO_TAIL_S

LONGEST_DELAY_S = 2.4
# What a measured delay still leaves out: the steps of the search, the cabin's ring, and the
# chime, which takes a slower way to the speaker than the voice and ends some 0.5 s after it.
MARGIN_S = 0.65
_STEP_BLOCKS = 3
_MEMORY_S = 12.0
# Under this correlation the microphone does not hear the host, or hears more of something else.
_CONVINCING = 0.3
# One speech alone can lengthen the wait, as when Bluetooth connects in mid-game. It needs more.
_CONVINCING_ALONE = 0.55
_LAGS = range(0, round(LONGEST_DELAY_S / BLOCK_S) + 1, _STEP_BLOCKS)


class EchoDelay:
    def __init__(self) -> None:
        self._usual_s = ECHO_TAIL_S
        self._history = 0
        """Bit n is whether the host was sounding n blocks ago."""
        self._seen: deque[tuple[float, int]] = deque(maxlen=round(_MEMORY_S / BLOCK_S))
        self._in_this_speech = 0

    def note(self, level_db: float, sounding: bool, host_has_floor: bool) -> None:
        self._history = (self._history << 1 | sounding) & ((2 << _LAGS[-1]) - 1)
        self._in_this_speech = self._in_this_speech + 1 if host_has_floor else 0
        # Answers follow the host's speech as surely as an echo does, so they are left out.
        if host_has_floor:
            self._seen.append((level_db, self._history))

    def tail_s(self) -> float:
        """At the end of a speech: for how much longer its sound may still arrive."""
        seen = list(self._seen)
        self._usual_s = _tail_s(seen, _CONVINCING) or self._usual_s
        latest = seen[max(0, len(seen) - self._in_this_speech) :]
        return max(self._usual_s, _tail_s(latest, _CONVINCING_ALONE) or 0)


def _tail_s(seen: list[tuple[float, int]], convincing: float) -> float | None:
    count = max(len(seen), 1)
    mean = sum(level for level, _ in seen) / count
    centred = [(level - mean, history) for level, history in seen]
    spread = math.sqrt(sum(level**2 for level, _ in centred))

    def correlation(lag: int) -> float:
        during = [level for level, history in centred if history >> lag & 1]
        scale = spread * math.sqrt(len(during) * (1 - len(during) / count))
        return sum(during) / scale if scale else 0.0

    best, lag = max((correlation(lag), lag) for lag in _LAGS)
    return lag * BLOCK_S + MARGIN_S if best >= convincing else None
