"""What an utterance can turn out to mean."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto

from voice_game.core import Option


class Kind(Enum):
    ANSWER = auto()
    """Picks `option`; `terms` answer the questions that follow."""
    COMMAND = auto()
    """`command`, about `terms`: "skip blue", "no, I said beach"."""
    REFUSED = auto()
    """`terms[0]` is not allowed now."""
    AMONG = auto()
    """Narrows the choice to `options` without making it, and is wary of `terms`."""
    ABOUT = auto()
    """A question about `option`."""
    UNFINISHED = auto()
    ASIDE = auto()
    """Plainly meant for somebody else."""
    TALK = auto()
    """A sentence that may be an aside, or a child we cannot make out."""
    MISS = auto()


@dataclass(frozen=True)
class Intent:
    kind: Kind
    option: Option | None = None
    command: str | None = None
    terms: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    sure: bool = field(default=True, compare=False)

    @property
    def key(self) -> Hashable:
        """Equal for wordings that ask for the same thing, and None if nothing is asked for."""
        if self.kind in (Kind.UNFINISHED, Kind.ASIDE, Kind.TALK, Kind.MISS):
            return None
        return self.kind, self.option and self.option.value, self.command, self.terms
