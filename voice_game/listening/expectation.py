"""What to listen for at one question, and what each transcript would mean there."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import UNKNOWN, Ask
from voice_game.language.reading import Reading
from voice_game.listening import likely

# A sleeping speaker keeps one question for days.
_READINGS_KEPT = 2000
_CHATTER_REPEATS, _UNKNOWN_REPEATS = 2, 20


class Expectation:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.read = lru_cache(_READINGS_KEPT)(self._interpret)

    @cached_property
    def stop(self) -> str:
        return self.ask.vocabulary.catalogue.term("pause").name

    @cached_property
    def answers(self) -> list[str]:
        """The bare answers, and last the word that must always get through."""
        return [*(a for a in likely.answers(self.ask.vocabulary) if a != self.stop), self.stop]

    @cached_property
    def seated(self) -> tuple[str, ...]:
        """The players' names, as a grammar spells them."""
        return tuple(sorted(name.lower() for name in self.ask.vocabulary.names.values() if name))

    @cached_property
    def command_names(self) -> list[str]:
        catalogue = self.ask.vocabulary.catalogue
        return [name for key in catalogue.commands for name in catalogue.term(key).heard[:3]]

    @cached_property
    def sentences(self) -> list[str]:
        """What may be said to the host, each repeated according to how likely it is."""
        return likely.sentences(self.ask.vocabulary)

    @cached_property
    def phrases(self) -> list[str]:
        """Every phrase that the matcher knows."""
        return likely.phrases(self.ask.vocabulary)

    @cached_property
    def anything(self) -> list[str]:
        """The sentences, among everyday words on which other talk can land."""
        chatter = self.ask.vocabulary.catalogue.listening["chatter"]
        other = [*chatter] * _CHATTER_REPEATS + [UNKNOWN] * _UNKNOWN_REPEATS
        return [*self.sentences, *self.phrases, *other]

    def denies(self, text: str) -> bool:
        """Whether an answer that followed these words would be turned down."""
        return bool(self.read(f"{text} {self.answers[0]}").refuses)

    def oddness(self, text: str) -> int:
        """How many of its neighbouring words never stand together in a likely sentence."""
        return sum(a != b and (a, b) not in self._pairs for a, b in _neighbours(text))

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        within = {pair for phrase in self.phrases for pair in pairwise(phrase.split())}
        return within | {pair for sentence in set(self.sentences) for pair in _neighbours(sentence)}

    def _interpret(self, text: str) -> Reading:
        return typed(self.ask, text).reading


def _neighbours(text: str) -> Iterator[tuple[str, str]]:
    return pairwise(["", *text.split(), ""])
