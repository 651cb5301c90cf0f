"""The rules of Guess the Animal. The host sets a riddle, and then the child thinks of one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from voice_game.core import Chance, End, Event, Option, Pending, Question
from voice_game.games.guess import events
from voice_game.games.guess.finding import MOST_QUESTIONS, UNSURE, Answers, Finder

RIDDLE, THINK = "riddle", "think"
# More than this would make the game too long.
_MOST_THINKERS = 2
# After so many in a row, the child has no animal in mind.
_MOST_UNSURE = 2
# "Like a cat" and "fish" are answers to these.
_ANSWERED_WITH_ANIMALS = ("size", "food")
_UNSURE = Option(UNSURE, UNSURE, ("hint", "you_pick"))


@dataclass(frozen=True)
class State:
    players: tuple[str, ...]
    rounds: tuple[tuple[str, str], ...]
    """Those still to come, the present one first: whose it is, and of which kind."""
    riddles: tuple[str, ...] = ()
    found: int = 0
    answers: Answers | None = None
    """None until the child has an animal in mind."""
    cut: tuple[tuple[str, str], ...] = ()
    """The rounds that a last round has put off."""


class Guess:
    def __init__(self, components: Mapping[str, Any]) -> None:
        self.finder = Finder(components["traits"], components["animals"])

    def start(self, players: tuple[str, ...]) -> State:
        seats = players if players[1:] else players * 2
        kinds = (RIDDLE, THINK)
        return State(
            players,
            tuple((p, k) for at, p in enumerate(seats) for k in kinds[: 1 + (at < _MOST_THINKERS)]),
        )

    def pending(self, state: State) -> Pending:
        if not state.rounds:
            return End.together(
                True, dict.fromkeys(state.players, len(state.riddles) + state.found)
            )
        player, kind = state.rounds[0]
        if kind == RIDDLE:
            fresh = tuple(animal for animal in self.finder.animals if animal not in state.riddles)
            return Chance("animal", player, fresh, prompted=False)
        if state.answers is None:
            return Chance("ready", player, ("ready",))
        asked = self.finder.next_question(state.answers)
        if asked in self.finder.traits:
            terms = self.finder.traits[asked]
            replies = [()] * len(terms) if terms[2:] else [("yes",), ("no",)]
            options = tuple(map(Option, terms, terms, replies))
            told = dict.fromkeys(self.finder.animals, events.ToldTooSoon())
            refused = {} if asked in _ANSWERED_WITH_ANIMALS else told
            return Question(asked, player, (_UNSURE, *options), refused, private=True)
        options = (Option("yes", "yes", (asked,)), Option("no", "no"))
        return Question("is_it", player, (_UNSURE, *options), private=True, subject=asked)

    def apply(self, state: State, value: str) -> tuple[State, list[Event]]:
        player, kind = state.rounds[0]
        if kind == RIDDLE:
            return _next_round(replace(state, riddles=(*state.riddles, value))), [
                events.HostThought(player, value)
            ]
        if state.answers is None:
            return replace(state, answers=()), [events.ChildThought(player)]
        asked = self.finder.next_question(state.answers)
        answers = (*state.answers, (asked, value))
        if value == "yes":
            return _next_round(replace(state, found=state.found + 1)), [
                events.Found(player, asked, len(answers))
            ]
        lost = [said for _, said in answers[-_MOST_UNSURE:]] == [UNSURE] * _MOST_UNSURE
        if lost or len(answers) >= MOST_QUESTIONS:
            return _next_round(state), [events.GaveUp(player)]
        return replace(state, answers=answers), [events.GuessedWrong()] * (value == "no")

    def advice(self, state: State) -> list[str]:
        question = self.pending(state)
        return (
            [option.value for option in question.options] if isinstance(question, Question) else []
        )

    def last_round(self, state: State) -> State:
        return replace(state, rounds=state.rounds[:1], cut=state.cut or state.rounds[1:])

    finish_round = last_round

    def play_longer(self, state: State) -> State:
        return replace(state, rounds=(*state.rounds, *state.cut), cut=())

    def report(self, state: State, topic: str, player: str) -> list[Event]:
        return [
            events.Secret()
            if topic == "needs"
            else events.Animals(len(state.riddles) + state.found)
        ]


def _next_round(state: State) -> State:
    return replace(state, rounds=state.rounds[1:], answers=None)
