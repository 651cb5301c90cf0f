"""Puts a voice in a back seat, differently each time: its throat, its pace, and all around it.

Decibels compare power in the band of speech, as the trials do.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy import fft, signal

from training.clips import Clip, Word
from voice_game.audio.samples import LISTENING_RATE as RATE
from voice_game.audio.samples import Samples, mixed, silence

T = TypeVar("T")

# How often each source is drawn, for a single word and for a run of words.
_SHARES = {
    "children": (16, 4), "adults": (4, 2), "books": (14, 8), "orders": (2, 1), "commands": (8, 0),
    "digits": (1, 0), "kokoro": (36, 0), "flite": (5, 0), "piper": (9, 0), "crying": (1.2, 0),
    "sounds": (1.3, 0), "host": (0, 0),
}  # fmt: skip
# A source with fewer clips than this is drawn less, so that they are not learnt by heart.
_PLENTY = {"kokoro": 3000, "children": 600, "commands": 2000}
_BAND = signal.butter(2, (300, 3400), "bandpass", fs=RATE, output="sos")
_FADE = np.linspace(0, 1, 160, dtype=np.float32)
_HOP, _SEARCH = 240, 100


class Said(NamedTuple):
    audio: Samples
    sounds: str
    text: str = ""


def band_rms(audio: Samples) -> float:
    return float(np.sqrt(np.mean(signal.sosfilt(_BAND, audio) ** 2))) + 1e-7


def stretched(audio: Samples, factor: float) -> Samples:
    """Longer at the same pitch. Each piece is shifted so that its waves meet the last one's."""
    window = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)
    padded = np.pad(audio, (_SEARCH, 6 * _HOP + 2 * _SEARCH))
    pieces = int(len(audio) * factor / _HOP)
    out, start = silence((pieces + 1) * _HOP), _SEARCH
    for piece in range(pieces):
        out[piece * _HOP :][: 2 * _HOP] += padded[start : start + 2 * _HOP] * window
        following, due = padded[start + _HOP :][: 2 * _HOP], int((piece + 1) * _HOP / factor)
        start = due + int(np.correlate(padded[due:][: 2 * (_HOP + _SEARCH)], following).argmax())
    return out


