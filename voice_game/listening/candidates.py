"""Which transcripts of an utterance are worth weighing."""

import re
from collections.abc import Hashable
from difflib import SequenceMatcher
from functools import lru_cache

from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.reading import Reading
from voice_game.language.text import child_sound, words
from voice_game.listening.evidence import Evidence
from voice_game.listening.expectation import Expectation

_MOST_ANSWERS, _MOST_SENTENCES, _MOST_LIKE_THE_WRITTEN = 5, 5, 3
# This only ranks the shortlist. The decider has each part to weigh for itself.
ODDNESS_COST = 2.0
# On top of a child's usual sounds, a toddler stops her hisses, and voices her consonants at will.
_TODDLER_SOUNDS = (
    (r"(?<=[^aeiou])e$|(?<=[aeiou])w(?![aeiou])", ""),
    (r"[sd]", "t"),
    (r"[bf]", "p"),
    (r"[eiy]+", "i"),
    (r"[aou]+", "a"),
    (r"(.)\1+", r"\1"),
)


def meaning(reading: Reading) -> Hashable:
    """Equal for readings that lead to the same thing, and None if that is nothing."""
    key = reading.intent.key
    return (key, reading.leads_on) if key or reading.leads_on else None


@lru_cache(maxsize=4096)
def toddler_sound(word: str) -> str:
    """A key that "horse" shares with "hot", and "pig" with "bick"."""
    word = child_sound(word)
    for pattern, sound in _TODDLER_SOUNDS:
        word = re.sub(pattern, sound, word)
    return word


@lru_cache(maxsize=4096)
def resemblance(one: str, other: str) -> float:
    """From 0 to 1, by sound as a small child would make it, so that "tat" is just like "cat"."""
    a, b = ("".join(map(child_sound, dict.fromkeys(words(text)))) for text in (one, other))
    return SequenceMatcher(None, a, b).ratio()


@lru_cache(maxsize=4096)
def toddler_resemblance(text: str, heard: str) -> float:
    """Coarser, and to any one word of what was heard as well, so that "the baky" is like "pig"."""
    said = words(heard)
    forms = (toddler_sound(form) for form in ("".join(said), *said[:4]))
    own = toddler_sound("".join(words(text)))
    return max(SequenceMatcher(None, own, form).ratio() for form in forms)


def shortlist(evidence: Evidence, expected: Expectation) -> list[str]:
    """The likeliest first. "Stop" is always among them, whatever else was heard."""
    decodes, written = evidence.decodes, evidence.written
    heard = [h.text for decode in decodes.narrow for h in decode if h.text in expected.answers]
    answers = list(dict.fromkeys([*heard, *expected.answers * bool(decodes.narrow)]))[
        :_MOST_ANSWERS
    ]
    best: dict[Hashable, str] = {}
    for text, *_ in sorted(
        (*decodes.free, *decodes.wide, *(h for decode in decodes.narrow[:1] for h in decode[:1])),
        key=lambda h: ODDNESS_COST * expected.oddness(h.text) - h.score,
    ):
        best.setdefault(meaning(expected.read(text)), text)
    sentences = [text for key, text in best.items() if key][:_MOST_SENTENCES]
    alike = _like(written.text, expected) if written else []
    texts = [*answers[:1], *sentences[:1], expected.stop, *alike, *sentences[1:2], *answers[1:]]
    texts += [*sentences[2:], *[h.text for h in [written] if h]]
    return [text for text in dict.fromkeys(texts) if meaning(expected.read(text))]


def for_second_opinion(evidence: Evidence, expected: Expectation) -> list[str]:
    """The shortlist, without the text that the second recogniser wrote and has scored already."""
    texts = shortlist(evidence, expected)
    # Vosk may hear "not the" well and the last word badly, so the answers are tried in its place.
    for text in [text for text in texts if " " in text and expected.read(text).refuses][:1]:
        texts[3:3] = [f"{text.rpartition(' ')[0]} {a}" for a in expected.answers[:-1][:3]]
    written = evidence.written and evidence.written.text
    return [text for text in dict.fromkeys(texts) if UNKNOWN not in text and text != written]


def _like(written: str, expected: Expectation) -> list[str]:
    """The answers and the commands' names that sound most like a word or two of free writing."""
    if len({*words(written)}) > 3:
        return []
    answers, names = (
        sorted(texts, key=lambda text: -resemblance(text, written))
        for texts in (expected.answers[:-1], expected.command_names)
    )
    return [*answers[:_MOST_LIKE_THE_WRITTEN], *names[:1]]
