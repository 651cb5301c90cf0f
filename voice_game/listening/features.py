"""Turns evidence into the numbers that the decider weighs. None of them names a word."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.intent import Kind
from voice_game.language.text import words
from voice_game.listening.candidates import (
    ODDNESS_COST,
    meaning,
    resemblance,
    shortlist,
    toddler_resemblance,
)
from voice_game.listening.endpointer import BLOCK_S, SPEECH, Measure
from voice_game.listening.evidence import Decode, Decodes, Evidence, Opinion
from voice_game.listening.expectation import Expectation

Features = dict[str, float]

_DECODES = ("narrow 0", "narrow 1", "free", "wide")
# Every feature, in the groups that `scripts/fit-decider ablate` leaves out in turn.
GROUPS = {
    "length": ("length", "slow", "hurried", "sped up"),
    "loudness": ("above noise", "above just before", "above lately", "above after"),
    "detector": ("has detector", "most speech", "share of speech"),
    "microphone": ("clipped", "narrow", "low pitch"),
    "freest": ("freest words", "freest unknown", "freest means something", "like the freest"),
    "toddler": ("toddler like the freest", "toddler like the written", "toddler lead"),
    "wording": ("bare", "words", "letters", "oddness"),
    "meaning": ("answer", "stop", "leads on", "refuses", "hinted"),
    "behind": ("behind", "meaning behind", "rival behind", "refusal behind", "chatter behind"),
    "within": ("within behind", "stop within behind", "within the written"),
    "decodes": tuple(f"{d} {part}" for d in _DECODES for part in ("first", "close", "other close")),
    "score": ("scored", "score", "surprise", "prior", "ending", "regret"),
    "spotter": ("spotted", "spotted this", "spotted another"),
    "lead": ("lead on rivals", "lead on stop"),
    "witness": (
        *("is the written", "means as written", "behind the written", "like the written"),
        *("written score", "written words", "written means something", "nothing"),
    ),
}  # fmt: skip
# A score less this share of its prior says how much the sound itself spoke for a text.
_PRIOR_SHARE = 0.45
# Beyond these, further behind makes no difference.
_FAR, _FAR_DB = 25.0, 30.0


class Look(NamedTuple):
    """One utterance, as numbers."""

    expected: Expectation
    blocks: int
    sound: Features
    candidates: dict[str, Features]
    written: str

    @classmethod
    def at(cls, evidence: Evidence, expected: Expectation) -> Self:
        sound = _sound(evidence, expected)
        scored = [text for text in evidence.opinions if meaning(expected.read(text))]
        candidates = {
            text: sound
            | _wording(text, evidence, expected)
            | _first_opinion(text, evidence.decodes, expected)
            | _second_opinion(text, evidence, expected)
            for text in dict.fromkeys([*shortlist(evidence, expected), *scored])
        }
        written = evidence.written.text if evidence.written else ""
        return cls(expected, len(evidence.segment.during), sound, candidates, written)


def _seconds(evidence: Evidence) -> float:
    return len(evidence.segment.during) * BLOCK_S / (1 + evidence.hurried)


def _sound(evidence: Evidence, expected: Expectation) -> Features:
    before, during, after = evidence.segment
    peak = max(measure.salience for measure in during)

    def under_peak(measures: Sequence[Measure], share: float = 0.0) -> float:
        saliences = sorted((measure.salience for measure in measures), reverse=True)
        gap = peak - saliences[int(len(saliences) * share)] if saliences else _FAR_DB
        return min(gap, _FAR_DB)

    speech = [measure.speech for measure in during if measure.speech is not None]
    freest = next((h.text for h in (*evidence.decodes.wide, *evidence.decodes.free)), "")
    features: Features = {
        "length": math.log(_seconds(evidence)),
        "sped up": evidence.hurried,
        "above noise": min(max(measure.above_db for measure in during), 45),
        "above just before": under_peak(before[-15:]),
        "above lately": under_peak(before[-50:], 0.05),
        "above after": under_peak(after),
        "has detector": bool(speech),
        "most speech": max(speech, default=0),
        "share of speech": sum(p > SPEECH for p in speech) / len(during),
        "clipped": math.sqrt(evidence.signal.clipped),
        "narrow": evidence.signal.narrow,
        "low pitch": evidence.signal.low_pitch,
        "freest words": min(len(freest.split()), 6),
        "freest unknown": UNKNOWN in freest,
        "freest means something": bool(meaning(expected.read(freest))),
    }
    if evidence.spotted is not None:
        features["spotted"] = _softened(evidence.spotted)
    if written := evidence.written:
        count = len(words(written.text))
        features |= {
            "written score": _softened(written.score / (count + 1)),
            "written words": math.log1p(count),
            "written means something": bool(meaning(expected.read(written.text))),
            "nothing": _softened(written.nothing),
        }
    return features


def _wording(text: str, evidence: Evidence, expected: Expectation) -> Features:
    reading, letters = expected.read(text), sum(map(str.isalpha, text))
    pace = math.log(_seconds(evidence) / (0.2 + 0.06 * letters))
    spotted = evidence.spotted or 0.0
    pausing = meaning(reading) == meaning(expected.read(expected.stop))
    return {
        "spotted this": _softened(spotted) * (text == expected.stop),
        "spotted another": _softened(max(spotted, 0)) * (not pausing),
        "bare": text in expected.answers,
        "words": math.log(len(text.split())),
        "letters": math.log(1 + letters),
        "slow": max(pace, 0),
        "hurried": max(-pace, 0),
        "oddness": min(expected.oddness(text), 4),
        "answer": reading.intent.kind is Kind.ANSWER,
        "stop": text == expected.stop,
        "leads on": reading.leads_on,
        "refuses": bool(reading.refuses),
        "hinted": reading.chance < 1,
    }


def _first_opinion(text: str, decodes: Decodes, expected: Expectation) -> Features:
    reading = expected.read(text)
    own, option = meaning(reading), reading.intent.option
    comparable = [h for decode in (*decodes.narrow[:1], *decodes[1:]) for h in decode]
    top = max((h.score for h in comparable), default=0)

    def agrees(other: str) -> bool:
        return meaning(expected.read(other)) == own

    def rivals(other: str) -> bool:
        return meaning(expected.read(other)) not in (own, None)

    def refuses(other: str) -> bool:
        return bool(option and option.value in expected.read(other).refuses)

    def behind(decode: Decode, wanted: Callable[[str], bool], best: float = top) -> float:
        return _softened(min((best - h.score for h in decode if wanted(h.text)), default=_FAR))

    plausible = [
        h._replace(score=h.score - ODDNESS_COST * expected.oddness(h.text)) for h in comparable
    ]
    features = {
        "behind": behind(comparable, text.__eq__),
        "meaning behind": behind(plausible, agrees),
        "rival behind": behind(plausible, rivals),
        "refusal behind": behind(plausible, refuses),
        "chatter behind": behind(decodes.wide, lambda other: not meaning(expected.read(other))),
        "within behind": behind(comparable, lambda other: f" {text} " in f" {other} "),
        "stop within behind": behind(comparable, lambda other: expected.stop in other.split()),
        "like the freest": max((resemblance(text, h.text) for h in decodes.wide[:2]), default=0),
        "toddler like the freest": max(
            (toddler_resemblance(text, h.text) for h in decodes.wide[:3]), default=0
        ),
    }
    narrow = (*decodes.narrow, (), ())[:2]
    for name, decode in zip(_DECODES, (*narrow, decodes.free, decodes.wide), strict=True):
        if decode:
            best, far = decode[0].score, _softened(_FAR)
            features |= {
                f"{name} first": agrees(decode[0].text),
                f"{name} close": far - behind(decode, agrees, best),
                f"{name} other close": far - behind(decode, lambda other: not agrees(other), best),
            }
    return features


def _second_opinion(text: str, evidence: Evidence, expected: Expectation) -> Features:
    if not (written := evidence.written):
        return {}
    own, said = meaning(expected.read(text)), " ".join(words(written.text))
    rivals = (answer for answer in expected.answers if meaning(expected.read(answer)) != own)
    features: Features = {
        "is the written": text == written.text,
        "means as written": meaning(expected.read(written.text)) == own,
        "like the written": resemblance(text, written.text),
        "within the written": f" {text} " in f" {said} ",
        "toddler like the written": (like := toddler_resemblance(text, written.text)),
        "toddler lead": like
        - max((toddler_resemblance(a, written.text) for a in rivals), default=0),
    }
    if not (opinion := evidence.opinions.get(text)):
        return features
    others = [(meaning(expected.read(t)), o) for t, o in evidence.opinions.items() if t != text]

    def lead(opinions: Iterable[Opinion]) -> float:
        return _softened(min((_surprise(opinion) - _surprise(o) for o in opinions), default=6))

    return features | {
        "scored": 1,
        "score": _softened(opinion.score),
        "surprise": max(_surprise(opinion), -_FAR),
        "prior": opinion.prior,
        "ending": _softened(opinion.ending),
        "regret": _softened(opinion.favourite + opinion.ending - opinion.score),
        "behind the written": _softened(written.score - opinion.score),
        "lead on rivals": lead(o for key, o in others if key not in (own, None)),
        "lead on stop": lead(o for t, o in evidence.opinions.items() if t == expected.stop),
    }


def _surprise(opinion: Opinion) -> float:
    return opinion.score - _PRIOR_SHARE * opinion.prior


def _softened(gap: float) -> float:
    return math.copysign(math.log1p(min(abs(gap), _FAR) / 2), gap)
