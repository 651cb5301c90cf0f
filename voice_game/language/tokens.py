"""The pieces that an utterance is cut into."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from voice_game.language.text import Words

YES, NO = "yes", "no"


class Cue(Enum):
    """The part that a phrase plays. All but the first four are listed under `[cues]`."""

    UNKNOWN = auto()
    TERM = auto()
    COMMAND = auto()
    GAME = auto()
    FILLER = auto()
    POLITE = auto()
    HESITATION = auto()
    ARTICLE = auto()
    PERSON = auto()
    WISH = auto()
    NOT = auto()
    EXCEPT = auto()
    DISLIKE = auto()
    SHOOING = auto()
    ONLY = auto()
    AND = auto()
    OR = auto()
    TOWARD = auto()
    DESCRIBING = auto()
    CORRECTION = auto()
    INSISTING = auto()
    REASON = auto()
    UTMOST = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()
    LAST = auto()
    OTHER = auto()
    BOTH = auto()


class Token(NamedTuple):
    cue: Cue
    term: str = ""
    weak: bool = False
    """Whether it means its term only when nothing else in the utterance means anything."""
    words: Words = ()
    player: str = ""
    """The seat that it names."""

    @property
    def is_content(self) -> bool:
        meaningful = self.cue in (Cue.TERM, Cue.COMMAND)
        return meaningful and not self.weak and self.term not in (YES, NO)

    @property
    def takes_back(self) -> bool:
        return self.cue is Cue.CORRECTION or self.term == NO


def cues_of(tokens: Iterable[Token]) -> set[Cue]:
    return {token.cue for token in tokens}


def words_of(tokens: Iterable[Token]) -> list[str]:
    return [word for token in tokens for word in token.words]
