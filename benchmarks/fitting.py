"""Fits the decider's trees to gathered evidence, by boosting."""

from dataclasses import dataclass, replace

import lightgbm
import numpy as np

from voice_game.listening.candidates import meaning, resemblance
from voice_game.listening.decider import Forest, Weights
from voice_game.listening.endpointer import BLOCK_S, LONGEST_WORD

TREES, _EXAMPLES_A_TREE, _AT_FIRST = 600, 5, -2.0
# Thresholds that are drawn at random learn less of the few voices that there are.
BOOSTING = {
    "extra_trees": True,
    "num_leaves": 16,
    "learning_rate": 0.1,
    "min_data_in_leaf": 20,
    "lambda_l2": 20,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "num_threads": 1,
    "verbose": -1,
}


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
    """For the two forests, from the looks that each case has for this kind of evidence."""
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


def fit(candidates, attempts, without_fold=None, without=()):
    chosen = ([e for e in group if e.fold != without_fold] for group in (candidates, attempts))
    return Weights(*(_forest(*given, without) for given in zip(chosen, (1, 0.25), strict=True)))


def loss(forest, examples, fold):
    """The mean negative log likelihood of this fold's examples."""
    rows, group, right = _flattened([example for example in examples if example.fold == fold])
    total, wanted = _summed(np.exp([forest(row) for row in rows]), group, right)
    return np.log(total / wanted).mean()


def _flattened(examples):
    rows = [row for example in examples for row in example.rows]
    group = np.repeat(np.arange(len(examples)), [len(example.rows) for example in examples])
    return rows, group, np.array([flag for example in examples for flag in example.right])


def _summed(odds, group, right):
    """For each example, the odds of everything and of what is right. "Not for us" has 1."""
    wanted = np.bincount(group, odds * right)
    return 1 + np.bincount(group, odds), np.where(wanted, wanted, 1)


def _forest(examples, size, without):
    """Maximises the likelihood of the right meanings, against each other and "not for us"."""
    rows, group, right = _flattened(examples)
    names = sorted({name for row in rows for name in row} - {*without})
    x = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)

    def slopes(scores, _):
        odds = np.exp(scores + _AT_FIRST)
        total, wanted = _summed(odds, group, right)
        chances = odds / total[group]
        return chances - odds * right / wanted[group], np.maximum(chances * (1 - chances), 1e-4)

    count = round(size * min(TREES, len(examples) / _EXAMPLES_A_TREE))
    model = lightgbm.train(BOOSTING | {"objective": slopes}, lightgbm.Dataset(x, right), count)
    trees = (_nested(tree["tree_structure"]) for tree in model.dump_model()["tree_info"])
    return Forest(names, [_AT_FIRST, *trees])


def _nested(node):
    if "leaf_value" in node:
        return round(node["leaf_value"], 3)
    branches = map(_nested, (node["left_child"], node["right_child"]))
    return [node["split_feature"], round(node["threshold"], 4), *branches]
