"""Speech from recorded phrases, for a device that cannot synthesise it.

A sentence with no blanks is recorded whole. Any other is recorded in pieces, as is everything that
could fill its blanks, and is said with the fewest recordings that spell it.
"""

import string
from collections.abc import Container, Iterable, Iterator
from itertools import chain

from voice_game.core import COLOURS
from voice_game.language.catalogue import Catalogue
from voice_game.language.text import number, words
from voice_game.narration.narrator import parse

Phrase = tuple[str, str]
"""A speaker, and the key of what is said."""

HOST = "host"
OWNS = "'s"
"""It is recorded once, and follows any name."""
_HIGHEST_NUMBER, _MOST_WORDS = 99, 40


def key(text: str) -> str:
    """Only a question sounds different enough to be recorded again."""
    return " ".join(words(text)) + "?" * text.rstrip().endswith("?")


def to_record(catalogues: Iterable[Catalogue]) -> dict[Phrase, str]:
    """The text to record for each phrase."""
    found: dict[Phrase, str] = {}
    for speaker, text in chain(*map(_phrases, catalogues)):
        if words(text):
            found.setdefault((speaker, key(text)), text.lstrip(",.!? ").strip())
    return found


def spelt(text: str, speaker: str, recorded: Container[Phrase]) -> list[Phrase | None]:
    """None stands for a word that nobody has recorded. The host lends words to the character."""
    said = key(text).split()
    best: list[tuple[int, list[Phrase | None]]] = [(0, [])]
    for end in range(1, len(said) + 1):
        ways: list[tuple[int, list[Phrase | None]]] = [(best[-1][0] + 100, [*best[-1][1], None])]
        owning = [(HOST, said[end - 1].rstrip("?").removesuffix("s")), (HOST, key(OWNS))]
        if all(part in recorded for part in owning):
            ways.append((best[-1][0] + 20, [*best[-1][1], *owning]))
        for start in range(max(0, end - _MOST_WORDS), end):
            run = " ".join(said[start:end])
            forms = (run, run.removesuffix("?"), f"{run}?")
            takes = ((who, form) for who in (speaker, HOST) for form in forms)
            if phrase := next((take for take in takes if take in recorded), None):
                cost = 4 + (phrase[1] != run) + 2 * (phrase[0] != speaker)
                ways.append((best[start][0] + cost, [*best[start][1], phrase]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def _phrases(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    worded = (template for wording in catalogue.wordings.values() for template in wording.templates)
    told = (part for tales in catalogue.tales.values() for tale in tales for part in tale)
    for template in (*worded, *told, *catalogue.styles.values()):
        for line in parse(template):
            pieces = string.Formatter().parse(line.text.replace("}'s", "}"))
            yield from ((line.speaker, literal) for literal, *_ in pieces)
    yield from ((HOST, text) for text in _fillings(catalogue))


def _fillings(catalogue: Catalogue) -> Iterator[str]:
    """A full stop marks one that must be clear by itself."""
    yield from (OWNS, "and", "or", "no", "the", "hundred", *map(number, range(_HIGHEST_NUMBER + 1)))
    for name in (*COLOURS, *sorted(catalogue.first_names), *catalogue.listening["titles"]):
        yield f"{name.title()}."
    for name, term in catalogue.terms.items():
        yield from (f"{term.name}.", f"or {term.name}?")
        if name not in catalogue.commands:
            yield from (f"the {term.name}.", f"{term.plural}.")
