"""Makes out a name, which no question's word list could hold.

The first pass has only stand-in names. When it seems to hear "Red is ...", the utterance is decoded
again against every name that we know, and the second recogniser may write one that we do not.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from voice_game.dialogue.turn import Heard
from voice_game.language import likely
from voice_game.language.intent import Command
from voice_game.language.reading import Reading
from voice_game.listening.evidence import Decode, Decodes, Opinion
from voice_game.listening.expectation import UNKNOWN, Expectation

_HYPOTHESES_LOOKED_AT, _NAMES_COMPARED = 3, 6
# In log probability: a listed name's head start over a new spelling, how far a sentence may fall
# short of what the second recogniser would rather have written, and the first recogniser's say.
_LISTED_BONUS, _MOST_SHORTFALL, _FIRST_WEIGHT = 3.0, 9.0, 0.4


class Names(Expectation):
    """One frame, such as "red is {it}", with every listed name."""

    def __init__(self, expected: Expectation, frame: str) -> None:
        super().__init__(expected.ask)
        self._frame = frame

    @cached_property
    def answers(self) -> list[str]:
        return [UNKNOWN]

    @cached_property
    def sentences(self) -> list[str]:
        catalogue = self.ask.vocabulary.catalogue
        names = (*sorted(catalogue.first_names), *catalogue.cues["person"])
        return [self._frame.replace("{it}", name) for name in names]

    def anything(self, chatter: Sequence[str]) -> list[str]:
        return [UNKNOWN]


def gives_a_name(reading: Reading) -> bool:
    return reading.intent.command is Command.NAME_SEAT or bool(reading.intent.name)


def frame_heard(heard: Heard | None, decodes: Decodes, expected: Expectation) -> str | None:
    """The frame that the utterance seems to fit, unless it plainly means something else."""
    if expected.ask.kind in ("paused", "join_in", "confirm"):
        return None
    if heard and heard.sure and heard.intent.key and not gives_a_name(heard.reading):
        return None
    texts = [heard.text] if heard else []
    texts += [h.text for d in (decodes.likely, decodes.wide) for h in d[:_HYPOTHESES_LOOKED_AT]]
    frames = likely.namings(expected.ask.vocabulary, ["{it}"])
    fits = (
        frame
        for text in texts
        for frame in frames
        for opening, _, ending in [frame.partition("{it}")]
        if text.startswith(opening) and text.endswith(ending)
    )
    return next(fits, None)


def candidates(listed: Decode, written: str, frame: str, expected: Expectation) -> list[str]:
    """Sentences for the second recogniser to compare, spelt as it would spell them."""
    readings = (expected.read(text) for text in (written, *(h.text for h in listed)))
    names = dict.fromkeys(reading.intent.name for reading in readings if reading.intent.name)
    return [frame.replace("{it}", name) for name in names][:_NAMES_COMPARED]


def best(
    listed: Decode, opinions: Mapping[str, Opinion] | None, expected: Expectation
) -> Reading | None:
    """With no second opinion, the first recogniser's best name is taken."""
    behind = {h.text: h.score - listed[0].score for h in reversed(listed)}
    if opinions is None:
        scores = {text: score for text, score in behind.items() if expected.read(text).intent.name}
    else:
        last = min(behind.values(), default=0.0)
        known = expected.ask.vocabulary.catalogue.first_names
        scores = {
            text: opinion.score
            + _FIRST_WEIGHT * behind.get(text.lower(), last)
            + _LISTED_BONUS * (expected.read(text).intent.name.lower() in known)
            for text, opinion in opinions.items()
            if opinion.favourite - opinion.score < _MOST_SHORTFALL
        }
    readings = [expected.read(text) for text in sorted(scores, key=lambda text: -scores[text])]
    # A name that is said again straight away was heard wrongly, so the next best is tried.
    vocabulary = expected.ask.vocabulary
    again = [r for r in readings if r.intent.terms in ((), (vocabulary.just_named,))]
    wrong = vocabulary.names.get(vocabulary.just_named) if again else None
    return next((r for r in readings if r.intent.name != wrong), next(iter(readings), None))
