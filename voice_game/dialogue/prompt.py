"""One question as the host puts it, whether it comes from setting up or from a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from voice_game.core import Option, Question
from voice_game.dialogue.turn import AskKind

MOST_OFFERED, MOST_INTRODUCED = 4, 3


@dataclass(frozen=True)
class Prompt:
    kind: AskKind
    question: Question
    """Its options are ranked, best first."""
    offered: tuple[Option, ...]
    """In spoken order."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    wording: str = "ask"
    counting: bool = False

    @classmethod
    def of(cls, kind: AskKind, question: Question, **fields: Any) -> Self:
        ranked = question.options
        offered = ranked[1:] if question.private else best_last(ranked[: question.spoken])
        return cls(kind, question, offered, fields)

    @property
    def best(self) -> Option:
        return self.question.options[0]

    def offering(self, options: Sequence[Option]) -> Self:
        return replace(self, offered=tuple(options))

    def narrowed(self) -> Self:
        """Two options at most."""
        if self.question.private or not self.offered[2:]:
            return self
        return self.offering(best_last(self.question.options[:2]))

    def widened(self) -> Self:
        """As many as can be kept in mind, unless the rest are not worth offering."""
        if self.kind != "choice" or not self.offered[1:]:
            return self
        most = MOST_INTRODUCED if self.question.introduced else MOST_OFFERED
        return self.offering(best_last(self.question.options[:most]))

    def others(self) -> Self | None:
        """The next options down the ranking, going round."""
        ranked = self.question.options
        if len(ranked) <= len(self.offered) or self.question.private:
            return None
        start = max(map(ranked.index, self.offered)) + 1
        return self.offering(best_last((ranked[start:] + ranked[:start])[:2]))


def best_last(ranked: Sequence[Option]) -> tuple[Option, ...]:
    """Small children favour the option that they heard last."""
    return tuple(reversed(ranked))
