"""PocketSphinx, which needs no download. It stands in when no model can be had.

Its grammar is the question's likely sentences, beside a filler: a loop of bare speech sounds,
on which other talk lands instead of on an answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from voice_game.audio.samples import LISTENING_RATE, Samples, pcm16, resample
from voice_game.dialogue.turn import UNKNOWN
from voice_game.listening.evidence import Decode, Decodes, Hypothesis
from voice_game.listening.expectation import Expectation

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z"
_FILLERS = {f"+{sound}": sound for sound in f"{_VOWELS} {_CONSONANTS}".split()}
# The odds of each filler sound. Raising them ignores more answers, and more chatter.
FILLER_ODDS = 1e-31
# The odds of anything but a bare answer or "stop", and of each word in it.
SENTENCE_ODDS, WORD_ODDS = 1e-25, 1e-2
_MOST_SENTENCES = 900
_CHILD_SPEED = 0.85
_SOUNDS_A_WORD = 3
_START, _END, _FILLING = 0, 1, 2


class SphinxRecogniser:
    name = "pocketsphinx"

    def __init__(self) -> None:
        import pocketsphinx

        dictionary = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
        entries = (line.partition(" ") for line in dictionary.read_text("utf-8").splitlines())
        self._pronunciations = {word: sounds for word, _, sounds in entries} | _FILLERS
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", bestpath=False)
        self._expectation: Expectation | None = None

    def knows(self, word: str) -> bool:
        return word in self._pronunciations

    def prepare(self, expectation: Expectation) -> None:
        if expectation is not self._expectation:
            common = Counter(expectation.sentences).most_common(_MOST_SENTENCES)
            odds = {text: SENTENCE_ODDS * WORD_ODDS ** len(text.split()) for text, _ in common}
            self.load_grammar(odds | dict.fromkeys(expectation.answers, 1.0))
            self._expectation = expectation

    def begin(self, expectation: Expectation, low_pitch: bool) -> "_Decoding":
        self.prepare(expectation)
        return _Decoding(self, 1.0 if low_pitch else _CHILD_SPEED)

    def decode(self, audio: Samples) -> list[str]:
        self._decoder.reinit_feat()  # Forgets the last utterance's noise.
        self._decoder.start_utt()
        self._decoder.process_raw(pcm16(audio), full_utt=True)
        self._decoder.end_utt()
        found = self._decoder.hyp()
        return list(found.hypstr.split()) if found else []

    def load_grammar(self, odds: dict[str, float]) -> None:
        self._expectation = None
        odds = {text: p for text, p in odds.items() if text and all(map(self.knows, text.split()))}
        for word in {*_FILLERS, *(word for text in odds for word in text.split())}:
            for variant in filter(self.knows, (word, f"{word}(2)")):
                if not self._decoder.lookup_word(variant):
                    self._decoder.add_word(variant, self._pronunciations[variant], update=False)
        grammar = self._decoder.create_fsg("question", _START, _END, list(_transitions(odds)))
        self._decoder.add_fsg("question", grammar)
        self._decoder.activate_search("question")


class _Decoding:
    """PocketSphinx levels an utterance as a whole, so it decodes only at the end."""

    def __init__(self, recogniser: SphinxRecogniser, speed: float) -> None:
        self._recogniser, self._speed = recogniser, speed
        self._blocks: list[Samples] = []

    def feed(self, block: Samples) -> None:
        self._blocks.append(block)

    def finish(self) -> Decodes:
        audio = resample(np.concatenate(self._blocks), LISTENING_RATE * self._speed, LISTENING_RATE)
        words = self._recogniser.decode(audio)
        if not words or words[0] in _FILLERS:
            words = [UNKNOWN] * (1 + len(words) // _SOUNDS_A_WORD)
        return Decodes(free=[Hypothesis(" ".join(words))])

    def again(self, phrases: Sequence[str]) -> Decode:
        self._recogniser.load_grammar(dict.fromkeys(phrases, 1.0))
        return self.finish().free

    def everyday(self) -> Decode:
        return ()


def _transitions(odds: dict[str, float]) -> Iterator[tuple[int, int, float, str]]:
    """A tree of the sentences, so that those that begin alike are searched once."""
    for filler in _FILLERS:
        for source in (_START, _FILLING):
            yield from ((source, to, FILLER_ODDS, filler) for to in (_FILLING, _END))
    states: dict[tuple[str, ...], int] = {}
    for text, odds_of_text in sorted(odds.items(), key=lambda entry: -entry[1]):
        *leading, last = text.split()
        state, owed = _START, odds_of_text
        for length, word in enumerate(leading, 1):
            # Bare answers get a branch of their own, because the odds are paid on entering it.
            prefix = (str(odds_of_text), *leading[:length])
            if prefix not in states:
                states[prefix] = _FILLING + 1 + len(states)
                yield state, states[prefix], owed, word
            state, owed = states[prefix], 1.0
        yield state, _END, owed, last
