"""Fits the decider: plays each case to the real listener, and weighs the evidence that it shows."""

import json
from collections.abc import Hashable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, special

from training.cases import Case, Cases
from training.clips import Shelf
from training.speakers import WEIGH
from training.staging import Stage
from voice_game.audio.samples import BLOCK, Samples, silence
from voice_game.dialogue.turn import Ask
from voice_game.listening import search
from voice_game.listening.evidence import Evidence
from voice_game.listening.features import Features, Look
from voice_game.listening.judging import STRINGS_LEARNT
from voice_game.listening.requests import Weighed
from voice_game.recognition.overhearing import Overhearing
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.registry import load_registry, senses

Gathered = tuple[str, Ask, str, Evidence]
"""The kind of case, its question, what was meant, and the evidence."""
Example = tuple[list[Features], list[bool]]
"""Each candidate, and whether it is right. If none is, "not for us" is."""

_DECAY = 0.3
# A sound just after a question is an answer more often than it is among the cases.
_AN_ANSWER_COUNTS = 1.3


def fit(work: Path, vosk: Path, out: Path, rounds: int = 18) -> None:
    found = [*gathered(work, vosk, rounds)]
    weights = {
        name: fitted([example(one, with_vosk) for one in found])
        for name, with_vosk in (("with Vosk", True), ("alone", False))
    }
    out.write_text(json.dumps(weights, indent=1) + "\n")


def gathered(work: Path, vosk: Path, rounds: int, seed: int = 0) -> Iterator[Gathered]:
    stage = Stage(Shelf(work / "clips").of(WEIGH), np.random.default_rng(seed))
    ears = VoskRecogniser(vosk)
    cases = sorted(Cases(stage, load_registry()).draw(rounds), key=lambda case: case.ask.choices)
    for case in cases:
        ask = case.ask
        if case.lesson and (taught := _played(case.lesson[1], ask, ears)):
            frames = max(taught, key=lambda pair: _loudness(pair[1]))[1].frames
            strings = tuple(s for s in search.freest(frames, STRINGS_LEARNT) if len(s) > 1)
            ask = replace(ask, own_words={case.lesson[0]: strings})
        for block, evidence in _played(case.audio, ask, ears):
            if (said := _said(case, block, evidence)) is not None:
                yield case.kind, ask, said, evidence


def _played(audio: Samples, ask: Ask, vosk: VoskRecogniser) -> list[tuple[int, Evidence]]:
    shown: list[Weighed] = []
    listener, found = Overhearing(vosk, ask, shown.append), []
    for block in range(len(audio) // BLOCK):
        listener.feed(audio[block * BLOCK :][:BLOCK], silence(BLOCK))
        found += [(block + 1, weighed.evidence) for weighed in shown]
        shown.clear()
    return found


def _loudness(evidence: Evidence) -> float:
    return max(measure.salience for measure in evidence.segment.during)


def _said(case: Case, block: int, evidence: Evidence) -> str | None:
    """What this stretch of the case holds, or None if that is only part of what was said."""
    end = (block - len(evidence.segment.after)) * BLOCK
    start = end - len(evidence.segment.during) * BLOCK
    share = (min(end, case.span[1]) - max(start, case.span[0])) / (case.span[1] - case.span[0])
    return case.said if share > 0.55 else "" if share < 0.1 or not case.said else None


def example(found: Gathered, with_vosk: bool) -> Example:
    _, ask, said, evidence = found
    device = senses(with_vosk)
    if device.writer:
        evidence = evidence._replace(decodes=[device.writer(()).write(evidence.frames)])
    expected = device.expectation(ask)
    wanted: Hashable = expected.meaning(said) if said and expected.read(said).chance > 0.5 else None
    candidates = Look.at(evidence, expected).candidates
    return [row for _, row in candidates], [expected.meaning(t) == wanted for t, _ in candidates]


def fitted(examples: list[Example]) -> dict[str, float]:
    widest = 1 + max(len(rows) for rows, _ in examples)
    x = np.zeros((len(examples), widest, len(Features._fields)))
    present, right = np.full((2, len(examples), widest), -1e9)
    for at, (rows, marks) in enumerate(examples):
        x[at, 1 : 1 + len(rows)], present[at, : 1 + len(rows)] = rows, 0
        right[at, np.flatnonzero([not any(marks), *marks])] = 0

    counts = np.array(
        [
            1
            + (_AN_ANSWER_COUNTS - 1)
            * any(m and (r.answer or r.named) for r, m in zip(*one, strict=True))
            for one in examples
        ]
    )

    def loss(weights: Any) -> tuple[float, Any]:
        every, wanted = x @ weights + present, x @ weights + right
        total = counts @ (special.logsumexp(every, axis=1) - special.logsumexp(wanted, axis=1))
        error = special.softmax(every, axis=1) - special.softmax(wanted, axis=1)
        slope = np.einsum("e,ec,ecf->f", counts, error, x)
        return total + _DECAY / 2 * weights @ weights, slope + _DECAY * weights

    best = optimize.minimize(loss, np.zeros(x.shape[2]), jac=True, method="L-BFGS-B")
    print(f"The loss is {best.fun / len(examples):.3f}, on {len(examples)} utterances.")
    return {name: round(float(w), 3) for name, w in zip(Features._fields, best.x, strict=True)}
