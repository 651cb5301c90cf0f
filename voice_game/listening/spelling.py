"""Makes out a name or a number, once the decider has found that the request holds one.

No question's word list could hold every name, so the first pass has only stand-ins. Every name that
we know is then tried in that place. A number is tried against those that sound like it.
"""

import math
import re
from dataclasses import replace

from voice_game.dialogue.turn import UNKNOWN, Heard
from voice_game.language.intent import Command
from voice_game.language.reading import Reading
from voice_game.listening.evidence import Decode, Evidence
from voice_game.listening.expectation import Expectation
from voice_game.listening.requests import Asking, Redecode

# What Vosk's scores count beside the ear's, and how far behind a name is if one of them lacks it.
_VOSK_WEIGHT, _UNHEARD = 0.7, -10.0
_NAMES_COMPARED = 12
# A number must beat those that sound like it by this much, or it is asked about.
_CLEAR_NUMBER = 3.0


def spelt_out(heard: Heard, evidence: Evidence, expected: Expectation) -> Asking[Heard]:
    intent = heard.intent
    if intent.command is Command.SET_TIMER:
        return _with_its_number(heard, evidence, expected)
    before, name, after = heard.text.lower().partition(intent.name.lower() or "\n")
    if intent.command not in (Command.NAME_SEAT, Command.JOIN) or intent.then or not name:
        return heard
    catalogue = expected.ask.vocabulary.catalogue
    known = {*catalogue.first_names, *catalogue.listening["titles"], *expected.seated}
    texts = [f"{before}{one}{after}" for one in sorted(known)]
    listed: Decode = yield Redecode(texts)
    by_vosk = {h.text: h.score - listed[0].score for h in reversed(listed) if h.text in texts}
    by_ear = expected.pronounced(texts).scores(evidence.frames)
    by_ear |= expected.pronounced([*by_vosk][-_NAMES_COMPARED:]).scores(evidence.frames)
    ranked = sorted(by_ear, key=lambda t: -by_ear[t] - _VOSK_WEIGHT * by_vosk.get(t, _UNHEARD))
    # A stand-in is never taken for the name.
    readings = (expected.read(text) for text in (*ranked, f"{before}{UNKNOWN}{after}"))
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
