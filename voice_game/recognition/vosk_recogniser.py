"""Vosk, decoding each utterance side by side against narrow and wide word lists."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import soxr

from voice_game.audio.samples import LISTENING_RATE, Samples, pcm16, silence
from voice_game.listening.evidence import Decodes, Hypothesis
from voice_game.listening.expectation import UNKNOWN, Expectation
from voice_game.recognition.vosk_model import VoskModel

# The model learnt from adults. Slowing a child's voice lengthens the vocal tract to match.
_MAN_SPEEDS, _CHILD_SPEEDS = (1.0, 0.9), (0.85, 0.95)
_ALTERNATIVES = 20
_LONGEST_BARE_ANSWER_S = 1.8


class VoskRecogniser:
    name = "vosk"

    def __init__(self, folder: Path, chatter: Sequence[str]) -> None:
        self._model = VoskModel(folder)
        self._chatter = tuple(chatter)
        self._prepared: tuple[Expectation, tuple[str, str, str]] | None = None

    def knows(self, word: str) -> bool:
        return self._model.knows(word)

    def begin(self, expectation: Expectation, low_pitch: bool) -> "_Decoding":
        narrow, likely, wide = self._grammars(expectation)
        speeds = _MAN_SPEEDS if low_pitch else _CHILD_SPEEDS
        return _Decoding(
            [self._pass(narrow, speed) for speed in speeds],
            self._pass(likely, speeds[0]),
            self._pass(wide, speeds[0]),
        )

    def _pass(self, grammar: str, speed: float) -> "_Pass":
        # Always a new recogniser: changing the grammar of a used one kills the process.
        return _Pass(self._model.decoder(grammar), speed)

    def _grammars(self, expectation: Expectation) -> tuple[str, str, str]:
        if not self._prepared or self._prepared[0] is not expectation:
            grammars = (
                self._grammar(expectation.answers),
                self._grammar(expectation.sentences),
                self._grammar(expectation.anything(self._chatter)),
            )
            self._prepared = expectation, grammars
        return self._prepared[1]

    def _grammar(self, phrases: Iterable[str]) -> str:
        """Never empty, which kills the process too."""
        phrases = list(phrases)
        words = {word for phrase in set(phrases) for word in phrase.split()}
        strange = {word for word in words if not (word.isascii() and self.knows(word))}
        known = [p for p in phrases if p and (not strange or strange.isdisjoint(p.split()))]
        return json.dumps(known or [UNKNOWN])


class _Pass:
    def __init__(self, recogniser: Any, speed: float) -> None:
        self._recogniser = recogniser
        self._slower = soxr.ResampleStream(LISTENING_RATE * speed, LISTENING_RATE, 1, quality="MQ")
        recogniser.SetMaxAlternatives(_ALTERNATIVES)

    def feed(self, audio: Samples, last: bool = False) -> None:
        self._recogniser.AcceptWaveform(pcm16(self._slower.resample_chunk(audio, last)))

    def finish(self) -> list[Hypothesis]:
        self.feed(silence(0), last=True)
        # Vosk writes its numbers with the locale's decimal mark.
        result = json.loads(re.sub(r"(?<=\d),(?=\d)", ".", self._recogniser.FinalResult()))
        found = [
            Hypothesis(a["text"].strip(), a["confidence"]) for a in result.get("alternatives", ())
        ]
        return found or [Hypothesis("", 0.0)]


class _Decoding:
    def __init__(self, narrow: list[_Pass], likely: _Pass, wide: _Pass) -> None:
        self._narrow, self._likely, self._wide = narrow, likely, wide
        self._seconds = 0.0

    def feed(self, block: Samples) -> None:
        self._seconds += len(block) / LISTENING_RATE
        if self._seconds > _LONGEST_BARE_ANSWER_S:
            self._narrow = []
        for decode in (*self._narrow, self._likely, self._wide):
            decode.feed(block)

    def finish(self) -> Decodes:
        narrow = [decode.finish() for decode in self._narrow]
        return Decodes(narrow, self._likely.finish(), self._wide.finish())
