"""The activity of playing: a match's questions, and the seats that the host runs."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal, Self

from voice_game.core import Chance, End, Match, Option, Question, Record, Seat
from voice_game.dialogue.games import CLASSIC, TEAM
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.script import Happened, Script, say


@dataclass(frozen=True)
class Play:
    match: Match
    rolling_again: bool = False
    """Whether the last roll came to nothing, so that the host makes the next."""
    way_named: str | None = None
    """What the next game is to be played as, unless the family never said."""
    resumed: bool = False
    displaced: Record | None = field(default=None, repr=False)
    """The save whose place this game takes at its first move."""
    tears: bool = False
    """Whether a child has been upset, and so the team game is to be offered."""

    @property
    def rules(self) -> str:
        return self.match.variant

    @property
    def game(self) -> str:
        return self.match.record.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.match.record.seats

    @property
    def party(self) -> tuple[Seat, ...]:
        """The people, whether or not they are awake."""
        return tuple(Seat(seat.colour, seat.name) for seat in self.seats if seat.runner != "host")

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.party)

    @property
    def children(self) -> set[str]:
        return {seat.colour for seat in self.seats if seat.runner == "child"}

    @property
    def end(self) -> End | None:
        return pending if isinstance(pending := self.match.pending, End) else None

    @property
    def player(self) -> str:
        pending = self.match.pending
        return self.seats[0].colour if isinstance(pending, End) else pending.player

    @cached_property
    def prompt(self) -> Prompt:
        pending = self.match.pending
        if isinstance(pending, Question):
            by_value = {option.value: option for option in pending.options}
            ranked = tuple(by_value[value] for value in self.match.advice())
            return Prompt.of("choice", replace(pending, options=ranked), subject=pending.subject)
        assert isinstance(pending, Chance)
        call = Question(pending.kind, pending.player, (Option(pending.kind, pending.kind),))
        return Prompt.of("roll", call)

    @cached_property
    def previous_answers(self) -> tuple[str, ...]:
        before = self.match.undo()
        if before is None or not isinstance(question := before.pending, Question):
            return ()
        return tuple(term for option in question.options for term in (option.term, *option.ahead))

    def take(self, option: Option) -> tuple[Self, Script]:
        drawn = isinstance(self.match.pending, Chance)
        return self._at(self.match.draw() if drawn else self.match.choose(option.value))

    def play_on(self, gently: bool) -> tuple[Self, Script]:
        """Take every step that no child needs to be asked about."""
        play, script = self, Script()
        if not self.children:
            # Taking back a late player can leave only sleepers, and the host never plays alone.
            play, script = self.everyone_awake(), say("seats_handed_back", players=self.people)
        while not isinstance(pending := play.match.pending, End):
            if isinstance(pending, Question):
                asked = pending.spoken > 1
            else:
                asked = pending.prompted and not play.rolling_again
            if asked and pending.player in play.children:
                break
            if isinstance(pending, Question):
                # A sleeper's seat must not beat the child who is awake, but a team needs it.
                own = play.seat(pending.player).runner == "host"
                gentle = (
                    gently if own else play.rules != TEAM and pending.player not in play.children
                )
                match = play.match.choose(play.match.advice(gentle)[0], by="host")
            else:
                match = play.match.draw()
                if asked:
                    script += say(f"{play.seat(pending.player).runner}_turn", player=pending.player)
            play, news = play._at(match)
            script += news
        return play, script

    def about(self, key: str) -> Script:
        """An entry of `[say]` that each way of playing words for itself."""
        return say(key if self.rules == CLASSIC else f"{key}_{self.rules}")

    def undo(self) -> Self | None:
        before = self.match.undo()
        return replace(self, match=before, rolling_again=False) if before else None

    def seat(self, colour: str) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def run_by(self, colour: str, runner: Literal["child", "stand_in"]) -> Self:
        seats = (replace(s, runner=runner) if s.colour == colour else s for s in self.seats)
        return self.with_seats(tuple(seats))

    def everyone_awake(self) -> Self:
        return reduce(lambda play, colour: play.run_by(colour, "child"), self.people, self)

    def with_seats(self, seats: tuple[Seat, ...]) -> Self:
        return replace(self, match=self.match.with_seats(seats))

    def joined_by(self, seat: Seat) -> Self:
        return replace(self, match=self.match.join(seat))

    def report(self, topic: str, player: str) -> Script:
        return [*self.match.rules.report(self.match.state, topic, player)]

    def recap(self) -> Script:
        """Where things stand."""
        if self.end:
            return self.report("score", self.player)
        if isinstance(self.match.pending, Chance):
            return self.report("needs", self.player)
        return [*say("turn_of", player=self.player), *self.match.events]

    def result(self, end: End) -> Script:
        if end.won is not None:
            return say("team_won" if end.won else "team_lost")
        if end.winners[1:]:
            return say("shared_win", winners=end.winners)
        keys = {"host": "host_won", "stand_in": "sleeper_won", "child": "winner"}
        return say(keys[self.seat(end.winners[0]).runner], winners=end.winners)

    def _at(self, match: Match) -> tuple[Self, Script]:
        play = replace(self, match=match, rolling_again=match.state == self.match.state)
        return play, [Happened(match.events)]
