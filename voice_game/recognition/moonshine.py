"""Moonshine, the second opinion. It scores given sentences, and can also write one freely."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voice_game import inference
from voice_game.audio.samples import LISTENING_RATE, Samples
from voice_game.downloads import derived, models
from voice_game.listening.evidence import Opinion, Written
from voice_game.problem import Problem

Tokens = tuple[int, ...]
Layers = dict[str, Any]

_START, _END, _PAST = 1, 2, "past_key_values"
_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
# Time and memory follow the size of the tree, so the least likely sentences are left out.
_MOST_TOKENS = 56
_MOST_TOKENS_A_SECOND = 7
_LEAST_GOING_ON = 0.02
_PEAK = np.float32(0.5)


class Encoded(NamedTuple):
    """An utterance, as each layer of the decoder attends to it."""

    layers: Layers
    seconds: float
    midway: Any
    """Each frame, half way through the encoder."""


def _assume_speech(first: Any) -> float:
    """It often takes a short word for no speech at all, which says nothing of which word it was.

    This rules that out in place, and returns how likely it was.
    """
    nothing, first[_END] = float(first[_END]), -np.inf
    first -= np.log(max(1 - np.exp(nothing), float(np.exp(first.max()))))
    return nothing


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
        self._no_past = {
            given.name: np.zeros((1, given.shape[1], 0, given.shape[3]), np.float32)
            for given in self._scorer.get_inputs()
            if ".decoder." in given.name
        }
        self._word = lru_cache(maxsize=4096)(self._split)
        self._prior = lru_cache(maxsize=4096)(self._on_noise)
        hiss = np.random.default_rng(0).standard_normal(LISTENING_RATE // 2, np.float32)
        self._noise = self.encode(hiss)

    def encode(self, audio: Samples) -> Encoded:
        # It is surer that a short word has ended if silence follows.
        padded = np.pad(audio * (_PEAK / np.abs(audio).max(initial=1e-6)), (0, LISTENING_RATE // 4))
        *layers, [midway] = self._encoder.run(None, {"input_values": padded[None]})
        names = (out.name.replace("present", _PAST) for out in self._encoder.get_outputs()[:-1])
        return Encoded(dict(zip(names, layers, strict=True)), len(audio) / LISTENING_RATE, midway)

    def score(
        self, encoded: Encoded, texts: Sequence[str], whole_priors: bool = False
    ) -> dict[str, Opinion]:
        """Each text's score, for as many of the first as there is room for."""
        scores = self._scores(encoded, texts)
        if whole_priors:
            priors = self._scores(self._noise, texts)
            return {text: own._replace(prior=priors[text].score) for text, own in scores.items()}
        return {t: own._replace(prior=self._prior(t.split()[0])) for t, own in scores.items()}

    def write(self, encoded: Encoded) -> Written:
        """The likeliest words, one by one. Each step reuses what the steps before it worked out."""
        path, cache, score, nothing = [_START], self._no_past, 0.0, 0.0
        for at in range(3 + round(encoded.seconds * _MOST_TOKENS_A_SECOND)):
            [following], cache = self._step(encoded, path[-1:], [at], np.ones((1, at + 1)), cache)
            nothing = nothing if at else _assume_speech(following)
            token = int(following.argmax())
            # As in `score`, the words count, and which mark follows them does not.
            ending = token in self._stops
            score += np.logaddexp.reduce(following[self._stops]) if ending else following[token]
            if token == _END:
                break
            path.append(token)
        pieces = (self._pieces[token] for token in path if token < len(self._pieces))
        text = "".join(p for p in pieces if not p.startswith("<")).replace(_SPACE, " ")
        return Written(text.strip(), float(score), nothing)

    def _on_noise(self, word: str) -> float:
        return self._scores(self._noise, [word]).get(word, [0.0])[0]

    def _scores(self, encoded: Encoded, texts: Sequence[str]) -> dict[str, Opinion]:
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
        _assume_speech(following[0])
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
            )

        return {text: opinion(paths) for text, paths in spelt.items()}

    def _following(self, encoded: Encoded, tree: list[Tokens]) -> Any:
        """After each path of the tree, the log probability of every token."""
        sees = np.array([[path[: len(other)] == other for other in tree] for path in tree])
        tokens, positions = [path[-1] for path in tree], [len(path) - 1 for path in tree]
        return self._step(encoded, tokens, positions, sees, self._no_past)[0]

    def _step(
        self, encoded: Encoded, tokens: list[int], positions: list[int], sees: Any, past: Layers
    ) -> tuple[Any, Layers]:
        inputs = {
            "input_ids": np.array([tokens], np.int64),
            "positions": np.array(positions, np.int64),
            "mask": np.where(sees, 0, -1e9).astype(np.float32)[None, None],
        }
        following, *layers = self._scorer.run(None, inputs | encoded.layers | past)
        return following[0], dict(zip(past, layers, strict=True))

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
