"""Finds an utterance's candidates, and the numbers that the decider weighs for each.

"Stop" is the only word that any of them names, so a new game needs no training.
"""

import math
from collections.abc import Hashable
from heapq import nlargest
from typing import NamedTuple, Self

from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.intent import Kind
from voice_game.listening import search
from voice_game.listening.evidence import Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.search import UNHEARD


class Features(NamedTuple):
    bias: float = 0
    fit: float = 0
    """The ear's score for it, behind that of the best string that need not be a word."""
    misfit: float = 0
    """The same for each of its phonemes."""
    lead: float = 0
    """On the best text that means something else."""
    voiced: float = 0
    """On no speech at all."""
    behind: float = 0
    """How far down the decodes its meaning is."""
    length: float = 0
    mismatch: float = 0
    """Between its length and that of the best string."""
    words: float = 0
    named: float = 0
    """Whether it is listed for a command, or is one of the likely ways to answer or ask."""
    usual: float = 0
    """Whether it is a command's first name, or a sentence just as the last decode wrote it."""
    answer: float = 0
    stop_within: float = 0
    """How well "stop" fits some part of the sound. That counts for it, and against the others."""
    own: float = 0
    """Whether it is a child's own way of saying a word, which only the next two weigh."""
    own_fit: float = 0
    own_voiced: float = 0


_MOST_BY_EAR, _MOST_WRITTEN, _ODDNESS_COST, _AS_GOOD = 6, 4, 2.0, 1.0
_A_SENTENCE = 3
# Beyond these, further behind makes no difference.
_FAR, _FAR_DB = 25.0, 30.0


class Look(NamedTuple):
    """One utterance, as numbers."""

    expected: Expectation
    blocks: int
    voiced: float
    """How much better some speech fits it than none does."""
    apart_db: float
    candidates: list[tuple[str, Features]]

    @classmethod
    def at(cls, evidence: Evidence, expected: Expectation) -> Self:
        frames, (before, during, _) = evidence.frames, evidence.segment
        [(freest, free)], silence = search.freest(frames).items(), search.silence(frames)
        lately = sorted(measure.salience for measure in before[-50:])
        peak = max(measure.salience for measure in during)
        apart_db = min(peak - lately[len(lately) * 19 // 20], _FAR_DB) if lately else _FAR_DB
        scores = _scores(evidence, expected)
        behind = _behind(evidence, expected)
        stop_within = max(
            search.within(frames, way) for way in expected.lexicon.sounds(expected.stop)
        )
        written = [h.text for decode in evidence.decodes for h in decode[:1]]
        openings = {text.partition(" ")[0] for text in written}
        ranked = sorted(scores, key=scores.__getitem__)
        # Anything sounds like some filler, so only the names of things are rivals.
        best = {expected.meaning(text): scores[text] for text in ranked if text in expected.names}

        def features(text: str) -> Features:
            score, own, stop = scores[text], expected.meaning(text), text == expected.stop
            answering = expected.read(text).intent.kind is Kind.ANSWER
            answer, likely = answering and text in expected.answers, not expected.oddness(text)
            # To turn one down is as usual as to name one, if Vosk or the ear plainly heard that.
            heard_so = text.split()[0] in openings or score > free - _AS_GOOD
            refusal = bool(expected.read(text).refuses) and heard_so
            sentence = len(text.split()) >= _A_SENTENCE
            answer |= refusal and likely
            listed = text in expected.names or refusal or (likely and (answering or sentence))
            usual = text in expected.usual_names or (sentence and text in written[-1:])
            size = len(expected.lexicon.sounds(text)[0])
            rival = max((other for key, other in best.items() if key != own), default=UNHEARD)
            return Features(
                bias=1,
                fit=_softened(score - free),
                misfit=max((score - free) / size, -5),
                lead=_softened(score - rival),
                voiced=_softened(score - silence),
                behind=_softened(behind.get(own, _FAR)),
                length=math.log(size),
                mismatch=abs(math.log((len(freest) + 1) / (size + 1))),
                words=math.log(len(text.split())),
                named=listed and not answer,
                usual=usual and not answer,
                answer=answer,
                stop_within=_softened(max(stop_within + 8, 0)) * (1 if stop else -0.3),
            )

        learnt = [
            (text, Features(own=1, own_fit=_softened(s - free), own_voiced=_softened(s - silence)))
            for text, s in expected.own_words.scores(frames).items()
        ]
        candidates = [(text, features(text)) for text in scores] + learnt
        return cls(expected, len(during), free - silence, apart_db, candidates)


def _scores(evidence: Evidence, expected: Expectation) -> dict[str, float]:
    """The ear's, for its own favourites and those of the decodes. "Stop" is always among them."""
    scores = expected.sayable.scores(evidence.frames)
    texts = [
        expected.stop,
        *expected.answers[:4],
        *nlargest(_MOST_BY_EAR, scores, scores.__getitem__),
    ]
    for decode in evidence.decodes:
        ranked = sorted(decode, key=lambda h: _ODDNESS_COST * expected.oddness(h.text) - h.score)
        texts += [h.text for h in (*decode[:1], *ranked[:_MOST_WRITTEN]) if UNKNOWN not in h.text]
    texts = [t for t in dict.fromkeys(texts) if expected.lexicon.sounds(t) and expected.meaning(t)]
    scores |= expected.pronounced([t for t in texts if t not in scores]).scores(evidence.frames)
    return {text: scores.get(text, UNHEARD + min(scores.values(), default=0)) for text in texts}


def _behind(evidence: Evidence, expected: Expectation) -> dict[Hashable, float]:
    gaps = sorted(
        (decode[0].score - hypothesis.score, hypothesis.text)
        for decode in evidence.decodes
        for hypothesis in decode[:10]
    )
    return {expected.meaning(text): gap for gap, text in reversed(gaps)}


def _softened(gap: float) -> float:
    return math.copysign(math.log1p(min(abs(gap), _FAR) / 2), gap)
