"""PocketSphinx, which needs no download. It stands in when there is no Vosk model.

The question's likely sentences become a small bigram model. Everyday words and bare speech
sounds are its filler: other talk lands on them instead of on an answer.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from voice_game.audio.samples import LISTENING_RATE, Samples, pcm16, resample
from voice_game.speech.recognition import UNKNOWN, Expectation, Guess
from voice_game.speech.scratch import scratch_folder

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z"
_SOUNDS = f"{_VOWELS} {_CONSONANTS}".split()
# How many sightings each filler counts for. More ignores more chatter, and more answers too.
_CHATTER_WEIGHT, _SOUND_WEIGHT = 0.05, 0.5
_ANSWER_REPEATS = 4000
_BACKOFF = 0.1
_MAN_BELOW_HZ, _CHILD_SPEED = 180, 0.84
# A transcript this sparse has skipped over speech that it could not place.
_SECONDS_A_WORD, _SPARE_S = 0.45, 0.6


class SphinxRecogniser:
    def __init__(self, chatter: Sequence[str]) -> None:
        import pocketsphinx

        self._chatter = chatter
        dictionary = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
        entries = (line.partition(" ") for line in dictionary.read_text("utf-8").splitlines())
        self._pronunciations = {word: sounds for word, _, sounds in entries}
        self._pronunciations |= {f"+{sound}": sound for sound in _SOUNDS}
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, loglevel="FATAL", bestpath=False)
        self._expectation: Expectation | None = None

    def knows(self, word: str) -> bool:
        return word in self._pronunciations

    def begin(self, expectation: Expectation, pitch_hz: float | None) -> "_Decoding":
        if expectation is not self._expectation:
            self._prepare(expectation)
            self._expectation = expectation
        speed = 1.0 if pitch_hz and pitch_hz < _MAN_BELOW_HZ else _CHILD_SPEED
        return _Decoding(self, speed)

    def decode(self, audio: Samples) -> list[str]:
        self._decoder.start_utt()
        self._decoder.process_raw(pcm16(audio), full_utt=True)
        self._decoder.end_utt()
        found = self._decoder.hyp()
        return [
            UNKNOWN if w.startswith("+") else w for w in (found.hypstr.split() if found else ())
        ]

    def _prepare(self, expectation: Expectation) -> None:
        examples: Counter[str] = Counter([*expectation.sentences, *expectation.phrases])
        for answer in expectation.answers:
            examples[answer] += _ANSWER_REPEATS // len(expectation.answers)
        weights: dict[str, float] = dict.fromkeys(self._chatter, _CHATTER_WEIGHT)
        weights |= {f"+{sound}": _SOUND_WEIGHT for sound in _SOUNDS}
        weights |= examples
        weights = {text: n for text, n in weights.items() if all(map(self.knows, text.split()))}
        for word in {word for text in weights for word in text.split()}:
            for variant in filter(self.knows, (word, f"{word}(2)")):
                if not self._decoder.lookup_word(variant):
                    self._decoder.add_word(variant, self._pronunciations[variant], update=False)
        with scratch_folder() as folder:
            path = Path(folder, "question.arpa")
            path.write_text("\n".join(_arpa(weights)), "utf-8")
            self._decoder.add_lm_file("question", str(path))
        self._decoder.activate_search("question")


class _Decoding:
    """PocketSphinx levels an utterance as a whole, so it decodes only at the end."""

    def __init__(self, recogniser: SphinxRecogniser, speed: float) -> None:
        self._recogniser, self._speed = recogniser, speed
        self._blocks: list[Samples] = []

    def feed(self, block: Samples) -> None:
        self._blocks.append(block)

    def guess(self, spoken_s: float) -> Guess:
        audio = resample(np.concatenate(self._blocks), LISTENING_RATE * self._speed, LISTENING_RATE)
        words = self._recogniser.decode(audio)
        return Guess(" ".join(words), sure=spoken_s <= len(words) * _SECONDS_A_WORD + _SPARE_S)


def _arpa(weights: dict[str, float]) -> Iterator[str]:
    words: dict[str, float] = {}
    pairs: dict[tuple[str, str], float] = {}
    for text, weight in weights.items():
        sentence = ["<s>", *text.split(), "</s>"]
        for word in sentence:
            words[word] = words.get(word, 0) + weight
        for pair in pairwise(sentence):
            pairs[pair] = pairs.get(pair, 0) + weight
    total = sum(words.values())
    yield from ("\\data\\", f"ngram 1={len(words)}", f"ngram 2={len(pairs)}", "", "\\1-grams:")
    for word, count in sorted(words.items()):
        yield f"{math.log10(count / total):.3f} {word} {math.log10(_BACKOFF):.3f}"
    yield from ("", "\\2-grams:")
    for (first, second), count in sorted(pairs.items()):
        yield f"{math.log10((1 - _BACKOFF) * count / words[first]):.3f} {first} {second}"
    yield from ("", "\\end\\", "")
