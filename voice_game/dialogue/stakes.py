"""What a mistake would cost, and so whether a meaning is acted on, asked about or let pass.

Typed or spoken, every utterance ends here as meanings with probabilities.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.turn import Ask, Heard
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.reading import Reading, interpret


class Costs(NamedTuple):
    """In units of one "did you say...?" about something that was said."""

    wrong_act: float
    wrong_check: float
    miss: float

    def act(self, chance: float) -> float:
        return (1 - chance) * self.wrong_act

    def check(self, chance: float) -> float:
        return chance + (1 - chance) * self.wrong_check

    def saved(self, chance: float) -> float:
        """By the better of acting and checking, against letting it pass."""
        return chance * self.miss - min(self.act(chance), self.check(chance))


class Stakes(Enum):
    CHEAP = Costs(wrong_act=1.6, wrong_check=1.2, miss=3.0)
    """It was going to happen anyway, as a roll is."""
    ORDINARY = Costs(wrong_act=1.9, wrong_check=1.1, miss=4.0)
    INFERRED = Costs(wrong_act=3.4, wrong_check=1.4, miss=3.2)
    """It was read into a sentence, and most sentences in a car are not for the host."""
    LASTING = Costs(wrong_act=9.0, wrong_check=1.4, miss=3.2)
    """The same, and it would set a time or change the mood for the rest of the sitting."""
    DRASTIC = Costs(wrong_act=7.0, wrong_check=2.0, miss=3.0)
    """A nuisance to put right."""
    SILENCING = Costs(wrong_act=2.8, wrong_check=9.0, miss=4.6)
    """A driver's "stop" is never asked about, and yet a false one leaves a child in silence."""
    URGENT = Costs(wrong_act=2.0, wrong_check=2.0, miss=9.0)
    """Missing it would be worse than imagining it."""


# Answers that do what a drastic command does, or that start a sleeping speaker talking.
_DRASTIC_TERMS = {
    "wake",
    *(term for command, p in POLICIES.items() if p.drastic for term in (command.value, p.named)),
}


def stakes(intent: Intent, ask: Ask) -> Stakes:
    command = intent.command
    if command is Command.NEEDS_GROWN_UP:
        return Stakes.URGENT
    if command is Command.PAUSE and not intent.hinted:
        return Stakes.SILENCING
    if command in (Command.UNDO, Command.YOU_PICK, Command.QUIT) and not intent.hinted:
        return Stakes.INFERRED  # Nothing is lost, since even a goodbye saves the game.
    if command is Command.NAME_SEAT:
        return Stakes.ORDINARY  # It is said back, and changes nothing in the game.
    if command and intent.hinted and POLICIES[command].asks_first:
        return Stakes.INFERRED  # The host asks first in any case.
    term = intent.option.term if intent.option else command
    if term in _DRASTIC_TERMS or term in ask.vocabulary.catalogue.ways:
        return Stakes.DRASTIC
    if command and intent.hinted and POLICIES[command].changes in ("timer", "bedtime"):
        return Stakes.LASTING
    if intent.hinted:
        return Stakes.INFERRED
    return Stakes.CHEAP if intent.option and ask.inevitable else Stakes.ORDINARY


def choose(candidates: Iterable[tuple[Reading, float]], ask: Ask) -> tuple[Heard, float] | None:
    """The meaning that is best worth acting on or asking about, if any is, and its probability."""
    weighed = (
        (costs.saved(chance), Heard(reading, costs.act(chance) <= costs.check(chance)), chance)
        for reading, chance in candidates
        for costs in [stakes(reading.intent, ask).value]
    )
    # Between two doubts, a child who has just been asked is likelier to be answering.
    best = max(
        (row for row in weighed if row[0] > 0),
        key=lambda row: (row[1].sure or row[1].intent.option is not None, row[0]),
        default=None,
    )
    return best[1:] if best else None


def typed(ask: Ask, text: str) -> Heard:
    """For words that are certain, so that only their meaning is in doubt."""
    reading = interpret(text, ask.vocabulary)
    apart = [(replace(reading, meanings=(m,)), m[1]) for m in reading.meanings]
    if chosen := choose((one for one in apart if one[0].intent.key), ask):
        return chosen[0]
    nothing = (one for one, _ in apart if not one.intent.key)
    return Heard(next(nothing, replace(reading, meanings=((Intent(Kind.ASIDE), 1.0),))))
