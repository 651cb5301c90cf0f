"""Makes out names and numbers.

No question's word list could hold every name, so Vosk's first pass has only stand-ins, and the ear
writes a sentence of names by itself. Once the decider has found that a request holds a name, both
try every name that we know in that place. A number is tried against those that sound like it.
"""

import math
import re
from dataclasses import replace
from functools import lru_cache

from voice_game.dialogue.turn import UNKNOWN, Heard
from voice_game.language.intent import Command
from voice_game.language.reading import Reading
from voice_game.listening import likely
from voice_game.listening.evidence import Decode, Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.lexicon import Lexicon
from voice_game.listening.requests import Asking, Redecode
from voice_game.listening.search import UNHEARD
from voice_game.listening.writing import Writer

# What Vosk's scores count beside the ear's, and how far behind a name is if one of them lacks it.
_VOSK_WEIGHT, _UNLISTED = 0.7, -10.0
_NAMES_COMPARED, _COMMONER, _AS_GOOD = 12, 12, 2.0
# A number must beat those that sound like it by this much, or it is asked about.
_CLEAR_NUMBER = 3.0


def written(evidence: Evidence, expected: Expectation) -> Decode:
    """The ear's sentences of names, if the host has asked for them or one seems to be coming."""
    vocabulary = expected.ask.vocabulary
    lists = vocabulary.catalogue.listening
    ways = lists["introductions"] if vocabulary.counting else likely.namings(vocabulary, ["{it}"])
    openings = tuple(filter(None, (way.partition("{it}")[0] for way in ways)))
    heard = (h.text for decode in evidence.decodes for h in decode)
    if not (vocabulary.counting or any(text.startswith(openings) for text in heard)):
        return []
    names = (*sorted(vocabulary.catalogue.first_names), *lists["common_names"] * _COMMONER)
    found = _writer(tuple(ways), names, expected.lexicon).write(evidence.frames)[:_NAMES_COMPARED]
    # "Blue is cheating" is like "Blue is Chidi", but the ordinary words fit better.
    ordinary = [h.text for decode in evidence.decodes for h in decode[:3]]
    fits = expected.pronounced([*ordinary, *(h.text for h in found)]).scores(evidence.frames)
    least = max(fits.get(text, UNHEARD) for text in ("", *ordinary)) - _AS_GOOD
    return [
        h for h in found if fits.get(h.text, UNHEARD) > least and expected.read(h.text).intent.name
    ]


@lru_cache(maxsize=1)
def _writer(ways: tuple[str, ...], names: tuple[str, ...], lexicon: Lexicon) -> Writer:
    return Writer([way.replace("{it}", name) for name in names for way in ways], lexicon)


def spelt_out(heard: Heard, evidence: Evidence, expected: Expectation) -> Asking[Heard]:
    intent = heard.intent
    if intent.command is Command.SET_TIMER:
        return _with_its_number(heard, evidence, expected)
    if not (intent.names or (intent.name and intent.command in (Command.NAME_SEAT, Command.JOIN))):
        return heard
    for name in intent.name.lower().split(","):
        heard = yield from _with_its_name(heard, name, evidence, expected)
    # Any sound is like some name, so one that was asked for, or only the ear found, is read back.
    seconded = any(expected.read(h.text).intent.name for d in evidence.decodes for h in d[:1])
    return replace(heard, sure=heard.sure and seconded and not expected.ask.vocabulary.counting)


def _with_its_name(
    heard: Heard, name: str, evidence: Evidence, expected: Expectation
) -> Asking[Heard]:
    before, found, after = f" {heard.text.lower()} ".partition(f" {name} ")
    if not found:
        return heard
    catalogue = expected.ask.vocabulary.catalogue
    known = {*catalogue.first_names, *catalogue.listening["titles"], *expected.seated}
    others = {other.lower() for other in heard.intent.names} - {name}
    texts = [f"{before} {one} {after}".strip() for one in sorted(known - others)]
    listed: Decode = yield Redecode(texts)
    by_vosk = {h.text: h.score - listed[0].score for h in reversed(listed) if h.text in texts}
    by_ear = expected.pronounced(texts).scores(evidence.frames)
    by_ear |= expected.pronounced([*by_vosk][-_NAMES_COMPARED:]).scores(evidence.frames)
    for one in catalogue.listening["common_names"]:
        if (text := f"{before} {one} {after}".strip()) in by_ear:
            by_ear[text] += math.log(_COMMONER)
    ranked = sorted(by_ear, key=lambda t: -by_ear[t] - _VOSK_WEIGHT * by_vosk.get(t, _UNLISTED))
    # A stand-in is never taken for the name.
    readings = (expected.read(text) for text in (*ranked, f"{before} {UNKNOWN} {after}".strip()))
    return replace(heard, reading=next(r for r in readings if not _repeats_a_mistake(r, expected)))


def _with_its_number(heard: Heard, evidence: Evidence, expected: Expectation) -> Heard:
    groups = (group.split() for group in expected.ask.vocabulary.catalogue.listening["alike"])
    texts = {re.sub(rf"\b{a}\b", b, heard.text): None for g in groups for a in g for b in g}
    scores = expected.pronounced([*texts]).scores(evidence.frames)
    # Vosk chose the one that was heard, which counts for something.
    scores[heard.text] = scores.get(heard.text, -math.inf) + 1
    best, *others = sorted(scores, key=lambda text: -scores[text])
    clear = best == heard.text and all(scores[best] - scores[o] > _CLEAR_NUMBER for o in others)
    return replace(heard, reading=expected.read(best), sure=heard.sure and clear)


def _repeats_a_mistake(reading: Reading, expected: Expectation) -> bool:
    """A name that is said again straight away was heard wrongly, so the next best is tried."""
    vocabulary = expected.ask.vocabulary
    same_seat = reading.intent.terms in ((), (vocabulary.just_named,))
    return same_seat and reading.intent.name == vocabulary.names.get(vocabulary.just_named)
