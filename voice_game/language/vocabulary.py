"""One question's phrases. They feed both the recogniser and the matcher, so they cannot drift."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from voice_game.core import COLOURS, Option
from voice_game.language.catalogue import Catalogue
from voice_game.language.text import Words, child_sound, phrase_words, respellings

YES, NO = "yes", "no"


class Cue(Enum):
    """The part that a phrase plays. All but the first three are listed under `[cues]`."""

    UNKNOWN = "unknown"
    TERM = "term"
    COMMAND = "command"
    FILLER = "filler"
    ARTICLE = "article"
    HESITATION = "hesitation"
    WISH = "wish"
    NOT = "not"
    EXCEPT = "except"
    DISLIKE = "dislike"
    ONLY = "only"
    AND = "and"
    OR = "or"
    TOWARD = "toward"
    DESCRIBING = "describing"
    CORRECTION = "correction"
    INSISTING = "insisting"
    REASON = "reason"
    ASKING = "asking"
    FIRST = "first"
    SECOND = "second"
    LAST = "last"
    OTHER = "other"
    BOTH = "both"
    ASIDE = "aside"


class Token(NamedTuple):
    cue: Cue
    term: str = ""
    loose: bool = False
    length: int = 1


@dataclass(frozen=True)
class Vocabulary:
    catalogue: Catalogue
    options: tuple[Option, ...]
    """Every legal answer, best first."""
    offered: tuple[Option, ...]
    """Those said aloud, in spoken order."""
    refused: tuple[str, ...] = ()
    previous: tuple[str, ...] = ()
    """The answers to the last choice, for "no, I said beach"."""
    names: Mapping[str, str] = field(default_factory=dict)
    takes: int = 1
    counting: bool = False
    """Children count up to a number: "one, two, three"."""

    def find(self, term: str) -> Option | None:
        """The option that a term picks; one that was offered wins a shared alias."""
        options = sorted(self.options, key=lambda option: option not in self.offered)
        picks = chain(
            (option for option in options if term == option.term),
            (option for option in options if term in option.also),
            (option for option in options if term in option.ahead),
        )
        return next(picks, None)

    def spot(self, said: Words) -> Iterator[Token]:
        """Cut an utterance into known phrases, longest first."""
        position = 0
        while position < len(said):
            ends = range(min(len(said), position + self._longest), position, -1)
            known = (self._tokens.get(said[position:end]) for end in ends)
            token = next(filter(None, known), None) or self._guess(said[position])
            yield token
            position += token.length

    def entries(self) -> Iterator[tuple[str, Token]]:
        """This question's own phrases. Where two are alike, the later one counts."""
        distant = (*self.previous, *self.refused, *(t for o in self.options for t in o.ahead))
        near = (*(t for o in self.options for t in o.also), *(o.term for o in self.options))
        for key in near:
            yield from _entries(self.catalogue.term(key).loose, Cue.TERM, key, loose=True)
        for key in dict.fromkeys(distant):
            if key not in self.catalogue.commands:
                yield from _entries(self.catalogue.term(key).heard, Cue.TERM, key)
        for key in near:
            yield from _entries(self.catalogue.term(key).heard, Cue.TERM, key)
        for option in self.options:
            if term := self.catalogue.term(option.term).heard:
                yield from _entries(term[:1], Cue.TERM, option.term)

    @cached_property
    def _tokens(self) -> dict[Words, Token]:
        shared = _shared_index(self.catalogue)
        names = _index(e for c, name in self.names.items() for e in _entries([name], Cue.TERM, c))
        # A name such as Will is an everyday word too.
        everyday = {
            name: token._replace(loose=True)
            for name, token in names.items()
            if name in shared and shared[name].cue is Cue.FILLER
        }
        return names | shared | everyday | _index(self.entries())

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._tokens))

    def _guess(self, word: str) -> Token:
        for spelling in respellings(word):
            if token := self._tokens.get((spelling,)):
                return token
        for option in self.options:
            for phrase in self.catalogue.term(option.term).heard:
                if child_sound(phrase.replace(" ", "")) == child_sound(word):
                    return Token(Cue.TERM, option.term, loose=True)
        return Token(Cue.UNKNOWN)


def shared_entries(catalogue: Catalogue) -> Iterator[tuple[str, Token]]:
    """The phrases that are listened for at every question."""
    for cue, phrases in catalogue.cues.items():
        yield from _entries(phrases, Cue(cue))
    for key in (YES, NO, *COLOURS):
        yield from _entries(catalogue.term(key).heard, Cue.TERM, key)
    for key in catalogue.commands:
        yield from _entries(catalogue.term(key).loose, Cue.COMMAND, key, loose=True)
        yield from _entries(catalogue.term(key).heard, Cue.COMMAND, key)


@lru_cache(maxsize=16)
def _shared_index(catalogue: Catalogue) -> dict[Words, Token]:
    return _index(shared_entries(catalogue))


def _index(entries: Iterable[tuple[str, Token]]) -> dict[Words, Token]:
    return {phrase_words(phrase): token for phrase, token in entries if token.length}


def _entries(
    phrases: Iterable[str], cue: Cue, term: str = "", loose: bool = False
) -> Iterator[tuple[str, Token]]:
    return ((p, Token(cue, term, loose, len(phrase_words(p)))) for p in phrases)
