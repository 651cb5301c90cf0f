"""What a back seat does to a voice: noises around it, and faults in the microphone.

Every level and length is drawn afresh for each case, so that nothing can be learnt from them.
Decibels compare power from 300 to 3400 Hz.
"""

from dataclasses import dataclass

import numpy as np

from voice_game.audio.room import speech_band_rms
from voice_game.audio.samples import BLOCK, LISTENING_RATE, resample


@dataclass(frozen=True)
class Condition:
    road_db: tuple[float, float]
    """How far the road's rumble lies under the voice."""
    sounds: tuple[str, ...] = ()
    sound_db: tuple[float, float] = (0, 0)
    fault: object = None


def _shaped(audio, gains):
    hertz = np.fft.rfftfreq(len(audio), 1 / LISTENING_RATE)
    return np.fft.irfft(np.fft.rfft(audio) * gains(hertz), len(audio))


def _peaking_at(audio, peak):
    return audio * peak / np.abs(audio).max()


def _faint(audio, chance):
    return _peaking_at(audio, 10 ** (chance.uniform(-46, -34) / 20))


def _clipped(audio, chance):
    return _peaking_at(audio, chance.uniform(3, 9)).clip(-1, 1)


def _offset(audio, chance):
    return _peaking_at(audio, chance.uniform(0.05, 0.4)) + chance.uniform(-0.3, 0.3)


def _hands_free(audio, chance):
    low, high = chance.uniform(220, 340), chance.uniform(3200, 3800)
    return _shaped(audio, lambda hertz: (low < hertz) & (hertz < high))


def _dropouts(audio, chance):
    audio, size = audio.copy(), chance.choice([BLOCK // 2, BLOCK])
    for start in range(chance.integers(size), len(audio), size):
        audio[start : start + size] *= chance.random() > 0.05
    return audio


def _far(audio, chance):
    length = round(chance.uniform(0.25, 0.55) * LISTENING_RATE)
    ring = chance.normal(size=length) * np.geomspace(1, 1e-3, length)
    ring[: chance.integers(40, 160)] = 0
    ring *= chance.uniform(0.7, 1.3) / np.linalg.norm(ring)
    ring[0] = 1
    size = 1 << (len(audio) + length).bit_length()
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(ring, size))[: len(audio)]


_LIGHT, _MODERATE = (20, 30), (12, 18)
CONDITIONS = {
    "quiet": Condition((25, 45)),
    "car": Condition((7, 13)),
    "cabin": Condition(_LIGHT, ("engine", "rain", "kitchen"), (7, 13)),
    "baby": Condition(_LIGHT, ("crying",), (7, 13)),
    "radio": Condition(_LIGHT, ("talk",), (12, 18)),
    "song": Condition(_LIGHT, ("song",), (7, 13)),
    "faint": Condition(_MODERATE, fault=_faint),
    "clipped": Condition(_MODERATE, fault=_clipped),
    "offset": Condition(_MODERATE, fault=_offset),
    "hands_free": Condition(_MODERATE, fault=_hands_free),
    "dropouts": Condition(_MODERATE, fault=_dropouts),
    "far": Condition(_MODERATE, fault=_far),
}


def retuned(audio, chance, most):
    """Higher or lower, by up to this factor, as if from a smaller or larger throat."""
    return resample(audio, LISTENING_RATE * most ** chance.uniform(-1, 1), LISTENING_RATE)


def staged(voice, condition, sound, chance):
    """The voice as the microphone gets it, and the second at which it starts."""
    lead, tail = (round(chance.uniform(*s) * LISTENING_RATE) for s in ((0.4, 1.8), (1.5, 2.0)))
    audio = np.pad(voice, (lead, tail + -(lead + len(voice) + tail) % (8 * BLOCK)))

    def under(noise, decibels):
        rms = speech_band_rms(voice) / 10 ** (chance.uniform(*decibels) / 20)
        return noise * rms / max(speech_band_rms(noise), 1e-6)

    knee, slope = chance.uniform(100, 250), chance.uniform(0.9, 1.5)
    rumble = _shaped(
        chance.normal(size=len(audio)), lambda hertz: (hertz > 25) / (1 + hertz / knee) ** slope
    )
    audio = audio + under(rumble, condition.road_db)
    if sound is not None:
        piece = sound.take(np.arange(2 * len(audio)) + chance.integers(len(sound)), mode="wrap")
        audio = audio + under(retuned(piece, chance, 1.2)[: len(audio)], condition.sound_db)
    audio = _peaking_at(audio, chance.uniform(0.1, 0.7))
    if condition.fault:
        audio = condition.fault(audio, chance)
    return (np.round(audio.clip(-1, 1) * 32767) / 32767).astype(np.float32), lead / LISTENING_RATE
