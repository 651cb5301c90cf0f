"""A transcript, interpreted once. Nothing downstream looks at its words again."""

from dataclasses import dataclass

from voice_game.language.answers import refusals
from voice_game.language.intent import Intent, Kind
from voice_game.language.naming import naming
from voice_game.language.text import words
from voice_game.language.understanding import (
    in_order,
    intent_of,
    leads_on,
    without_pleasantries,
    without_reasons,
)
from voice_game.language.vocabulary import Vocabulary

MAX_WORDS = 60


@dataclass(frozen=True)
class Reading:
    text: str = ""
    """Empty for a silence."""
    intent: Intent = Intent(Kind.MISS)  # noqa: RUF009 (it is frozen)
    leads_on: bool = False
    """Whether more words are likely: "um", "not the", "fly, no"."""
    refuses: frozenset[str] = frozenset()
    """The values of the options that it turns down, or may: "not the beach", "no fly"."""


def interpret(text: str, vocabulary: Vocabulary) -> Reading:
    said = words(text)
    if len(said) > MAX_WORDS:
        return Reading(text, Intent(Kind.ASIDE))
    if named := naming(text, vocabulary):
        return Reading(text, in_order(named))
    tokens = vocabulary.spot(said)
    return Reading(
        text,
        intent_of(tokens, vocabulary),
        leads_on(tokens, vocabulary),
        refusals(without_reasons(without_pleasantries(tokens)), vocabulary),
    )


def understand(text: str, vocabulary: Vocabulary) -> Intent:
    return interpret(text, vocabulary).intent
