"""Removes the host's own sound from the microphone, and judges how well that is going."""

from collections import deque
from itertools import islice, pairwise

import numpy as np

from voice_game.audio import webrtc
from voice_game.audio.echo_path import LONGEST_ECHO_S, EchoPath
from voice_game.audio.novelty import novelty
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
# While the echo is not being cancelled, its delay is measured once in each second of speech.
_BLOCKS_A_MEASUREMENT, _DELAYS_COMPARED, _RING_S = round(1 / BLOCK_S), 3, 0.04
_LONGEST_BLIP = round(0.12 / BLOCK_S)
# Unrelated voices stay below this; a leak, even through a ringing cabin, lies above.
_LIKENESS = 0.15
# What is left of an echo is far weaker than what the microphone picked up. A child is not.
_LEAST_SURVIVING = 0.02
_SURELY_NEW, _LONGEST_COMPARED = 0.3, round(1 / BLOCK_S)


class EchoRemover:
    def __init__(self) -> None:
        self._path, self._canceller = EchoPath(), webrtc.EchoCanceller()
        self._quiet_blocks = self._wordless_blocks = 4 * ECHO_BLOCKS
        self._run_blocks = 0
        self._played: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._raw: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._cleaned: deque[Samples] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._leaks: deque[bool] = deque(maxlen=_LEAK_WINDOW_BLOCKS)
        self._above_noise: deque[bool] = deque(maxlen=_REMEMBERED_BLOCKS)
        self._residues: deque[float] = deque(maxlen=_RESIDUE_WINDOW_BLOCKS)
        self._calm_blocks = self._distrusted_blocks = 0
        self._delays_s: deque[float | None] = deque([None], maxlen=_DELAYS_COMPARED)
        self._unmeasured_blocks = 0
        self.trusted = False
        """Whether it is safe to listen while the host speaks."""

    @property
    def echoing(self) -> bool:
        """Whether the host's sound may still be reaching the microphone."""
        return self._quiet_blocks < ECHO_BLOCKS

    @property
    def lasts_s(self) -> float | None:
        """How long the echo outlasts the host's sound, if its delay is known and steady."""
        # One measurement may fail or stray, as when it takes in too little of the host's speech.
        known = sorted(delay for delay in self._delays_s if delay is not None)
        steady = any(longer - shorter < BLOCK_S for shorter, longer in pairwise(known))
        return known[-1] + _RING_S if steady else None

    @property
    def sounding(self) -> bool:
        """Whether the host's words were being played during the latest block."""
        return not self._wordless_blocks

    def process(self, microphone: Samples, played: Samples) -> Samples:
        self._quiet_blocks = 0 if power(played) > _AUDIBLE else self._quiet_blocks + 1
        self._count_words()
        cleaned = microphone
        # Both cancellers rest once the host has been silent for a while, to save power.
        if self._quiet_blocks < 4 * ECHO_BLOCKS:
            cleaned = self._cancel(microphone, played)
        self._played.append(played)
        self._raw.append(microphone)
        self._cleaned.append(cleaned)
        self._unmeasured_blocks += not (self._quiet_blocks or self.trusted)
        if self._unmeasured_blocks >= _BLOCKS_A_MEASUREMENT:
            recent = (
                _last(blocks, 2 * _BLOCKS_A_MEASUREMENT) for blocks in (self._raw, self._played)
            )
            self._delays_s.append(delay_s(*recent))
            self._unmeasured_blocks = 0
        return cleaned

    def played(self, blocks: int) -> Samples:
        return _last(self._played, blocks)

    def _count_words(self) -> None:
        """A lone blip, such as the cue, is not worth the start of a child's answer."""
        self._run_blocks = 0 if self._quiet_blocks else self._run_blocks + 1
        lone = self._wordless_blocks > _LONGEST_BLIP * 2 and self._run_blocks <= _LONGEST_BLIP
        self._wordless_blocks = self._wordless_blocks + 1 if lone or self._quiet_blocks else 0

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
        passed = self.lasts_s is not None and self._wordless_blocks * BLOCK_S > self.lasts_s
        return residue if passed or noise is not None else suppressed

    def _steady_noise(self) -> float | None:
        """The highest level that mere noise reaches in what the filter leaves behind.

        None if that rises and falls as speech does, which means that echo is getting through.
        """
        if len(levels := sorted(self._residues)) < _RESIDUE_WINDOW_BLOCKS:
            return None
        most = _STEADY * levels[len(levels) // 10]
        return most if levels[len(levels) * 2 // 3] <= most else None

    def note(self, speech: bool) -> None:
        """Whether the block just processed still sounded like speech."""
        self._above_noise.append(speech)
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
        """Whether the last so many blocks were the host's own sound. A leak ends the trust."""
        played = self.played(blocks + ECHO_BLOCKS)
        if power(played) < _AUDIBLE / 10:
            return False
        cleaned = _last(self._cleaned, blocks)
        surviving = power(np.diff(cleaned)) / (power(np.diff(_last(self._raw, blocks))) + 1e-12)
        if surviving < _LEAST_SURVIVING:
            return True
        heard, alike = _powers(cleaned), _likeness(np.diff(cleaned), played).max() > _LIKENESS
        if not self.trusted:
            return bool(alike) or self._only_blips(heard)
        # The cue is a click to `_likeness`, and so is any sharp word, but a word lasts longer.
        longer = np.sum(heard > heard.max() / 10) > _LONGEST_BLIP
        if longer and np.sum(_powers(played) > _AUDIBLE) <= 2 * _LONGEST_BLIP:
            return False
        self.trusted = not (alike or self._slipped(blocks, surviving))
        return not self.trusted

    def _slipped(self, blocks: int, surviving: float) -> bool:
        """Whether more got through than was new, as it does just after the echo's delay jumps."""
        blocks = min(blocks, _LONGEST_COMPARED)
        raw, played = _last(self._raw, blocks), self.played(blocks + ECHO_BLOCKS)
        return novelty(raw, played) < min(surviving, _SURELY_NEW)

    def _only_blips(self, heard: Samples) -> bool:
        """Whether the few loud blocks among these came just when the cue or a last word was due."""
        late = round((self.lasts_s or LONGEST_ECHO_S) / BLOCK_S)
        spread = _LONGEST_BLIP + (3 if self.lasts_s else late)
        sounding = _powers(_last(self._played, len(heard) + late + _LONGEST_BLIP)) > _AUDIBLE
        # A faint cue is hardly louder than the road's rumble, which must not pass for part of it.
        risen = [False] * len(heard) + [*self._above_noise]
        heard = heard * risen[-len(heard) :]
        loud = np.flatnonzero(heard > heard.max() / 10)
        due = all(sounding[at : at + spread].any() for at in loud)
        return due and 0 < len(loud) <= _LONGEST_BLIP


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


def _powers(audio: Samples) -> Samples:
    return np.asarray(np.square(audio).reshape(-1, BLOCK).mean(axis=1), np.float32)


def _last(blocks: deque[Samples], count: int) -> Samples:
    count = min(count, _REMEMBERED_BLOCKS)
    recent = list(islice(reversed(blocks), count))[::-1]
    return np.concatenate([silence((count - len(recent)) * BLOCK), *recent])
