"""A game in progress: its questions, its narration, and the seats that the host runs."""

from dataclasses import replace

from voice_game.core import Chance, End, Event, Match, Option, Question, Seat
from voice_game.dialogue.prompt import Prompt
from voice_game.language.narrator import Line, Narrator


class Table:
    def __init__(self, match: Match, narrator: Narrator) -> None:
        self.match = match
        self.narrator = narrator
        self.events: list[Event] = []
        """What has happened since the host last collected them."""
        self._rolling_again = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.match.record.seats

    @property
    def children(self) -> set[str]:
        return {seat.colour for seat in self.seats if seat.runner == "child"}

    @property
    def player(self) -> str:
        pending = self.match.pending
        return self.seats[0].colour if isinstance(pending, End) else pending.player

    @property
    def last_round_called(self) -> bool:
        return any(step.source == "last_round" for step in self.match.record.steps)

    def prompt(self) -> Prompt:
        pending = self.match.pending
        if isinstance(pending, Question):
            by_value = {option.value: option for option in pending.options}
            ranked = tuple(by_value[value] for value in self.match.rules.advice(self.match.state))
            return Prompt.of("choice", replace(pending, options=ranked))
        assert isinstance(pending, Chance)
        call = Question(pending.kind, pending.player, (Option(pending.kind, pending.kind),))
        return replace(Prompt.of("roll", call), wording="again" if self._rolling_again else "ask")

    def previous_answers(self) -> tuple[str, ...]:
        before = self.match.undo()
        if before is None or not isinstance(question := before.pending, Question):
            return ()
        return tuple(term for option in question.options for term in (option.term, *option.ahead))

    def move(self, option: Option) -> list[Line]:
        if isinstance(self.match.pending, Chance):
            return self._advance(self.match.draw())
        return self._advance(self.match.choose(option.value))

    def play_on(self) -> list[Line]:
        """Take every step that no child needs to be asked about."""
        lines: list[Line] = []
        while not isinstance(pending := self.match.pending, End):
            asked = isinstance(pending, Question) or pending.prompted
            if asked and pending.player in self.children:
                break
            if isinstance(pending, Question):
                best = self.match.rules.advice(self.match.state)[0]
                lines += self._advance(self.match.choose(best, by="host"))
                continue
            if asked and not self._rolling_again:
                runner = next(s.runner for s in self.seats if s.colour == pending.player)
                lines += self.narrator.say(f"{runner}_turn", player=pending.player)
            lines += self._advance(self.match.draw())
        return lines

    def undo(self) -> bool:
        before = self.match.undo()
        if before:
            self.match, self._rolling_again = before, False
        return before is not None

    def call_last_round(self) -> bool:
        """False if the end is already set."""
        match = self.match.call_last_round()
        if match.state == self.match.state:
            return False
        self.match = match
        return True

    def call_off_last_round(self) -> bool:
        steps = self.match.record.steps
        return bool(steps) and steps[-1].source == "last_round" and self.undo()

    def recap(self) -> list[Line]:
        if isinstance(self.match.pending, Chance):
            return self.report("needs", self.player)
        if isinstance(self.match.pending, End):
            return self.report("score", self.player)
        lines = self.narrator.say("turn_of", player=self.player)
        return lines + [line for line in self.narrator.narrate(self.match.events) if line.text]

    def report(self, topic: str, player: str) -> list[Line]:
        return self.narrator.narrate(self.match.rules.report(self.match.state, topic, player))

    def seat(self, colour: str, present: bool) -> None:
        seats = tuple(
            replace(seat, runner="child" if present else "stand_in")
            if seat.colour == colour
            else seat
            for seat in self.seats
        )
        self.match = self.match.with_seats(seats)

    def result(self, end: End) -> list[Line]:
        hosts = [seat.colour for seat in self.seats if seat.runner == "host"]
        key = (
            "shared_win" if end.winners[1:] else "host_won" if end.winners[0] in hosts else "winner"
        )
        return self.narrator.say(key, winners=end.winners)

    def _advance(self, match: Match) -> list[Line]:
        self._rolling_again = match.state == self.match.state
        self.match = match
        self.events += match.events
        return self.narrator.narrate(match.events)
