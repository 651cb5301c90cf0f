"""The pieces that an utterance is cut into."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from voice_game.language.text import Words

YES, NO = "yes", "no"


class Cue(Enum):
    """The part that a phrase plays. All but the first four are listed under `[cues]`."""

    UNKNOWN = "unknown"
    TERM = "term"
    COMMAND = "command"
    GAME = "game"
    """The title of another game."""
    FILLER = "filler"
    POLITE = "polite"
    EXCLAMATION = "exclamation"
    ARTICLE = "article"
    INDEFINITE = "indefinite"
    POSSESSIVE = "possessive"
    ADJECTIVE = "adjective"
    HESITATION = "hesitation"
    WISH = "wish"
    NOT = "not"
    EXCEPT = "except"
    DISLIKE = "dislike"
    FRIGHT = "fright"
    ONLY = "only"
    AND = "and"
    OR = "or"
    TOWARD = "toward"
    DESCRIBING = "describing"
    CORRECTION = "correction"
    INSISTING = "insisting"
    REASON = "reason"
    ASKING = "asking"
    STATEMENT = "statement"
    QUESTION = "question"
    PERSON = "person"
    CHARACTER = "character"
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    FOURTH = "fourth"
    LAST = "last"
    OTHER = "other"
    BOTH = "both"
    UTMOST = "utmost"
    ASIDE = "aside"


DETERMINERS = (Cue.ARTICLE, Cue.INDEFINITE, Cue.POSSESSIVE)
DISLIKES = (Cue.DISLIKE, Cue.FRIGHT)


class Token(NamedTuple):
    cue: Cue
    term: str = ""
    loose: bool = False
    words: Words = ()
    player: str = ""
    """The seat that it names. A child called Kitty is both a player and a word for the cat."""

    @property
    def is_content(self) -> bool:
        meaningful = self.cue in (Cue.TERM, Cue.COMMAND)
        return meaningful and not self.loose and self.term not in (YES, NO)


def cues_of(tokens: Iterable[Token]) -> set[Cue]:
    return {token.cue for token in tokens}


def count(tokens: Iterable[Token], cue: Cue) -> int:
    return sum(token.cue is cue for token in tokens)
