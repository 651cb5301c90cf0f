"""Spells a name, once the decider has found that one was given.

No question's word list could hold every name, so the first pass has only stand-ins. The utterance
is decoded again against every name that we know, and the second recogniser may write another.
"""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.reading import Reading
from voice_game.language.text import words
from voice_game.listening.decider import Decision
from voice_game.listening.evidence import Decode, Evidence, Opinion, Written
from voice_game.listening.expectation import Expectation
from voice_game.listening.likely import namings
from voice_game.listening.requests import Asking, Redecode, Score

_NAMES_COMPARED, _NEAR_SPELLINGS, _NEARNESS = 10, 3, 0.5
# In the second recogniser's log probabilities: how much a listed name is favoured, what the first
# recogniser's scores count, and how far behind a name is taken to be if that did not offer it.
_LISTED_BONUS, _FIRST_WEIGHT, _UNHEARD = 5.0, 0.3, -6.0
# The name of somebody who is playing is favoured more.
_SEATED_BONUS = 8.0
# A rare name is spelt in many unlikely pieces, which is no reason to doubt that it was said.
_PRIOR_SHARE = 0.6
# In the first recogniser's scores.
_MUCH_BETTER = 8.0


def with_a_stand_in(evidence: Evidence, expected: Expectation) -> Asking[Evidence]:
    """A name that is not listed comes out as other words: "blue is just sick" for Jessica.

    If some name fits the sound much better, a stand-in takes the place of those words.
    """
    decodes, vocabulary = evidence.decodes, expected.ask.vocabulary
    best = max((*decodes.free, *decodes.wide), key=lambda h: h.score, default=None)
    openings = (form for form in namings(vocabulary, [""]) if form.endswith(" "))
    opening = best and next((form for form in openings if best.text.startswith(form)), None)
    if not best or not opening or expected.read(best.text).chance == 1:
        return evidence
    listed: Decode = yield Redecode([opening + one for one in sorted(_known(expected))])
    name = expected.read(listed[0].text).intent.name if listed else ""
    if not name or " " in name or listed[0].score < best.score + _MUCH_BETTER:
        return evidence
    named = [best._replace(text=opening + vocabulary.catalogue.listening["stand_ins"][0])]
    return replace(evidence, decodes=decodes._replace(free=named, wide=named))


def as_seated(written: Written, expected: Expectation) -> Asking[Written]:
    """The second recogniser does not know who is playing, and writes "Meyer" for Maya."""
    vocabulary, said = expected.ask.vocabulary, written.text.split()
    respelt = [
        " ".join([*said[:at], name + "'s" * ("'s" in word), *said[at + 1 :]])
        for at, word in enumerate(said)
        for name in vocabulary.names.values()
        if word[0].lower() == name[:1].lower() and len(said) > 1
        for stem in words(word.partition("'")[0])[:1]
        if not vocabulary.seat_of((stem,)) and stem not in _known(expected)
        if (at and word.istitle()) or not vocabulary.is_english(stem)
    ]
    opinions: Mapping[str, Opinion] = (yield Score(respelt)) if respelt else {}
    best = max(opinions, key=lambda text: opinions[text].score, default="")
    near = best and opinions[best].score > written.score - _SEATED_BONUS
    return written._replace(text=best) if near else written


def _known(expected: Expectation) -> set[str]:
    catalogue = expected.ask.vocabulary.catalogue
    return {*catalogue.first_names, *catalogue.listening["titles"]}


def of_any_name(
    decision: Decision, evidence: Evidence, expected: Expectation, second: bool
) -> Asking[Decision]:
    heard = decision.heard
    if not heard or not heard.intent.command or heard.intent.then:
        return decision
    before, name, after = heard.text.lower().partition(heard.intent.name.lower() or "\n")
    if not name or " " in name or heard.reading.chance < 1:
        return decision
    known, ending = _known(expected), after.strip(".!?")
    listed: Decode = yield Redecode([f"{before}{one}{ending}" for one in sorted(known)])
    behind = {expected.read(h.text).intent.name: h.score - listed[0].score for h in listed[::-1]}
    behind.pop("", None)
    ranked = sorted(behind, key=lambda one: -behind[one])
    if second and evidence.written:
        written = expected.read(evidence.written.text).intent.name
        near = get_close_matches(written.lower(), known, _NEAR_SPELLINGS, _NEARNESS)
        names = filter(None, dict.fromkeys([written, *map(str.title, near), *ranked]))
        texts = {f"{before}{one}{ending}": one for one in [*names][:_NAMES_COMPARED]}
        opinions: Mapping[str, Opinion] = yield Score(list(texts), whole_priors=True)
        scores = {
            texts[text]: opinion.score
            - _PRIOR_SHARE * opinion.prior
            + _FIRST_WEIGHT * behind.get(texts[text], _UNHEARD)
            + _LISTED_BONUS * (texts[text].lower() in known)
            for text, opinion in opinions.items()
        }
        ranked = sorted(scores, key=lambda one: -scores[one])
    # A stand-in is never taken for the name.
    readings = [expected.read(f"{before}{one}{ending}") for one in (*ranked, UNKNOWN)]
    reading = next(r for r in readings if not _repeats_a_mistake(r, expected))
    return replace(decision, heard=replace(heard, reading=reading))


def _repeats_a_mistake(reading: Reading, expected: Expectation) -> bool:
    """A name that is said again straight away was heard wrongly, so the next best is tried."""
    vocabulary = expected.ask.vocabulary
    same_seat = reading.intent.terms in ((), (vocabulary.just_named,))
    return same_seat and reading.intent.name == vocabulary.names.get(vocabulary.just_named)
