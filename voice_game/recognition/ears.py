"""A computer's ears. They keep the audio, and carry out what `listening/requests.py` asks."""

from collections.abc import Generator
from typing import Any, TypeVar

import numpy as np

from voice_game.audio.novelty import novelty
from voice_game.audio.samples import BLOCK, Samples, silence
from voice_game.listening import requests
from voice_game.listening.endpointer import Measure
from voice_game.listening.requests import Request
from voice_game.recognition import ear
from voice_game.recognition.front_end import FrontEnd
from voice_game.recognition.vosk_recogniser import Decoding, VoskRecogniser
from voice_game.registry import senses

T = TypeVar("T")


class Ears:
    def __init__(self, vosk: VoskRecogniser | None) -> None:
        """With no Vosk, the ear listens alone."""
        self._vosk, self._front_end = vosk, FrontEnd()
        self.senses = senses(with_vosk=vosk is not None)
        self.echo = self._front_end.echo
        self._utterance: list[Samples] = []
        self._decoding: Decoding | None = None
        self._feeding = False

    def measure(self, microphone: Samples, played: Samples) -> Measure:
        measure = self._front_end.process(microphone, played)
        if self._feeding:
            self._add(self._front_end.clean([1]))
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
        vosk, decoding = self._vosk, self._decoding
        match request:
            case requests.Prepare(expected) if vosk:
                vosk.prepare(expected)
            case requests.Sense(blocks):
                return self._front_end.signal(blocks)
            case requests.Begin(expected, lead, ages):
                self._utterance, self._feeding = [], True
                self._decoding = vosk.begin(expected) if vosk else None
                self._add(np.concatenate([silence(lead * BLOCK), self._front_end.clean(ages)]))
            case requests.Abandon():
                self._decoding, self._feeding = None, False
            case requests.Conclude():
                self._feeding = False
                frames = _frames(np.concatenate(self._utterance))
                return frames, decoding.finish() if decoding else ()
            case requests.Redecode(phrases):
                return decoding.again(phrases) if decoding else []
            case requests.DecodeEveryday() if decoding:
                return decoding.everyday()
            case requests.Overhear(blocks, played=True):
                return _frames(self.echo.played(blocks))
            case requests.Overhear(blocks):
                return _frames(self._front_end.raw(blocks))
            case requests.Novelty(blocks, played):
                return novelty(self._front_end.raw(blocks), self.echo.played(played))
            case requests.IsEcho(blocks):
                return self.echo.is_echo(blocks)
        return None

    def _add(self, audio: Samples) -> None:
        """The ear gets an utterance whole, and Vosk gets it as it comes."""
        self._utterance.append(audio)
        if self._decoding:
            self._decoding.feed(audio)


def _frames(audio: Samples) -> object:
    return np.exp(ear.hear(audio)).tolist()
