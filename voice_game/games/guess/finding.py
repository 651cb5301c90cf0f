"""Finds a child's animal. Any answer may be wrong, so none rules an animal out."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

Answers = tuple[tuple[str, str], ...]
"""Each question so far, a trait or an animal, with what was said."""

UNSURE = "unsure"
MOST_QUESTIONS = 8
# How likely an answer is that does not fit, beside one that does.
_MISTAKEN = 0.05
_WORTH_A_GUESS = 0.6


class Finder:
    def __init__(self, traits: Mapping[str, Sequence[str]], animals: Mapping[str, str]) -> None:
        self.traits, self.animals = traits, tuple(animals)
        self._facts = {animal: set(facts.split()) for animal, facts in animals.items()}
        self._chances = cache(self._chances_of_each_answer)
        self.next_question = lru_cache(maxsize=64)(self._next_question)

    def fitting(self, animal: str, trait: str) -> list[str]:
        """The answers that are true of it. With none listed, the trait's last is."""
        answers = self.traits[trait]
        return [answer for answer in answers if answer in self._facts[animal]] or [answers[-1]]

    def _next_question(self, answers: Answers) -> str:
        asked = dict(answers)
        odds = {a: self._odds(a, answers) for a in self.animals if a not in asked}
        likeliest = max(odds, key=odds.__getitem__)
        if (
            odds[likeliest] > _WORTH_A_GUESS * sum(odds.values())
            or len(answers) >= MOST_QUESTIONS - 1
        ):
            return likeliest
        return max((t for t in self.traits if t not in asked), key=lambda t: self._worth(t, odds))

    def _odds(self, animal: str, answers: Answers) -> float:
        told = ((trait, said) for trait, said in answers if trait in self.traits and said != UNSURE)
        return math.prod(self._chances(animal, trait)[said] for trait, said in told)

    def _chances_of_each_answer(self, animal: str, trait: str) -> dict[str, float]:
        true = self.fitting(animal, trait)
        odds = {said: 1 / len(true) if said in true else _MISTAKEN for said in self.traits[trait]}
        return {said: odd / sum(odds.values()) for said, odd in odds.items()}

    def _worth(self, trait: str, odds: Mapping[str, float]) -> float:
        """How much its answer would tell, in nats."""
        total, noise, expected = sum(odds.values()), 0.0, Counter[str]()
        for animal, odd in odds.items():
            for said, chance in self._chances(animal, trait).items():
                expected[said] += odd / total * chance  # type: ignore[assignment]
                noise -= odd / total * chance * math.log(chance)
        return -sum(chance * math.log(chance) for chance in expected.values()) - noise
