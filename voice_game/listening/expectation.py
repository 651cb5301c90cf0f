"""What to listen for at one question, and what each transcript would mean there."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Self

from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import UNKNOWN, Ask
from voice_game.listening import likely
from voice_game.listening.lexicon import Lexicon
from voice_game.listening.phonemes import toddler_forms
from voice_game.listening.search import Phrases

# A sleeping speaker keeps one question for days.
_READINGS_KEPT = 2000
# How likely a toddler's form of an answer is, for each habit that it takes.
_A_HABIT = 0.3
_CHATTER_REPEATS, _UNKNOWN_REPEATS = 2, 20


class Expectation:
    def __init__(self, ask: Ask, lexicon: Lexicon) -> None:
        self.ask, self.lexicon = ask, lexicon
        self.read = lru_cache(_READINGS_KEPT)(lambda text: typed(ask, text).reading)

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
        terms = map(catalogue.term, catalogue.commands)
        return [name for term in terms for name in (*term.heard, *term.weak)]

    @cached_property
    def usual_names(self) -> frozenset[str]:
        catalogue = self.ask.vocabulary.catalogue
        return frozenset(
            name for key in catalogue.commands for name in catalogue.term(key).heard[:1]
        )

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([*self.answers, *self.command_names])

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

    @cached_property
    def sayable(self) -> Phrases:
        """What the ear tries by itself: the answers, the commands, and what is said of a player."""
        vocabulary = self.ask.vocabulary
        answers = (phrase for phrase, token in vocabulary.entries() if not token.weak)
        frames = vocabulary.catalogue.listening["seats"]
        personal = (frame.replace("{it}", name) for name in self.seated for frame in frames)
        return self.pronounced([*self.answers, *answers, *self.command_names, *personal])

    @cached_property
    def own_words(self) -> Phrases:
        vocabulary, learnt = self.ask.vocabulary, self.ask.own_words
        names = {term: vocabulary.catalogue.term(term).name.lower() for term in learnt}
        return Phrases(
            {names[t]: dict.fromkeys(learnt[t], 1.0) for t in learnt if vocabulary.find(t)}
        )

    def prepared(self) -> Self:
        """Works out ahead what the answer would otherwise wait for."""
        assert self.sayable and self._pairs
        return self

    def pronounced(self, texts: Sequence[str]) -> Phrases:
        return Phrases({text: self._ways(text) for text in texts})

    def meaning(self, text: str) -> Hashable:
        """Equal for texts that lead to the same thing, and None if that is nothing."""
        reading = self.read(text)
        key = reading.intent.key
        return (key, reading.leads_on) if key or reading.leads_on else None

    def _ways(self, text: str) -> dict[str, float]:
        ways = self.lexicon.sounds(text)
        forms = toddler_forms(ways[0]) if ways and text in self.answers[:-1] else {}
        return {form: _A_HABIT**habits for form, habits in forms.items()} | dict.fromkeys(ways, 1.0)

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


def _neighbours(text: str) -> Iterator[tuple[str, str]]:
    return pairwise(["", *text.split(), ""])
