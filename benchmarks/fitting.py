"""Fits the decider's networks to gathered evidence, by maximum likelihood with weight decay."""

from dataclasses import dataclass, replace

import numpy as np

from voice_game.listening import features
from voice_game.listening.decider import Network, Weights
from voice_game.listening.endpointer import BLOCK_S, LONGEST_WORD

HIDDEN, MEMBERS, STEPS, DECAY = 8, 3, 200, 4e-3


@dataclass
class Example:
    fold: int
    rows: list
    """The features of each candidate."""
    right: list
    """Which of them have the meaning. If none has, it is "not for us"."""


def _coverage(case, look):
    """The share of the near voice that a look took in."""
    _, during, after = look["evidence"].segment
    end = look["at"] - len(after) * BLOCK_S
    start, (first, last) = end - len(during) * BLOCK_S, case.span
    return max(0, min(end + 0.1, last) - max(start - 0.2, first)) / (last - first)


def without_detector(evidence):
    parts = (tuple(m._replace(speech=None) for m in part) for part in evidence.segment)
    return replace(evidence, segment=type(evidence.segment)(*parts))


def examples(cases, view):
    """For the two networks. `view` takes away the evidence that these weights will not have."""
    candidates, attempts = [], []
    for case in cases:
        expected = case.expected
        for look in case.looks:
            share, evidence = _coverage(case, look) * bool(case.said), view(look["evidence"])
            if case.meant and 0.2 < share < 0.75:
                continue  # Half a sentence may fairly mean anything.
            wanted = case.wanted if share > 0.2 else None
            found = features.of_candidates(evidence, expected)
            right = [features.meaning(expected.read(text)) == wanted for text in found]
            if found:
                candidates.append(Example(case.fold, list(found.values()), right))
            short = case.span[1] - case.span[0] < LONGEST_WORD * BLOCK_S
            if not (any(right) and not short):
                row = features.of_utterance(evidence, expected)
                attempts.append(Example(case.fold, [row], [share > 0.2 and short]))
    return candidates, attempts


def fit(candidates, attempts, without_fold=None):
    chosen = ([e for e in group if e.fold != without_fold] for group in (candidates, attempts))
    return Weights(*map(_network, chosen, (MEMBERS, 1)))


def _network(examples, members):
    """The mean of a few small networks, which is itself one network."""
    rows = [row for example in examples for row in example.rows]
    names = sorted({name for row in rows for name in row})
    x = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)
    varied = x.std(axis=0) > 1e-6
    x, names = x[:, varied], [name for name, keep in zip(names, varied, strict=True) if keep]
    mean, spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.3)
    x = np.column_stack([np.ones(len(x), np.float32), (x - mean) / spread])
    group = np.repeat(np.arange(len(examples)), [len(example.rows) for example in examples])
    right = np.array([flag for example in examples for flag in example.right])
    hidden, direct, output = zip(
        *(_descend(x, group, right, n) for n in range(members)), strict=True
    )

    def unscaled(weights):
        own = weights[1:] / spread
        return [float(f"{w:.4g}") for w in (weights[0] - own @ mean, *own)]

    return Network(
        names,
        [unscaled(row) for row in np.vstack(hidden)],
        unscaled(np.mean(direct, axis=0)),
        [float(f"{w:.4g}") for w in np.concatenate(output) / members],
    )


def _descend(x, group, right, seed):
    """Adam on the likelihood of the right meanings, against each other and a null of zero."""
    chance, count = np.random.default_rng(seed), group[-1] + 1
    shapes = (HIDDEN, x.shape[1]), x.shape[1], HIDDEN
    weights = [chance.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    first, second = ([np.zeros_like(w) for w in weights] for _ in range(2))
    for step in range(1, STEPS + 1):
        hidden, direct, output = weights
        units = np.tanh(x @ hidden.T)
        odds = np.exp((x @ direct + units @ output).clip(-40, 40))
        given = odds / (1 + np.bincount(group, odds))[group]
        due = odds * right / (np.bincount(group, odds * right)[group] + 1e-30)
        error = ((given - due) / count).astype(np.float32)
        slopes = ((error[:, None] * output * (1 - units**2)).T @ x, error @ x, error @ units)
        for w, slope, m, v in zip(weights, slopes, first, second, strict=True):
            slope += DECAY * w * (np.arange(w.shape[-1]) > 0 if w is not output else 1)
            m += 0.1 * (slope - m)
            v += 0.01 * (slope**2 - v)
            rate = 0.05 * (1 - step / STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            w -= rate * m / (np.sqrt(v) + 1e-8)
    return weights
