"""Where the family is, in the lobby or at a game, and the speech being put together for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voice_game.core import COLOURS, End, Event, Option, Record, Seat
from voice_game.dialogue.lobby import Lobby
from voice_game.dialogue.memory import Memory, Registry, Request
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.states import Flow
from voice_game.dialogue.table import Table
from voice_game.language.narrator import Line, Narrator
from voice_game.language.vocabulary import Vocabulary


class Session:
    def __init__(self, registry: Registry, memory: Memory, request: Request) -> None:
        self.registry, self.memory, self.request = registry, memory, request
        self.flow = Flow()
        self.lobby = Lobby.opening(request, registry, memory)
        self.table: Table | None = None
        self.last_table: Table | None = None
        self.lines: list[Line] = []
        self.events: list[Event] = []
        self.end: End | None = None
        self._lobby_narrator = Narrator(registry.catalogue, memory.told, {})
        self._earlier: list[Lobby] = []
        self._displaced: Record | None = None
        self._finished: str | None = None
        self._games_begun = 0

    @property
    def narrator(self) -> Narrator:
        narrator = self.table.narrator if self.table else self._lobby_narrator
        narrator.terse = self.memory.preferences.talk == "less"
        return narrator

    def say(self, key: str, /, **fields: Any) -> None:
        self.lines += self.narrator.say(key, **fields)

    def say_of_the_game(self, key: str) -> None:
        """In the chosen game's own words, even before it has begun."""
        narrator = self.narrator
        if not self.table and (game := self.lobby.game or self.lobby.just_played):
            narrator = Narrator(self.registry.games[game].catalogue, self.memory.told, {})
        self.lines += narrator.say(key)

    def recap(self) -> None:
        """Where things stand, or who won if that may have gone unheard."""
        if table := self.table or (self.last_table if self.lobby.just_played else None):
            self.lines += table.recap()
            if isinstance(end := table.match.pending, End):
                self.lines += table.result(end)

    def settle(self) -> Prompt:
        """Carry on until there is something to ask."""
        while True:
            if self.table:
                self._play_on(self.table)
            if self.table:
                self.flow.fire("play")
                return self.table.prompt()
            if prompt := self.lobby.prompt(self.registry, self.memory):
                self.flow.fire("set_up")
                return prompt
            self._sit_down()

    def vocabulary(self, prompt: Prompt) -> Vocabulary:
        question = prompt.question
        return Vocabulary(
            self.narrator.catalogue,
            question.options,
            prompt.offered,
            tuple(question.refused),
            self.table.previous_answers() if self.table else (),
            self.narrator.names,
            question.takes,
            prompt.last_wins,
        )

    def choose(self, option: Option, then: Sequence[str] = ()) -> None:
        """Take an answer, and any that came with it for this same player's next questions."""
        table, player = self.table, self.table.player if self.table else None
        self._take(option)
        for index, term in enumerate(then):
            prompt = self.settle()
            if self.table is not table or (table and table.player != player):
                return
            if prompt.kind != "roll" and (found := self.vocabulary(prompt).find(term)):
                rest = then[index + (term not in found.ahead) :]
                self.choose(found, rest)
                return

    def undo(self) -> bool:
        if self.table and self.table.match.record.steps:
            return self.table.undo()
        if not self._earlier:
            return False
        if self.table:
            # Nothing was played yet, so the game that this one pushed aside comes back.
            del self.memory.saves[self.table.match.record.game]
            if self._displaced:
                self.memory.saves[self._displaced.game] = self._displaced
        self.table, self.lobby = None, self._earlier.pop()
        return True

    def open_lobby(self, lobby: Lobby) -> None:
        self.table, self.lobby, self._earlier = None, lobby, []

    def same_party(self, **choices: Any) -> Lobby:
        seats = self.table.seats if self.table else ()
        party = tuple(Seat(seat.colour, seat.name) for seat in seats if seat.runner != "host")
        return Lobby(count=len(party) or None, party=party, **choices)

    def keep(self) -> None:
        """Note the game as it stands, as the most recently played."""
        if self.table:
            record = self.table.match.record
            self.memory.saves.pop(record.game, None)
            self.memory.saves[record.game] = record

    def put_away(self) -> bool:
        """A finished game stays saved until the family has heard who won. True if there was one."""
        finished, self._finished = self._finished, None
        return self.memory.saves.pop(finished or "", None) is not None

    def _take(self, option: Option) -> None:
        if self.table:
            self.lines += self.table.move(option)
            return
        before = self.lobby
        self._earlier.append(before)
        self.lobby = before.choose(option.value, self.registry, self.memory)
        self.lines += self.lobby.remarks(before, self.narrator)
        starting = self.lobby.prompt(self.registry, self.memory)
        if self.lobby.game and starting and starting.question.kind == "colour":
            self.say_of_the_game("who_starts")

    def _play_on(self, table: Table) -> None:
        self.lines += table.play_on()
        self.events += table.events
        table.events.clear()
        self.keep()
        if isinstance(end := table.match.pending, End):
            self.end = end
            self.lines += table.result(end)
            self.say("well_played")
            game = table.match.record.game
            self._finished, self.last_table = game, table
            self.open_lobby(self.same_party(just_played=game))

    def _sit_down(self) -> None:
        lobby, name = self.lobby, self.lobby.game
        assert name is not None
        game = self.registry.games[name]
        self._displaced = self.memory.saves.get(name)
        if lobby.resuming and self._displaced:
            # A child who was asleep when the game was put away may be awake by now.
            seats = tuple(
                replace(seat, runner="child") if seat.runner == "stand_in" else seat
                for seat in self._displaced.seats
            )
            record = replace(self._displaced, seats=seats)
        else:
            seats = lobby.party + _host_seat(lobby.party)
            record = Record(name, game.components, self.request.seed + self._games_begun, seats)
            self._games_begun += 1
            self._remember(lobby.party)
        names = {seat.colour: seat.name for seat in record.seats if seat.name}
        narrator = Narrator(game.catalogue, self.memory.told, names, scope=f"{name}.")
        self.table = Table(game.replay(record), narrator)
        if lobby.resuming:
            self.say("resuming_game", game=name)
            self.lines += self.table.recap()
        else:
            self._introduce(record.seats)

    def _remember(self, party: tuple[Seat, ...]) -> None:
        self.memory.party = party
        if names := tuple(seat.name for seat in party if seat.name):
            self.memory.preferences = replace(self.memory.preferences, names=names)

    def _introduce(self, seats: tuple[Seat, ...]) -> None:
        self.say("opening")
        children = tuple(seat.colour for seat in seats if seat.runner == "child")
        if self.lobby.handed_out and seats[0].name:
            for colour in children:
                self.say("seat", player=colour)
        elif self.lobby.handed_out and children[1:]:
            self.say("who_starts")
            self.say("seat_order", first=children[0], others=children[1:])
        elif self.lobby.handed_out:
            self.say("picked_colour", player=children[0])
        if len(children) < len(seats):
            self.say("host_seat", player=seats[-1].colour)


def _host_seat(party: tuple[Seat, ...]) -> tuple[Seat, ...]:
    if len(party) > 1:
        return ()
    return (Seat(next(c for c in COLOURS if c != party[0].colour), runner="host"),)
