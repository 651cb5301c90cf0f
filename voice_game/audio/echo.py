"""Removes the host's own sound from the microphone, and judges how well that is going."""

from collections import deque
from itertools import islice

import numpy as np

from voice_game.audio import webrtc
from voice_game.audio.echo_path import LONGEST_ECHO_S, EchoPath
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, Samples, power, silence

ECHO_BLOCKS = round(LONGEST_ECHO_S / BLOCK_S)
_REMEMBERED_BLOCKS = round(8 / BLOCK_S)
_AUDIBLE = 1e-6
# The share of the host's speech during which something was still heard. Between the two
# bounds the verdict stays as it was, so that one child's interruption does not change it.
_TRUSTED_BELOW, _DISTRUSTED_ABOVE = 0.12, 0.45
_LEAK_WINDOW_BLOCKS, _FIRST_VERDICT_BLOCKS = round(4 / BLOCK_S), round(1.2 / BLOCK_S)
_RELEARN_BLOCKS = round(12 / BLOCK_S)
# Road noise varies by less than this factor from block to block.
_STEADY, _RESIDUE_WINDOW_BLOCKS = 2.2, round(4 / BLOCK_S)
# After so long with only noise left, most of the work is spared until something else is heard.
_CALM_BLOCKS, _CALM_LEARNING_STEP = round(0.6 / BLOCK_S), 4
# Unrelated voices stay below this; a leak, even through a ringing cabin, lies above.
_LIKENESS = 0.15
# What is left of an echo is far weaker than what the microphone picked up. A child is not.
_LEAST_SURVIVING = 0.02


class EchoRemover:
    def __init__(self) -> None:
        self._path, self._canceller = EchoPath(), webrtc.EchoCanceller()
        self._quiet_blocks = 4 * ECHO_BLOCKS
        self._played: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._raw: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._cleaned: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._leaks: deque[bool] = deque(maxlen=_LEAK_WINDOW_BLOCKS)
        self._residues: deque[float] = deque(maxlen=_RESIDUE_WINDOW_BLOCKS)
        self._calm_blocks = self._distrusted_blocks = 0
        self.trusted = False
        """Whether it is safe to listen while the host speaks."""

    @property
    def echoing(self) -> bool:
        """Whether the host's sound may still be reaching the microphone."""
        return self._quiet_blocks < ECHO_BLOCKS

    def process(self, microphone: Samples, played: Samples) -> Samples:
        self._quiet_blocks = 0 if power(played) > _AUDIBLE else self._quiet_blocks + 1
        cleaned = microphone
        # Both cancellers rest once the host has been silent for a while, to save power.
        if self._quiet_blocks < 4 * ECHO_BLOCKS:
            cleaned = self._cancel(microphone, played)
        self._played.append(played)
        self._raw.append(microphone)
        self._cleaned.append(cleaned)
        return cleaned

    def _cancel(self, microphone: Samples, played: Samples) -> Samples:
        calm = self._calm_blocks > _CALM_BLOCKS
        learn = not calm or self._calm_blocks % _CALM_LEARNING_STEP == 0
        residue = self._path.subtract(microphone, played, learn)
        level = power(np.diff(residue))
        if self._quiet_blocks <= ECHO_BLOCKS // 4:
            self._residues.append(level)
        noise = self._steady_noise()
        self._calm_blocks = self._calm_blocks + 1 if noise is not None and level <= noise else 0
        if calm and self._calm_blocks:
            return residue
        suppressed = self._canceller.process(residue, played)
        # The canceller chews a child's consonants, so it is heeded only when it is needed.
        return suppressed if noise is None else residue

    def _steady_noise(self) -> float | None:
        """The most that noise reaches, or None if the filter lately left the beat of speech."""
        if len(levels := sorted(self._residues)) < _RESIDUE_WINDOW_BLOCKS:
            return None
        most = _STEADY * levels[len(levels) // 10]
        return most if levels[len(levels) * 2 // 3] <= most else None

    def note(self, speech: bool) -> None:
        """Whether the block just processed still sounded like speech."""
        if self._quiet_blocks > ECHO_BLOCKS // 4:
            return
        self._leaks.append(speech)
        share = sum(self._leaks) / len(self._leaks)
        if len(self._leaks) >= _FIRST_VERDICT_BLOCKS and share < _TRUSTED_BELOW:
            self.trusted = webrtc.AVAILABLE
        elif share > _DISTRUSTED_ABOVE:
            self.trusted = False
        self._distrusted_blocks = 0 if self.trusted else self._distrusted_blocks + 1
        if self._distrusted_blocks > _RELEARN_BLOCKS and share > _TRUSTED_BELOW:
            self._path, self._distrusted_blocks = EchoPath(), 0

    def is_echo(self, blocks: int) -> bool:
        """Whether the last so many blocks were the host's own sound, leaking through."""
        played = _last(self._played, blocks + ECHO_BLOCKS)
        if power(played) < _AUDIBLE / 10:
            return False
        cleaned, raw = np.diff(_last(self._cleaned, blocks)), np.diff(_last(self._raw, blocks))
        if power(cleaned) < _LEAST_SURVIVING * power(raw):
            return True
        return bool(_likeness(cleaned, played).max() > _LIKENESS)


def delay_s(heard: Samples, played: Samples) -> float | None:
    """How late the echo comes in two recordings made together, or None if there is none."""
    scores = _likeness(heard, np.concatenate([silence(ECHO_BLOCKS * BLOCK), played]))
    if scores.max() < _LIKENESS / 2:
        return None
    return ECHO_BLOCKS * BLOCK_S - int(scores.argmax()) / LISTENING_RATE


def _likeness(heard: Samples, played: Samples) -> Samples:
    """Their correlation at each delay, with the spectrum flattened so that no one pitch decides."""
    size = 1 << (len(heard) + len(played)).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    weight = np.abs(cross) ** 0.25
    scores = np.fft.irfft(cross / (np.abs(cross) + 1e-12) * weight, size)
    return np.asarray(
        np.abs(scores[: ECHO_BLOCKS * BLOCK + 1]) / (weight.mean() + 1e-12), np.float32
    )


def _last(blocks: deque[Samples], count: int) -> Samples:
    count = min(count, _REMEMBERED_BLOCKS)
    recent = list(islice(reversed(blocks), count))[::-1]
    return np.concatenate([silence((count - len(recent)) * BLOCK), *recent])
