"""A computer's ears. They keep the audio, and carry out what `listening/requests.py` asks."""

from collections import deque
from collections.abc import Generator
from typing import Any, TypeVar

import numpy as np

from voice_game.audio.bandwidth import Widener, lacks_bass
from voice_game.audio.levelling import Leveller
from voice_game.audio.samples import BLOCK, Samples, silence
from voice_game.listening import requests
from voice_game.listening.endpointer import Measure
from voice_game.listening.requests import Begin, Request
from voice_game.recognition import ear
from voice_game.recognition.front_end import FrontEnd
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.registry import senses

T = TypeVar("T")
_PLAYED_KEPT = 100


class _Utterance:
    """The ear gets it whole, with its noise left in. Vosk gets it as it comes, cleaned."""

    def __init__(self, begin: Begin, vosk: VoskRecogniser | None, widener: Widener | None) -> None:
        self._leveller, self._widener = Leveller(), widener
        self.plain = [silence(begin.silence * BLOCK)]
        self.decoding = vosk and vosk.begin(begin.expected, begin.signal.low_pitch)
        if self.decoding:
            self.decoding.feed(self.plain[0])

    def add(self, plain: Samples, clean: Samples) -> None:
        self.plain.append(plain)
        if self.decoding:
            audio = self._leveller.process(clean)
            self.decoding.feed(self._widener.process(audio) if self._widener else audio)


class Ears:
    def __init__(self, vosk: VoskRecogniser | None) -> None:
        """With no Vosk, the ear listens alone."""
        self._vosk, self._front_end = vosk, FrontEnd()
        self.senses = senses(with_vosk=vosk is not None)
        self.echo = self._front_end.echo
        self._utterance: _Utterance | None = None
        self._feeding = False
        self._played = deque[Samples](maxlen=_PLAYED_KEPT)

    def measure(self, microphone: Samples, played: Samples) -> Measure:
        self._played.append(played)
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
        vosk, decoding = self._vosk, self._utterance and self._utterance.decoding
        match request:
            case requests.Prepare(expected) if vosk:
                vosk.prepare(expected)
            case requests.Sense(blocks):
                return self._front_end.signal(blocks)
            case Begin(ages=ages, signal=signal):
                thin = signal.narrow and lacks_bass(self._front_end.raw(len(ages)))
                self._utterance = _Utterance(
                    request, vosk, Widener(thin) if signal.narrow else None
                )
                self._add(self._utterance, list(ages))
                self._feeding = True
            case requests.Abandon():
                self._utterance = None
            case requests.Conclude() if self._utterance:
                self._feeding = False
                frames = _frames(np.concatenate(self._utterance.plain))
                return frames, decoding.finish() if decoding else ()
            case requests.Redecode(phrases):
                return decoding.again(phrases) if decoding else []
            case requests.DecodeEveryday() if decoding:
                return decoding.everyday()
            case requests.Overhear(blocks, played=True):
                return _frames(np.concatenate([*self._played][-blocks:]))
            case requests.Overhear(blocks):
                return _frames(self._front_end.raw(blocks))
            case requests.IsEcho(blocks):
                return self.echo.is_echo(blocks)
        return None

    def _add(self, utterance: _Utterance, ages: list[int]) -> None:
        utterance.add(self._front_end.plain(ages), self._front_end.clean(ages))


def _frames(audio: Samples) -> object:
    return np.exp(ear.hear(audio)).tolist()
