"""Vosk, which writes each utterance down as it comes, from a list of likely sentences."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from voice_game.audio.levelling import Leveller
from voice_game.audio.samples import LISTENING_RATE, Samples, pcm16, silence
from voice_game.dialogue.turn import UNKNOWN
from voice_game.listening.evidence import Decode, Hypothesis
from voice_game.listening.expectation import Expectation
from voice_game.recognition.vosk_model import VoskModel
from voice_game.registry import everyday_sentences

# The model learnt from adults. Slowing a child's voice lengthens the vocal tract to match.
_SPEED = 0.9
_ALTERNATIVES = 20
# Vosk traces its best path at every call, so it is called less often than blocks come.
_LEAST_FED = LISTENING_RATE // 10


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self.model = VoskModel(folder)
        self._prepared: tuple[Expectation, _Grammar] | None = None
        self.everyday = lru_cache(maxsize=1)(self._everyday)

    def _everyday(self, seated: tuple[str, ...]) -> "_Grammar":
        return _Grammar(self.model, everyday_sentences(seated))

    def prepare(self, expectation: Expectation) -> None:
        if not self._prepared or self._prepared[0] is not expectation:
            self._prepared = None  # One question's decoders are freed before the next are made.
            self._prepared = expectation, _Grammar(self.model, expectation.anything)

    def begin(self, expectation: Expectation) -> "Decoding":
        self.prepare(expectation)
        assert self._prepared
        return Decoding(self, self._prepared[1], expectation.seated)


class _Grammar:
    """A list of phrases and its decoders. Changing a decoder's list would kill the process."""

    def __init__(self, model: VoskModel, phrases: Sequence[str]) -> None:
        words = {word for phrase in set(phrases) for word in phrase.split()}
        strange = {word for word in words if not (word.isascii() and model.knows(word))}
        known = [p for p in phrases if p and (not strange or strange.isdisjoint(p.split()))]
        # An empty list would kill it too.
        self._new = partial(model.decoder, json.dumps(known or [UNKNOWN]))
        self.idle = [self._new()]
        """Only a final result leaves a decoder with nothing of its last utterance."""

    def decoder(self) -> Any:
        return self.idle.pop() if self.idle else self._new()


class _Pass:
    def __init__(self, grammar: _Grammar) -> None:
        self._grammar, self._decoder = grammar, grammar.decoder()
        self._slower = soxr.ResampleStream(LISTENING_RATE * _SPEED, LISTENING_RATE, 1, quality="MQ")
        self._decoder.SetMaxAlternatives(_ALTERNATIVES)

    def feed(self, audio: Samples, last: bool = False) -> None:
        self._decoder.AcceptWaveform(pcm16(self._slower.resample_chunk(audio, last)))

    def finish(self, rest: Samples) -> list[Hypothesis]:
        self.feed(rest, last=True)
        # Vosk writes its numbers with the locale's decimal mark.
        result = json.loads(re.sub(r"(?<=\d),(?=\d)", ".", self._decoder.FinalResult()))
        self._grammar.idle.append(self._decoder)
        found = [
            Hypothesis(a["text"].strip(), a["confidence"]) for a in result.get("alternatives", ())
        ]
        return found or [Hypothesis("", 0.0)]


class Decoding:
    def __init__(self, vosk: VoskRecogniser, grammar: _Grammar, seated: tuple[str, ...]) -> None:
        self._vosk, self._seated, self._leveller = vosk, seated, Leveller()
        self._pass, self._waiting = _Pass(grammar), silence(0)
        self._blocks: list[Samples] = []

    def feed(self, block: Samples) -> None:
        self._blocks.append(self._leveller.process(block))
        self._waiting = np.concatenate([self._waiting, self._blocks[-1]])
        if len(self._waiting) >= _LEAST_FED:
            self._pass.feed(self._waiting)
            self._waiting = silence(0)

    def finish(self) -> Decode:
        return self._pass.finish(self._waiting)

    def again(self, phrases: Sequence[str]) -> list[Hypothesis]:
        return self._once_more(_Grammar(self._vosk.model, phrases))

    def everyday(self) -> list[Hypothesis]:
        return self._once_more(self._vosk.everyday(self._seated))

    def _once_more(self, grammar: _Grammar) -> list[Hypothesis]:
        return _Pass(grammar).finish(np.concatenate(self._blocks))
