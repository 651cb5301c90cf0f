"""Turns evidence into the numbers that the decider weighs. None of them names a word."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import SequenceMatcher

from voice_game.dialogue.stakes import Stakes
from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.intent import Kind
from voice_game.language.reading import Reading
from voice_game.listening.endpointer import BLOCK_S, SPEECH, Measure
from voice_game.listening.evidence import Decode, Decodes, Evidence, Opinion
from voice_game.listening.expectation import Expectation

Features = dict[str, float]

_MOST_ANSWERS, _MOST_SENTENCES = 5, 5
# These only rank the shortlist and the rivals. The decider has each part to weigh for itself.
_ODDNESS_COST, _PRIOR_SHARE = 2.0, 0.45
# Beyond these, further behind makes no difference.
_FAR, _FAR_DB = 25.0, 30.0


def meaning(reading: Reading) -> Hashable:
    """Equal for readings that lead to the same thing, and None if that is nothing."""
    return (
        (reading.intent.key, reading.leads_on) if reading.intent.key or reading.leads_on else None
    )


def shortlist(decodes: Decodes, expected: Expectation) -> list[str]:
    """The texts worth weighing, the likeliest first."""
    heard = [h.text for decode in decodes.narrow for h in decode if h.text in expected.answers]
    unheard = expected.answers if decodes.narrow else ()
    answers = list(dict.fromkeys([*heard, *unheard]))[:_MOST_ANSWERS]
    best: dict[Hashable, str] = {}
    for text, *_ in sorted(
        (*decodes.likely, *decodes.wide, *(h for decode in decodes.narrow[:1] for h in decode[:1])),
        key=lambda h: _ODDNESS_COST * expected.oddness(h.text) - h.score,
    ):
        best.setdefault(meaning(expected.read(text)), text)
    sentences = [text for key, text in best.items() if key][:_MOST_SENTENCES]
    texts = dict.fromkeys([*answers[:1], *sentences[:2], *answers[1:], *sentences[2:]])
    return [text for text in texts if meaning(expected.read(text))]


def for_second_opinion(decodes: Decodes, expected: Expectation) -> list[str]:
    """The shortlist, with the best that could be made of it as other talk."""
    texts = shortlist(decodes, expected)
    rivals = [h.text for h in decodes.wide[:1]]
    # Vosk may hear "not the" well and the last word badly, so the answers are tried in its place.
    for text in [text for text in texts if " " in text and expected.read(text).intent.option][:1]:
        rivals += [f"{text.rpartition(' ')[0]} {answer}" for answer in expected.answers[:-1][:3]]
    texts[3:3] = rivals
    return [text for text in dict.fromkeys(texts) if text and UNKNOWN not in text]


def of_utterance(evidence: Evidence, expected: Expectation) -> Features:
    before, during, after = evidence.segment
    peak = max(measure.salience for measure in during)

    def under_peak(measures: Sequence[Measure], share: float = 0.0) -> float:
        saliences = sorted((measure.salience for measure in measures), reverse=True)
        gap = peak - saliences[int(len(saliences) * share)] if saliences else _FAR_DB
        return min(gap, _FAR_DB)

    speech = [measure.speech for measure in during if measure.speech is not None]
    freest = next((h.text for h in (*evidence.decodes.wide, *evidence.decodes.likely)), "")
    return {
        "length": math.log(len(during) * BLOCK_S),
        "above noise": min(max(measure.above_db for measure in during), 45),
        "above just before": under_peak(before[-15:]),
        "above lately": under_peak(before[-50:], 0.05),
        "above clutter": under_peak(before[-150:], 0.05),
        "above after": under_peak(after),
        "has detector": bool(speech),
        "most speech": max(speech, default=0),
        "share of speech": sum(p > SPEECH for p in speech) / len(during),
        "clipped": math.sqrt(evidence.signal.clipped),
        "narrow": evidence.signal.narrow,
        "low pitch": evidence.signal.low_pitch,
        "freest words": min(len(freest.split()), 6),
        "freest unknown": UNKNOWN in freest,
        "freest empty": not freest,
        "freest means something": bool(meaning(expected.read(freest))),
        "freest aside": expected.read(freest).intent.kind is Kind.ASIDE,
    }


def of_candidates(evidence: Evidence, expected: Expectation) -> dict[str, Features]:
    shared = of_utterance(evidence, expected)
    scored = [text for text in evidence.opinions if meaning(expected.read(text))]
    return {
        text: shared
        | _wording(text, evidence, expected)
        | _first_opinion(text, evidence.decodes, expected)
        | _second_opinion(text, evidence, expected)
        for text in dict.fromkeys([*shortlist(evidence.decodes, expected), *scored])
    }


def _wording(text: str, evidence: Evidence, expected: Expectation) -> Features:
    reading, letters = expected.read(text), sum(map(str.isalpha, text))
    pace = math.log(len(evidence.segment.during) * BLOCK_S / (0.2 + 0.06 * letters))
    return {
        "bare": text in expected.answers,
        "words": math.log(len(text.split())),
        "letters": math.log(1 + letters),
        "slow": max(pace, 0),
        "hurried": max(-pace, 0),
        "oddness": min(expected.oddness(text), 4),
        "answer": reading.intent.kind is Kind.ANSWER,
        "urgent": expected.stakes(reading) is Stakes.URGENT,
        "leads on": reading.leads_on,
        "refuses": bool(reading.refuses),
        "strange words": not reading.intent.sure or UNKNOWN in text,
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
        h._replace(score=h.score - _ODDNESS_COST * expected.oddness(h.text)) for h in comparable
    ]
    features = {
        "unlisted": all(h.text != text for h in comparable),
        "behind": behind(comparable, text.__eq__),
        "meaning behind": behind(plausible, agrees),
        "rival behind": behind(plausible, rivals),
        "refusal behind": behind(plausible, refuses),
        "chatter behind": behind(decodes.wide, lambda other: not meaning(expected.read(other))),
        "like the freest": max(
            (SequenceMatcher(None, text, h.text).ratio() for h in decodes.wide[:3]), default=0
        ),
    }
    named = {f"narrow {n}": decode for n, decode in enumerate(decodes.narrow)}
    for name, decode in (named | {"likely": decodes.likely, "wide": decodes.wide}).items():
        if decode:
            first = decode[0]
            features |= {
                f"{name} first": agrees(first.text),
                f"{name} confidence": first.confidence * agrees(first.text),
                f"{name} close": _softened(_FAR) - behind(decode, agrees, first.score),
                f"{name} other close": _softened(_FAR)
                - behind(decode, lambda other: not agrees(other), first.score),
            }
    return features


def _second_opinion(text: str, evidence: Evidence, expected: Expectation) -> Features:
    if not (opinion := evidence.opinions.get(text)):
        return {}
    own = meaning(expected.read(text))
    others = [(meaning(expected.read(t)), o) for t, o in evidence.opinions.items() if t != text]

    def lead(opinions: Iterable[Opinion]) -> float:
        return _softened(min((_surprise(opinion) - _surprise(o) for o in opinions), default=6))

    return {
        "scored": 1,
        "score": _softened(opinion.score),
        "score a word": _softened(opinion.score / len(text.split())),
        "surprise": max(_surprise(opinion), -_FAR),
        "prior": opinion.prior,
        "nothing": _softened(opinion.nothing),
        "ending": _softened(opinion.ending),
        "favourite": _softened(opinion.favourite),
        "regret": _softened(opinion.favourite + opinion.ending - opinion.score),
        "lead on rivals": lead(o for key, o in others if key not in (own, None)),
        "lead on chatter": lead(o for key, o in others if key is None),
        "lead on wordings": lead(o for key, o in others if key == own),
    }


def _surprise(opinion: Opinion) -> float:
    return opinion.score - _PRIOR_SHARE * opinion.prior


def _softened(gap: float) -> float:
    return math.copysign(math.log1p(min(abs(gap), _FAR) / 2), gap)
