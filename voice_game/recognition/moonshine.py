"""Moonshine, the second opinion. It scores given sentences, and can also write one freely."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from voice_game import inference
from voice_game.audio.samples import LISTENING_RATE, Samples
from voice_game.downloads import derived, models
from voice_game.listening.evidence import Opinion
from voice_game.problem import Problem

Tokens = tuple[int, ...]

_START, _END = 1, 2
_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
# Time and memory follow the size of the tree, so the least likely sentences are left out.
_MOST_TOKENS = 48
_MOST_TOKENS_A_SECOND = 7
_LEAST_GOING_ON = 0.02
_PEAK = np.float32(0.5)


class Moonshine:
    def __init__(self, folder: Path) -> None:
        derived.prepare(models.MOONSHINE, folder)
        try:
            self._encoder = inference.session(folder / "encoder.onnx")
            self._scorer = inference.session(folder / "scorer.onnx")
            self._pieces: list[str] = json.loads((folder / "tokens.json").read_text("utf-8"))
        except Exception as error:  # onnxruntime raises nothing more exact.
            raise Problem(
                f"The model in {folder} cannot be loaded. Run `voice-game models` to mend it."
            ) from error
        self._numbers = {piece: number for number, piece in enumerate(self._pieces)}
        self._stops = [_END, *(self._numbers[mark] for mark in (".", ",", "!", "?", "..."))]
        self._word = lru_cache(maxsize=4096)(self._split)
        self._prior = lru_cache(maxsize=4096)(self._on_noise)
        hiss = np.random.default_rng(0).standard_normal(LISTENING_RATE // 2, np.float32)
        self._noise = self._encode(hiss)

    def score(self, audio: Samples, texts: Sequence[str]) -> dict[str, Opinion]:
        """Each text's score, for as many of the first as there is room for."""
        scores = self._scores(self._encode(audio), texts)
        return {t: own._replace(prior=self._prior(t.split()[0])) for t, own in scores.items()}

    def compare(self, audio: Samples, texts: Sequence[str]) -> dict[str, Opinion]:
        """As `score`, with each whole text's prior, for texts that differ in a later word."""
        scores, priors = (self._scores(on, texts) for on in (self._encode(audio), self._noise))
        return {text: own._replace(prior=priors[text].score) for text, own in scores.items()}

    def _on_noise(self, word: str) -> float:
        return self._scores(self._noise, [word]).get(word, [0.0])[0]

    def _scores(self, encoded: Any, texts: Sequence[str]) -> dict[str, Opinion]:
        tree: dict[Tokens, int] = {(_START,): 0}
        spelt: dict[str, list[Tokens]] = {}
        for text in texts:
            paths = [(_START, *tokens) for tokens in self._spellings(text)]
            steps = (path[:end] for path in paths for end in range(2, len(path) + 1))
            new = [step for step in dict.fromkeys(steps) if step not in tree]
            if len(tree) + len(new) <= _MOST_TOKENS:
                tree |= {step: len(tree) + index for index, step in enumerate(new)}
                spelt[text] = paths
        following = self._following(encoded, list(tree))
        # It often takes a short word for no speech at all, which says nothing of which word it was.
        nothing, following[0, _END] = float(following[0, _END]), -np.inf
        following[0] -= np.logaddexp.reduce(following[0])
        stop = np.logaddexp.reduce(following[:, self._stops], axis=1)
        # A text has no commas, so it is not blamed where one was expected.
        going_on = np.log(np.maximum(1 - np.exp(stop), _LEAST_GOING_ON))
        favourite = following.max(axis=1)

        def opinion(paths: list[Tokens]) -> Opinion:
            rows = [[tree[path[:end]] for end in range(1, len(path) + 1)] for path in paths]
            words = [following[r[:-1], path[1:]].sum() for r, path in zip(rows, paths, strict=True)]
            whole = [
                said + stop[r[-1]] - going_on[r[1:-1]].sum()
                for said, r in zip(words, rows, strict=True)
            ]
            best = rows[int(np.argmax(whole))]
            return Opinion(
                float(np.logaddexp.reduce(whole)),
                float(stop[best[-1]]),
                float(favourite[best[:-1]].sum()),
                nothing=nothing,
            )

        return {text: opinion(paths) for text, paths in spelt.items()}

    def transcribe(self, audio: Samples) -> str:
        """The likeliest words, one by one, with no word list. On noise it may invent some."""
        encoded, path = self._encode(audio), [_START]
        for _ in range(2 + len(audio) * _MOST_TOKENS_A_SECOND // LISTENING_RATE):
            steps = [tuple(path[:end]) for end in range(1, len(path) + 1)]
            if (token := int(self._following(encoded, steps)[-1].argmax())) == _END:
                break
            path.append(token)
        pieces = (self._pieces[token] for token in path if token < len(self._pieces))
        return "".join(p for p in pieces if not p.startswith("<")).replace(_SPACE, " ").strip()

    def _encode(self, audio: Samples) -> Any:
        # It is surer that a short word has ended if silence follows.
        padded = np.pad(audio * (_PEAK / np.abs(audio).max(initial=1e-6)), (0, LISTENING_RATE // 4))
        return self._encoder.run(None, {"input_values": padded[None]})[0]

    def _following(self, encoded: Any, tree: list[Tokens]) -> Any:
        """After each path of the tree, the log probability of every token."""
        sees = np.array([[path[: len(other)] == other for other in tree] for path in tree])
        inputs = {
            "input_ids": np.array([[path[-1] for path in tree]], np.int64),
            "encoder_hidden_states": encoded,
            "positions": np.array([len(path) - 1 for path in tree], np.int64),
            "mask": np.where(sees, 0, -1e9).astype(np.float32)[None, None],
        }
        return self._scorer.run(None, inputs)[0][0]

    def _spellings(self, text: str) -> Iterator[Tokens]:
        words = [w.capitalize() if w.split("'")[0] == "i" else w for w in text.split()]
        forms: list[tuple[str, ...]] = [(words[0].capitalize(), *words[1:])]
        if len(words) == 1:
            forms += [(text,), (str(_NUMBERS.index(text)),)] if text in _NUMBERS else [(text,)]
        for form in dict.fromkeys(forms):
            yield tuple(token for word in form for token in self._word(word))

    def _split(self, word: str) -> Tokens:
        """Byte-pair encoding: the pair with the lowest number is joined first."""
        pieces = [letter for letter in _SPACE + word if letter in self._numbers]
        while joins := [
            (self._numbers[a + b], at)
            for at, (a, b) in enumerate(pairwise(pieces))
            if a + b in self._numbers
        ]:
            _, at = min(joins)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return tuple(self._numbers[piece] for piece in pieces)
