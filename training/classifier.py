"""Fits the classifier to the sentences in prompts/examples/, and writes its table.

A word's weights have two parts. One is its own, and the other is a function of MiniLM's vector for
that word alone, which is how words that no example has get theirs. They are added together here, so
play needs no model.
"""

import random
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse, special
from tokenizers import Tokenizer

from training.blind import BLIND, in_the_blind_sets
from voice_game import language
from voice_game.core import COLOURS
from voice_game.downloads.transfer import Remote, fetch
from voice_game.language.classifier import ASIDE, IT, NAME, PLAYER, RARE, STEP, features, timed
from voice_game.language.text import words
from voice_game.registry import examples, game_names, load_registry, read_prompts
from voice_game.synthesis import inference

TABLE = Path(language.__file__).with_name("classifier.tsv")
_HUB = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main"
_MINILM = (
    Remote(
        (f"{_HUB}/onnx/model_quantized.onnx",),
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    Remote(
        (f"{_HUB}/tokenizer.json",),
        711_661,
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ),
)
COMMON_WORDS, DIMENSIONS, LEAST_USES = 9000, 256, 3
_DENYING = (
    *("don't {}", "please don't {}", "do not {}", "no need to {}", "i didn't say {}", "never {}"),
    *("i didn't ask you to {}", "we don't want to {}", "i don't want you to {}", "let's not {}"),
    *("i wasn't asking you to {}", "nobody said {}", "we're not going to {}", "{} no way"),
    *("you don't have to {}", "i'd rather you didn't {}", "{} no don't", "{} absolutely not"),
)
DECAY, VECTOR_SCALE, STEPS, LEAST_WEIGHT = 0.06, 2.0, 200, 0.3


def _views(sentence: str, terms: set[str], names: Set[str]) -> Iterator[list[str]]:
    """The sentence as it is, and as it looks when a word in it is an option or a player's name."""
    # Each sentence has its own dice, so that one more example disturbs no other.
    chance = random.Random(sentence)
    said = [
        word
        for piece in sentence.split()
        for word in ([piece] if piece in (IT, PLAYER, NAME) else _spelt(piece))
    ]
    said = [NAME if word in names else word for word in said]
    yield said
    if PLAYER in said and chance.random() < 0.3:
        yield [NAME if word == PLAYER else word for word in said]
    masks = [IT if w in terms else PLAYER if w in COLOURS else w for w in said]
    # In "I'm back", the word that could be an option is all the meaning.
    if masks != said and IT not in said and len(said) > 2:
        yield masks
    if chance.random() < 0.15 and len(said) > 3:
        at = chance.randrange(len(said))
        yield [*said[:at], RARE, *said[at + 1 :]]


def _denials(labelled: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Short requests turned into denials of themselves, which ask for nothing or the opposite."""
    opposites = load_registry().catalogue.denials
    for label, text in labelled:
        chance = random.Random(text)
        plain = not re.search(r"n't|\b(no|not|never|stop|too|enough|can|could|i|we|it's)\b", text)
        if label in opposites and plain and text.count(" ") < 5 and chance.random() < 0.12:
            yield opposites[label] or ASIDE, chance.choice(_DENYING).replace("{}", text)


def _spelt(piece: str) -> Sequence[str]:
    return [PLAYER, "is"] if piece.startswith(PLAYER) else words(piece)


def _vectors(used: set[str], folder: Path) -> tuple[list[str], Any]:
    folder.mkdir(parents=True, exist_ok=True)
    for remote in _MINILM:
        fetch(remote, folder / remote.name, lambda _: None)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    numbers = tokenizer.get_vocab()  # In order of how common they are.
    common = [w for w in sorted(numbers, key=numbers.__getitem__) if re.fullmatch("[a-z]{2,}", w)]
    known = sorted({*used, *common[:COMMON_WORDS]})
    session, rows = inference.session(folder / "model_quantized.onnx"), []
    for word in known:
        ids = np.array([tokenizer.encode(word).ids])
        inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        rows.append(session.run(None, inputs)[0][0].mean(axis=0))
    vectors = np.array(rows) / np.linalg.norm(rows, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.svd(vectors, full_matrices=False)[2][:DIMENSIONS]
    return known, VECTOR_SCALE * vectors @ axes.T


def fitted(labelled: list[tuple[str, str]], work: Path) -> str:
    """The table's text, for these pairs of a label and a sentence."""
    entries = [read_prompts(game)["terms"] for game in game_names()]
    terms = {p for e in entries for key, term in e.items() for p in (key, *term.get("heard", ()))}
    first_names = load_registry().catalogue.first_names - terms
    labelled = [*labelled, *_denials(labelled)]
    rows = [(label, view) for label, text in labelled for view in _views(text, terms, first_names)]
    labels = sorted({label for label, _ in rows})
    uses = Counter(feature for _, view in rows for feature in set(features(timed(view))))
    known, vectors = _vectors({word for _, view in rows for word in view}, work / "minilm")
    names = [*known, *sorted({f for f, n in uses.items() if n >= LEAST_USES} - {*known})]
    column = {name: at for at, name in enumerate(names)}
    cells = [
        ((len(view) + 1) ** -0.5, row, column[feature])
        for row, (_, view) in enumerate(rows)
        for feature in set(features(timed(view))) & column.keys()
    ]
    values, *where = zip(*cells, strict=True)
    x = sparse.csr_array((values, where), (len(rows), len(names)), np.float32)
    weights, bias = _regress(x, vectors, [labels.index(label) for label, _ in rows], len(labels))
    lines = ["{labels}\t" + " ".join(labels), "{bias}\t" + _packed(bias)]
    packed = ((name, _packed(row)) for name, row in zip(names, weights, strict=True))
    lines += (f"{name}\t{row}" for name, row in packed if row or column[name] < len(known))
    return "\n".join(lines) + "\n"


def _regress(x: Any, vectors: Any, answers: list[int], count: int) -> tuple[Any, Any]:
    dense, across = x[:, : len(vectors)] @ vectors, x.T.tocsr()
    own, rows = x.shape[1], np.arange(len(answers))
    # Common features would take all of each step, so the search is over rescaled weights.
    scale = np.concatenate([(x * x).sum(axis=0), (dense * dense).sum(axis=0), [len(answers)]])
    scale = ((0.05 * scale + 4 * DECAY) ** -0.5).astype(np.float32)[:, None]

    def loss(flat: Any) -> tuple[float, Any]:
        w = flat.reshape(-1, count).astype(np.float32) * scale
        logs = special.log_softmax(x @ w[:own] + dense @ w[own:-1] + w[-1], axis=1)
        error = np.exp(logs)
        error[rows, answers] -= 1
        slope = np.vstack([across @ error, dense.T @ error, error.sum(axis=0)]) + DECAY * w
        total = DECAY / 2 * np.square(w).sum(dtype=float) - logs[rows, answers].sum(dtype=float)
        return total, (slope * scale).ravel().astype(float)

    options = {"maxiter": STEPS, "maxcor": 4}
    found = optimize.minimize(
        loss, np.zeros(len(scale) * count), jac=True, method="L-BFGS-B", options=options
    )
    w = found.x.reshape(-1, count) * scale
    w[: len(vectors)] += vectors @ w[own:-1]
    return w[:own], w[-1]


def _packed(weights: Any) -> str:
    weights = weights - np.median(weights)
    kept = np.flatnonzero(np.abs(weights) >= LEAST_WEIGHT)
    steps = np.round(weights[kept] / STEP) + 128
    # Clipping would blunt the very words that name a request.
    assert ((steps >= 0) & (steps < 256)).all(), f"Raise STEP, to hold {np.abs(weights).max():.0f}."
    return b64encode(np.column_stack([kept, steps]).astype(np.uint8).tobytes()).decode()


def fit(work: Path) -> None:
    if shared := in_the_blind_sets():
        raise SystemExit(f"{len(shared)} examples are in {BLIND}. Take them out of the examples.")
    TABLE.write_text(fitted(list(examples()), work))
