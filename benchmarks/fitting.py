"""Fits the decider's networks to gathered evidence, by maximum likelihood with weight decay."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize

from voice_game.listening.candidates import meaning, resemblance
from voice_game.listening.decider import Network, Weights
from voice_game.listening.endpointer import BLOCK_S, LONGEST_WORD

HIDDEN, MEMBERS, STEPS, DECAY = 10, 3, 70, 2e-3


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


def examples(cases, profile):
    """For the two networks, from the looks that each case has for this kind of evidence."""
    candidates, attempts = [], []
    for case in cases:
        for look in (look for look in case.looks if profile in look):
            share, seen = _coverage(case, look) * bool(case.said), look[profile]
            if case.meant and 0.2 < share < 0.75 and case.trial != "stop_over":
                continue  # Half a sentence may fairly mean anything.
            wanted = case.wanted if share > 0.2 else None
            # The decider judges the sound. Whether the words were for us is the classifier's part.
            faithful = len(case.said.split()) > 2 and resemblance(seen.written, case.said) > 0.85
            right = [
                meaning(case.expected.read(text)) == wanted or (faithful and text == seen.written)
                for text in seen.candidates
            ]
            if right:
                candidates.append(Example(case.fold, list(seen.candidates.values()), right))
            short = case.span[1] - case.span[0] < LONGEST_WORD * BLOCK_S
            if not (any(right) and not short) and not look["evidence"].hurried:
                attempts.append(Example(case.fold, [seen.sound], [share > 0.2 and short]))
    return candidates, attempts


def fit(candidates, attempts, without_fold=None, without=(), members=MEMBERS):
    chosen = ([e for e in group if e.fold != without_fold] for group in (candidates, attempts))
    return Weights(*(_network(*given, without) for given in zip(chosen, (members, 1), strict=True)))


def loss(network, examples, fold):
    """The mean negative log likelihood of this fold's examples."""
    chosen = [example for example in examples if example.fold == fold]
    rows = [row for example in chosen for row in example.rows]
    x = np.array([[1, *(row.get(name, 0) for name in network.names)] for row in rows], np.float32)
    odds = np.exp(x @ network.direct + np.tanh(x @ np.array(network.hidden).T) @ network.output)
    group = np.repeat(np.arange(len(chosen)), [len(example.rows) for example in chosen])
    wanted = np.bincount(group, odds * [flag for example in chosen for flag in example.right])
    return np.log((1 + np.bincount(group, odds)) / np.where(wanted, wanted, 1)).mean()


def _network(examples, members, without):
    """The mean of a few small networks, which is itself one network."""
    rows = [row for example in examples for row in example.rows]
    names = sorted({name for row in rows for name in row} - {*without})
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
    """Maximises the likelihood of the right meanings, against each other and a null of zero."""
    count, width = group[-1] + 1, x.shape[1]

    def parts(flat):
        hidden, direct, output = np.split(flat.astype(np.float32), [HIDDEN * width, -HIDDEN])
        return hidden.reshape(HIDDEN, width), direct, output

    def loss(flat):
        hidden, direct, output = parts(flat)
        units = np.tanh(x @ hidden.T)
        odds = np.exp((x @ direct + units @ output).clip(-40, 40).astype(float))
        total, wanted = 1 + np.bincount(group, odds), np.bincount(group, odds * right)
        wanted[wanted == 0] = 1
        error = ((odds / total[group] - odds * right / wanted[group]) / count).astype(np.float32)
        slopes = ((error[:, None] * output * (1 - units**2)).T @ x, error @ x, error @ units)
        slope = np.concatenate([part.ravel() for part in slopes]) + DECAY * flat
        return np.log(total / wanted).mean() + DECAY / 2 * flat @ flat, slope

    start = np.random.default_rng(seed).normal(0, 0.15, (HIDDEN + 1) * width + HIDDEN)
    return parts(
        optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    )
