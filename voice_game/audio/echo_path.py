"""Learns the path from speaker to microphone, and subtracts the echo that it predicts.

This is a partitioned frequency-domain Kalman filter. It only ever subtracts, so unlike WebRTC's
canceller it leaves a child who talks over the host unharmed.

The method is that of the paper "State-space architecture of the partitioned-block-based acoustic
echo controller", as Shimin Zhang's github.com/echocatzh/PFDKF sets it out. `_FOCUS` is our own.
"""

import numpy as np

from voice_game.audio.samples import BLOCK, BLOCK_S, Samples, power, silence

# Bluetooth's 300 ms, the sound system's buffers, and the cabin's ring.
LONGEST_ECHO_S = 0.64
_PARTITIONS = round(LONGEST_ECHO_S / BLOCK_S)
# Nearer 1 holds steadier through double talk; further follows a changing path faster.
_PERSISTENCE = 0.9997
_FIRST_UNCERTAINTY = 0.3
_LEAST_DRIFT = 1e-7
_NEAR_END_SMOOTHING = 0.5
# Each block shares out this much of a partition's uncertainty according to its share of the echo.
_FOCUS = 0.015
# A child and the echo may partly cancel in one block, but seldom by more than this.
_MOST_ADDED = 2.0


class EchoPath:
    def __init__(self) -> None:
        shape = (_PARTITIONS, BLOCK + 1)
        self._weights = np.zeros(shape, np.complex64)
        self._played = np.zeros(shape, np.complex64)
        self._uncertainty = np.full(shape, _FIRST_UNCERTAINTY, np.float32)
        self._near_end = np.zeros(BLOCK + 1, np.float32)
        self._previous = silence(BLOCK)

    def subtract(self, microphone: Samples, played: Samples, learn: bool = True) -> Samples:
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        echo = np.fft.irfft((self._weights * self._played).sum(axis=0))[BLOCK:]
        residue = np.asarray(microphone - echo, np.float32)
        if learn:
            self._learn(np.fft.rfft(np.concatenate([silence(BLOCK), residue])))
        # A prediction that is far out would put the host's voice where there is none.
        return residue if power(residue) <= _MOST_ADDED * power(microphone) else microphone

    def _learn(self, error: np.ndarray) -> None:
        self._near_end += (1 - _NEAR_END_SMOOTHING) * (np.abs(error) ** 2 - self._near_end)
        excitation = self._uncertainty * np.abs(self._played) ** 2
        expected = excitation.sum(axis=0) + 2 * self._near_end + 1e-8
        gain = self._uncertainty * self._played.conj()
        # The two scalings cancel. Without one, numpy works in doubles and takes four times as long.
        step = np.fft.irfft(gain * (error / expected), axis=1, norm="ortho")
        step[:, BLOCK:] = 0
        self._weights += np.fft.rfft(step, axis=1, norm="ortho")
        self._uncertainty *= _PERSISTENCE * (1 - 0.5 * excitation / expected)
        strength = np.abs(self._weights) ** 2
        self._uncertainty += (1 - _PERSISTENCE) * strength + _LEAST_DRIFT
        # Echo lives in a few partitions, and learning is much faster once the rest are ruled out.
        share = strength.mean(axis=1, keepdims=True) + 1e-9
        focused = share / share.sum() * self._uncertainty.sum(axis=0)
        self._uncertainty += _FOCUS * (focused - self._uncertainty)