class Stage:
    def __init__(self, clips: dict[str, list[Clip]], chance: np.random.Generator) -> None:
        self.chance, self.clips = chance, dict[str, list[Clip]]()
        for source, found in clips.items():
            self.clips.setdefault(source.split()[0], []).extend(found)
        every = [clip for found in clips.values() for clip in found]
        stops = [clip for clip in every if clip.text == "stop"]
        self.stops = stops + [clip for clip in stops if clip.source == "commands"] * 3
        self._counts = Counter(word.text for clip in every for word in clip.words)
        self._draws = [(source, run) for source in self.clips for run in (False, True)]
        odds = [
            _SHARES[source][run] * min(1, len(self.clips[source]) / _PLENTY.get(source, 1))
            for source, run in self._draws
        ]
        self._odds = np.array(odds) / sum(odds)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def below(self, limit: int) -> int:
        return int(self.chance.integers(limit))

    def sometimes(self, share: float) -> bool:
        return self.chance.random() < share

    def voice(self) -> Said:
        source, run = self._draws[self.chance.choice(len(self._draws), p=self._odds)]
        said = self.piece(self.pick(self.clips[source]), run)
        audio = self.retuned(said.audio, 1.18 if source == "children" else 1.3)
        if len(audio) < RATE and self.sometimes(0.09):
            audio = stretched(audio, self.chance.uniform(1.6, 2.9))
        elif self.sometimes(0.25):
            audio = stretched(audio, self.chance.uniform(0.85, 1.4))
        said = said._replace(audio=audio)
        if said.sounds and self.sometimes(0.075):
            stopping = self.stops and self.sometimes(0.65)
            return self.over(said, self.piece(self.pick(self.stops)) if stopping else self.voice())
        return said

    def piece(self, clip: Clip, run: bool = False) -> Said:
        """One word of a clip, or a few together. Rare and long words are favoured."""
        if not clip.words:
            start = self.below(max(1, len(clip.pcm) - RATE))
            return Said(clip.audio[start:][: self.chance.integers(RATE // 2, RATE * 3 // 2)], "")
        odds = np.array([(w.end - w.start) ** 2 / self._counts[w.text] ** 0.35 for w in clip.words])
        first = self.chance.choice(len(odds), p=odds / odds.sum())
        count = 2 + self.below(6) if run else 1
        first = max(0, min(first, len(odds) - count))
        words = clip.words[first : first + count]
        return self.cut(clip, [word for word in words if word.start - words[0].start < 2.5 * RATE])

    def cut(self, clip: Clip, words: Sequence[Word]) -> Said:
        before, after = self.below(640), self.below(640)
        audio = np.asarray(
            clip.pcm[max(0, words[0].start - before) : words[-1].end + after] / 3e4, np.float32
        )
        audio = np.pad(audio, (0, max(0, 1600 - len(audio))))
        audio[: len(_FADE)] *= _FADE
        audio[-len(_FADE) :] *= _FADE[::-1]
        return Said(audio, "".join(w.sounds for w in words), " ".join(w.text for w in words))

    def retuned(self, audio: Samples, most: float) -> Samples:
        """As if from a smaller throat, or now and then a larger one."""
        factor = self.chance.triangular(0.88, 1, most)
        return np.asarray(soxr.resample(audio, round(RATE * factor, -2), RATE, "LQ"), np.float32)

    def over(self, under: Said, top: Said) -> Said:
        """A second voice breaks in, and is the one to be heard. "Stop" need not be the louder."""
        decibels = self.chance.uniform(*((-3, 8) if top.text == "stop" else (4, 10)))
        audio = self.retuned(top.audio, 1.15)
        audio = audio * np.float32(band_rms(under.audio) / band_rms(audio) * 10 ** (decibels / 20))
        below = under.audio[: RATE * 3 // 2]
        if top.text != "stop":
            below = below[: len(audio)]
        late = silence(self.below(max(RATE // 5, len(below) - len(audio))))
        return top._replace(audio=mixed(below, np.concatenate([late, audio])))

    def over_the_host(self, length: int) -> Said:
        """Talk fills the clip, as an echo that cannot be cancelled does, and counts as silence."""
        if self.sometimes(0.7):
            gaps = (silence(self.below(RATE // 3)) for _ in range(3))
            lines = (part for gap in gaps for part in (self.pick(self.clips["host"]).audio, gap))
            talk = np.concatenate([*lines])
        else:
            talk = self.talk(2 * length)
        level, echo = band_rms(talk), self._looped(talk, length + RATE // 4)
        if self.sometimes(0.4):
            at, slip = self.below(length), self.chance.integers(-RATE // 5, RATE // 5)
            echo = np.concatenate([echo[:at], np.roll(echo, slip)[at:]])
        if self.sometimes(0.4):
            echo = np.tanh(echo * np.float32(self.chance.uniform(0.3, 3) / level))
            level = max(band_rms(echo), 0.1)
        echo = self.ringing(echo)[-length:] if self.sometimes(0.7) else echo[-length:]
        said = self.piece(self.pick(self.stops)) if self.sometimes(0.7) else self.voice()
        voice = self.retuned(said.audio, 1.15)
        if self.sometimes(0.45) or len(voice) >= length:
            said = said._replace(sounds="", text="")
        else:
            gain = level / band_rms(voice) * 10 ** (self.chance.uniform(-4, 7) / 20)
            late = silence(self.below(length - len(voice)))
            echo = mixed(echo, np.concatenate([late, voice * np.float32(gain)]))
        noise = self.rumble(length)
        gain = level / band_rms(noise) / 10 ** (self.chance.uniform(8, 35) / 20)
        return said._replace(audio=self.microphone(echo + noise * np.float32(gain)))

    def heard(self, voice: Samples, lead: int, length: int) -> Samples:
        """The voice as a microphone gives it, so many samples into a clip of this length."""
        audio = np.pad(voice, (lead, length - lead - len(voice)))
        if self.sometimes(0.15):
            audio = self.ringing(audio)
        level = band_rms(audio[lead : lead + len(voice)])

        def under(noise: Samples, least: float, most: float) -> Samples:
            gain = level / band_rms(noise) / 10 ** (self.chance.uniform(least, most) / 20)
            return noise * np.float32(gain)

        audio = audio + under(self.rumble(length), *((4, 18) if self.sometimes(0.5) else (18, 45)))
        other = self.chance.random()
        if other < 0.14:
            audio += under(self.talk(length), 9, 22)
        elif other < 0.30:
            audio += under(self.sound(self.pick(("crying", "sounds")), length), 4, 18)
        elif other < 0.38:
            audio += under(self.music(length), 5, 18)
        return self.microphone(audio)

    def microphone(self, audio: Samples) -> Samples:
        if self.sometimes(0.4):
            bumps = 10 ** (self.chance.normal(0, 4, 7) / 20)
            audio = _shaped(audio, (0, 200, 500, 1000, 2000, 4000, 8000), bumps)
        if self.sometimes(0.13):
            low, high = self.chance.uniform(150, 380), self.chance.uniform(3100, 4000)
            audio = _shaped(audio, (low, low + 20, high, high + 50), (0, 1, 1, 0))
        audio = audio / np.abs(audio).max()
        if self.sometimes(0.1):
            audio = np.clip(audio * np.float32(self.chance.uniform(1.5, 9)), -1, 1)
        if self.sometimes(0.03):
            audio = (
                audio
                * np.repeat(self.chance.random(len(audio) // 320 + 1) > 0.05, 320)[: len(audio)]
            )
        return np.asarray(audio, np.float32)

    def ringing(self, audio: Samples) -> Samples:
        length = int(self.chance.uniform(0.08, 0.55) * RATE)
        ring = self.chance.normal(size=length) * np.geomspace(1, 1e-3, length)
        ring[: self.chance.integers(30, 160)] = 0
        ring *= self.chance.uniform(0.3, 1.2) / np.linalg.norm(ring)
        ring[0] = 1
        return np.asarray(signal.fftconvolve(audio, ring)[: len(audio)], np.float32)

    def rumble(self, length: int) -> Samples:
        hertz = np.geomspace(20, 8000, 24)
        knee, slope = self.chance.uniform(80, 300), self.chance.uniform(0.5, 1.6)
        gains = (hertz > 30) / np.maximum(hertz / knee, 1) ** slope
        return _shaped(self.chance.standard_normal(length, np.float32), hertz, gains)

    def talk(self, length: int) -> Samples:
        clip = self.pick(self.clips[self.pick(("books", "adults", "children"))])
        spoken = self._looped(clip.pcm[clip.words[0].start : clip.words[-1].end], length)
        return np.asarray(spoken / 3e4, np.float32)

    def sound(self, source: str, length: int) -> Samples:
        return self._looped(self.retuned(self.pick(self.clips[source]).audio, 1.15), length)

    def music(self, length: int) -> Samples:
        """Plucked and held notes, drums, and perhaps a slow voice for a singer."""
        audio, key = silence(length), self.chance.uniform(55, 110)
        for _ in range(2 + length // 3000):
            start = max(0, self.below(length + 3600) - 4000)
            time = np.arange(min(length - start, 10_000), dtype=np.float32) / RATE
            if self.sometimes(0.3):
                note = self.chance.standard_normal(len(time), np.float32) * np.exp(-30 * time)
            else:
                pitch = key * 2 ** (self.pick((0, 4, 7, 9)) / 12 + self.below(4))
                phase = np.float32(2 * np.pi * pitch) * time
                note = np.sin(phase + np.float32(self.chance.uniform(0, 4)) * np.sin(phase))
                note *= np.exp(np.float32(-self.chance.uniform(2, 9)) * time)
            audio[start : start + len(time)] += note
        if self.sometimes(0.5):
            singer = np.resize(stretched(self.talk(length // 2), 2.1), length)
            audio += singer * np.float32(0.7 * band_rms(audio) / band_rms(singer))
        return audio

    def _looped(self, audio: NDArray[Any], length: int) -> NDArray[Any]:
        return audio.take(np.arange(length) + self.below(len(audio)), mode="wrap")


def _shaped(audio: Samples, hertz: object, gains: object) -> Samples:
    size = fft.next_fast_len(len(audio), real=True)
    curve = np.interp(fft.rfftfreq(size, 1 / RATE), np.array(hertz), np.array(gains))
    return np.asarray(fft.irfft(fft.rfft(audio, size) * curve, size)[: len(audio)], np.float32)
