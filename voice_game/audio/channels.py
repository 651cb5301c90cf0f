"""Makes one channel of several, when some may be silent, buzzing or wired the wrong way round."""

import numpy as np

from voice_game.audio.samples import Samples

# How much of the past is left after each look, so that the choice is steady.
_MEMORY, _PIECE = 0.93, 512
_BLOCKS_A_LOOK = 4
# Another channel takes over only when it is clearly better.
_BETTER = 1.5


class BestChannel:
    """Follows the channel whose level varies most. Speech comes and goes, and a buzz does not."""

    def __init__(self) -> None:
        self._chosen = self._blocks = 0
        self._weight = 0.0
        self._sums: Samples | float = 0.0

    def pick(self, frames: Samples) -> Samples:
        """`frames` has a column for each channel."""
        self._blocks += 1
        if frames.shape[1] > 1 and self._blocks % _BLOCKS_A_LOOK == 0:
            self._follow(frames)
        return np.ascontiguousarray(frames[:, self._chosen])

    def _follow(self, piece: Samples) -> None:
        level = np.log(piece.T.copy().var(axis=1) + 1e-8)
        self._sums = _MEMORY * self._sums + np.stack([level, level**2])
        self._weight = _MEMORY * self._weight + 1
        mean, square = self._sums / self._weight
        spread = square - mean**2
        if spread.max() > _BETTER * spread[self._chosen] + 0.05:
            self._chosen = int(spread.argmax())


def liveliest(frames: Samples) -> Samples:
    """The same choice, made once for a whole recording."""
    pieces = frames[: len(frames) // _PIECE * _PIECE].reshape(-1, _PIECE, frames.shape[1])
    spread = np.log(pieces.var(axis=1) + 1e-8).var(axis=0) if len(pieces) else np.zeros(1)
    return np.ascontiguousarray(frames[:, int(spread.argmax())])
