"""Makes out a name, which no question's word list could hold.

The first pass has only stand-in names. When it seems to hear "Red is ...", the utterance is decoded
again against every name that we know, and the second recogniser may write one that we do not.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from voice_game.core import COLOURS
from voice_game.dialogue.turn import UNKNOWN, Heard
from voice_game.language import likely
from voice_game.language.intent import Command
from voice_game.language.reading import Reading
from voice_game.language.text import words
from voice_game.listening.decider import SURE_PAUSE_S, Decision
from voice_game.listening.evidence import Decode, Decodes, Opinion
from voice_game.listening.expectation import Expectation

_NAME = "{it}"
_HYPOTHESES_LOOKED_AT, _MOST_WORDS, _NAMES_COMPARED = 6, 5, 10
_NEAR_SPELLINGS, _NEARNESS = 3, 0.5
# In the second recogniser's log probabilities: how much a listed name is favoured, how far behind
# its own free choice of words a sentence may fall, and what the first recogniser's scores count.
_LISTED_BONUS, _MOST_SHORTFALL, _FIRST_WEIGHT = 5.0, 12.0, 0.3
# How far behind a name is taken to be if the first recogniser did not offer it.
_UNHEARD = -6.0
# A rare name is spelt in many unlikely pieces, which is no reason to doubt that it was said.
_PRIOR_SHARE = 0.6


class Speller(NamedTuple):
    """The second recogniser, with the utterance in hand."""

    written: str
    score: Callable[[Sequence[str]], Mapping[str, Opinion]]


def sentences(heard: Heard | None, decodes: Decodes, expected: Expectation) -> list[str]:
    """Each listed name in each frame that the utterance hints at. Mostly there are none."""
    if expected.ask.kind in ("paused", "join_in", "confirm"):
        return []
    texts = [h.text for h in (*decodes.likely, *decodes.wide)[:_HYPOTHESES_LOOKED_AT]]
    frames = likely.namings(expected.ask.vocabulary, [_NAME])
    if heard and _gives_a_name(heard.reading):
        frames = _fitted([heard.text], frames) or frames
    elif heard and heard.sure and heard.intent.key:
        frames = _fitted(texts[:1], frames)
    else:
        frames = [frame for frame in frames if any(_hints_at(text, frame) for text in texts)]
    catalogue = expected.ask.vocabulary.catalogue
    names = (*sorted(catalogue.first_names), *catalogue.cues["person"])
    return [frame.replace(_NAME, name) for frame in frames for name in names]


def revised(
    first: Decision,
    decodes: Decodes,
    listed: Decode,
    expected: Expectation,
    speller: Speller | None = None,
) -> Decision:
    """`listed` is the utterance decoded again, against `sentences`."""
    frames = likely.namings(expected.ask.vocabulary, [_NAME])
    heard = [first.heard.text] if first.heard and _gives_a_name(first.heard.reading) else []
    freest = [h.text for h in decodes.wide[:1]]
    if not speller:
        # A list of names would find one in anything, so it has to do as well as other words did.
        least = max((h.score for h in decodes.wide), default=0.0)
        ranked = [h.text for h in listed if h.score >= least]
    elif any(_is_no_name(text, speller.written, frames, expected) for text in freest):
        return first
    else:
        ranked = _by_both(listed, speller, frames, expected)
        # If they make out different things, the name is asked for again. It is no missed answer.
        heard += [] if _fitted([speller.written.lower()], frames) else freest
    # A stand-in is never taken for the name.
    unnamed = [frame.replace(_NAME, UNKNOWN) for frame in _fitted(heard, frames)]
    readings = [r for r in map(expected.read, ranked) if r.intent.name]
    readings.sort(key=lambda reading: _repeats_a_mistake(reading, expected))
    readings += map(expected.read, unnamed)
    return Decision(Heard(readings[0]), first.certainty, SURE_PAUSE_S) if readings else first


def _by_both(
    listed: Decode, speller: Speller, frames: list[str], expected: Expectation
) -> list[str]:
    written, known = speller.written, expected.ask.vocabulary.catalogue.first_names
    fitted = _fitted([written.lower().strip(".!?"), *(h.text for h in listed)], frames)
    if not fitted:
        return []
    # The first recogniser has no sounds for some listed names, but their spelling can be near.
    after_the_frame = "".join(words(written)[len(fitted[0].split()) - 1 :] or words(written)[-1:])
    near = get_close_matches(after_the_frame, known, _NEAR_SPELLINGS, _NEARNESS)
    names = [expected.read(written).intent.name, *map(str.title, near)]
    names += [expected.read(h.text).intent.name for h in listed]
    texts = [fitted[0].replace(_NAME, name) for name in dict.fromkeys(names) if name]
    behind = {expected.read(h.text).intent.name: h.score - listed[0].score for h in listed[::-1]}
    scores = {
        text: opinion.score
        - _PRIOR_SHARE * opinion.prior
        + _FIRST_WEIGHT * behind.get(name, _UNHEARD)
        + _LISTED_BONUS * (name.lower() in known)
        for text, opinion in (speller.score(texts[:_NAMES_COMPARED]) if texts else {}).items()
        for name in [expected.read(text).intent.name]
        if opinion.favourite - opinion.score < _MOST_SHORTFALL
    }
    return sorted(scores, key=lambda text: -scores[text])


def _is_no_name(text: str, written: str, frames: list[str], expected: Expectation) -> bool:
    """Both heard an ordinary word in its place: "Red is next" is not Max."""
    ends_alike = [frame.replace(_NAME, word) for frame in frames for word in words(written)[-1:]]
    return text in ends_alike and not _gives_a_name(expected.read(text))


def _gives_a_name(reading: Reading) -> bool:
    return reading.intent.command is Command.NAME_SEAT or bool(reading.intent.name)


def _fitted(texts: Iterable[str], frames: Sequence[str]) -> list[str]:
    return [
        frame
        for text in texts
        for frame in frames
        for opening, _, ending in [frame.partition(_NAME)]
        if text.startswith(opening) and text.endswith(ending)
    ]


def _hints_at(text: str, frame: str) -> bool:
    """Before a word that it does not know, the first pass often loses the colour as well."""
    words = text.split()
    return len(words) <= _MOST_WORDS and set(frame.split()) <= {*words, *COLOURS, _NAME}


def _repeats_a_mistake(reading: Reading, expected: Expectation) -> bool:
    """A name that is said again straight away was heard wrongly, so the next best is tried."""
    vocabulary = expected.ask.vocabulary
    same_seat = reading.intent.terms in ((), (vocabulary.just_named,))
    return same_seat and reading.intent.name == vocabulary.names.get(vocabulary.just_named)
