"""A computer's ears. They keep the audio, and carry out what `listening/requests.py` asks."""

from collections.abc import Generator
from time import monotonic
from typing import Any, TypeVar

import numpy as np

from voice_game.audio.bandwidth import Widener, lacks_bass
from voice_game.audio.levelling import Leveller
from voice_game.audio.samples import BLOCK, LISTENING_RATE, Samples, resample, silence
from voice_game.audio.tempo import halved
from voice_game.listening import requests, trimming
from voice_game.listening.endpointer import Measure
from voice_game.listening.evidence import Decodes
from voice_game.listening.requests import Begin, Request
from voice_game.recognition.front_end import FrontEnd
from voice_game.recognition.moonshine import Encoded
from voice_game.recognition.recogniser import Recognisers

# Moonshine does best with little more than the speech, and with a high voice slowed.
_SKIPPED_LEAD, _CHILD_SPEED = (trimming.LEAD - 6) * BLOCK, 0.9
_DELAY_SMOOTHING = 0.3

T = TypeVar("T")


class _Utterance:
    """Levels one utterance, and feeds it to the first recogniser as it comes."""

    def __init__(self, begin: Begin, recognisers: Recognisers, widener: Widener | None) -> None:
        self._begin, self._recognisers, self._widener = begin, recognisers, widener
        self._leveller, self._encoded = Leveller(), list[Encoded]()
        self.low_pitch = begin.signal.low_pitch
        self.decoding = recognisers.first.begin(begin.expected, self.low_pitch)
        self._plain, self._fed = [silence(begin.silence * BLOCK)], [silence(begin.silence * BLOCK)]
        self.decoding.feed(self._fed[0])

    def add(self, plain: Samples, clean: Samples) -> None:
        audio = self._leveller.process(clean)
        self._plain.append(plain)
        self._fed.append(self._widener.process(audio) if self._widener else audio)
        self.decoding.feed(self._fed[-1])

    def hurry(self) -> Decodes:
        self._plain, self._encoded = [_hurried(np.concatenate(self._plain))], []
        self.decoding = self._recognisers.first.begin(self._begin.expected, self.low_pitch)
        self.decoding.feed(_hurried(np.concatenate(self._fed)))
        return self.decoding.finish()

    def encoded(self) -> Encoded:
        assert self._recognisers.second
        if not self._encoded:
            speed = 1.0 if self.low_pitch else _CHILD_SPEED
            plain = np.concatenate(self._plain)[_SKIPPED_LEAD:]
            audio = resample(plain, LISTENING_RATE * speed, LISTENING_RATE)
            self._encoded = [self._recognisers.second.encode(audio)]
        return self._encoded[0]


def _hurried(audio: Samples) -> Samples:
    lead = trimming.LEAD * BLOCK
    return np.concatenate([audio[:lead], halved(audio[lead:]), audio[-4 * BLOCK :]])


class Ears:
    def __init__(self, recognisers: Recognisers) -> None:
        self._recognisers = recognisers
        self._front_end = FrontEnd(recognisers.detector)
        self.echo = self._front_end.echo
        self.delay_s = 0.0
        """How long a decoding has lately taken to finish."""
        self._utterance: _Utterance | None = None
        self._feeding = False

    def measure(self, microphone: Samples, played: Samples) -> Measure:
        measure = self._front_end.process(microphone, played)
        if self._utterance and self._feeding:
            self._add(self._utterance, [1])
        return measure

    def serve(self, asking: Generator[Any, Any, T]) -> Generator[Any, None, T]:
        """Carries out the requests among these actions, and passes the others on."""
        result = None
        while True:
            try:
                action = asking.send(result)
            except StopIteration as stop:
                return stop.value  # type: ignore[no-any-return]
            result = self._do(action) if isinstance(action, Request) else None
            if not isinstance(action, Request) or isinstance(action, requests.Weighed):
                yield action

    def _do(self, request: Request) -> object:
        match request:
            case requests.Prepare(expected):
                self._recognisers.first.prepare(expected)
            case requests.Sense(blocks):
                signal = self._front_end.signal(blocks)
                if self._utterance and not self._feeding:
                    self._utterance.low_pitch = signal.low_pitch
                return signal
            case Begin(ages=ages, signal=signal):
                thin = signal.narrow and lacks_bass(self._front_end.raw(len(ages)))
                widener = Widener(thin) if signal.narrow else None
                self._utterance = _Utterance(request, self._recognisers, widener)
                self._add(self._utterance, list(ages))
                self._feeding = True
            case requests.Abandon():
                self._utterance = None
            case requests.IsEcho(blocks):
                return self.echo.is_echo(blocks)
            case _ if self._utterance:
                return self._examine(request, self._utterance)
        return None

    def _examine(self, request: Request, utterance: _Utterance) -> object:
        second = self._recognisers.second
        match request:
            case requests.Conclude():
                self._feeding, began = False, monotonic()
                decodes = utterance.decoding.finish()
                self.delay_s += _DELAY_SMOOTHING * (monotonic() - began - self.delay_s)
                return decodes
            case requests.Hurry():
                return utterance.hurry()
            case requests.Redecode(phrases):
                return utterance.decoding.again(phrases)
            case requests.DecodeEveryday():
                return utterance.decoding.everyday()
            case requests.Spot():
                return self._recognisers.spotter(utterance.encoded().midway)
            case requests.Write() if second:
                return second.write(utterance.encoded())
            case requests.Score(texts, whole_priors) if second:
                return second.score(utterance.encoded(), texts, whole_priors)
        return None

    def _add(self, utterance: _Utterance, ages: list[int]) -> None:
        utterance.add(self._front_end.plain(ages), self._front_end.clean(ages))
