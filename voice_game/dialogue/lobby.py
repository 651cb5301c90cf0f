"""Before a game: which one, whether to go on with a saved one, and who is playing."""

from dataclasses import dataclass, replace
from typing import Any, Self

from voice_game.core import COLOURS, Event, Option, Question, Seat
from voice_game.dialogue.memory import Memory, Registry, Request, named_party
from voice_game.dialogue.prompt import Prompt
from voice_game.language.narrator import Line, Narrator, Spoken

_COUNTS = {
    "two": (2, "two_players"),
    "one": (1, "one_player"),
    "three": (3, "three_players"),
    "four": (4, "four_players"),
}
_PARTIES = tuple(phrase for _, phrase in _COUNTS.values())


@dataclass(frozen=True)
class OutOfRange(Event):
    pass


@dataclass(frozen=True)
class ColourTaken(Event):
    player: str


@dataclass(frozen=True)
class NoSuchColour(Event):
    pass


@dataclass(frozen=True)
class NoSavedGame(Event):
    pass


@dataclass(frozen=True)
class Lobby:
    game: str | None = None
    count: int | None = None
    party: tuple[Seat, ...] = ()
    resuming: bool = False
    declined: frozenset[str] = frozenset()
    """Games whose save the family does not want."""
    new_players: bool = False
    just_played: str | None = None
    handed_out: bool = False
    """Whether the host chose the colours, and so must announce them."""

    @classmethod
    def opening(cls, request: Request, registry: Registry, memory: Memory) -> Self:
        lobby = cls(
            request.game, declined=frozenset(registry.games if request.start == "new" else ())
        )
        if isinstance(request.players, tuple):
            party = named_party(request.players)
            lobby = replace(lobby, count=len(party), party=party, handed_out=True)
        elif request.players and request.game:
            party = tuple(map(Seat, COLOURS[: request.players]))
            lobby = replace(lobby, count=len(party), party=party, handed_out=True)
        else:
            lobby = replace(lobby, count=request.players)
        if request.start == "resume" and (saved := lobby.saved(memory)):
            return replace(lobby, game=saved, resuming=True)
        return lobby

    def saved(self, memory: Memory) -> str | None:
        """The unfinished game to offer, if any."""
        game = self.game or next(reversed(memory.saves), None)
        return game if game in memory.saves and game not in self.declined else None

    def prompt(self, registry: Registry, memory: Memory) -> Prompt | None:
        """The next question, or None when the game can begin."""
        if self.resuming:
            return None
        games = [Option(game, game, ahead=_PARTIES) for game in registry.games]
        if self.just_played:
            again = Option("again", "again", ("yes", "resume", "start_over", self.just_played))
            others = [game for game in games if game.value != self.just_played]
            done, other = Option("quit", "quit", ("no",)), Option("other_game", "other_game")
            return _ask("again", [again, other, done, *others], spoken=3)
        if saved := self.saved(memory):
            resume = Option("resume", "resume", ("yes", "last_game", saved))
            fresh = Option("start_over", "start_over", ("no", "fresh"))
            others = [game for game in games if game.value != saved]
            return _ask("saved", [resume, fresh, *others], game=saved)
        if not self.game:
            old = [Option("last_game", "last_game", ("resume",))] if memory.saves else []
            refused: dict[str, Event] = {} if old else {"last_game": NoSavedGame()}
            prompt = _ask("game", [*games, *old], refused)
            return prompt.offering(games[:3])
        if self.count is None:
            return self._who(memory)
        if len(self.party) < self.count:
            return self._colour(self.count)
        return None

    def choose(self, value: str, registry: Registry, memory: Memory) -> Self:
        if value in registry.games:
            return replace(self, game=value, just_played=None)
        if value in _COUNTS:
            return replace(self, count=_COUNTS[value][0])
        if value in COLOURS:
            party = (*self.party, Seat(value))
            left = [colour for colour in COLOURS if Seat(colour) not in party]
            if len(left) == 1 and self.count == len(COLOURS):
                party += (Seat(left[0]),)
            return replace(self, party=party)
        match value:
            case "resume" | "last_game":
                game = self.saved(memory) or next(reversed(memory.saves))
                return replace(self, game=game, resuming=True)
            case "start_over":
                return replace(self, declined=self.declined | {self.saved(memory) or ""})
            case "same_players":
                return replace(self, count=len(memory.party), party=memory.party)
            case "new_players":
                return replace(self, new_players=True)
            case "again":
                return replace(self, game=self.just_played, just_played=None)
        others = [game for game in registry.games if game != self.just_played]
        return replace(self, game=others[0] if len(others) == 1 else None, just_played=None)

    def remarks(self, before: Self, narrator: Narrator) -> list[Line]:
        """Says what was done, so that a parent notices a mishearing."""
        if self.count == before.count and (joined := self.party[len(before.party) :]):
            lines = narrator.say("picked_colour", player=joined[0].colour)
            return lines + (
                narrator.say("colour_left", player=joined[1].colour) if joined[1:] else []
            )
        if self.count != before.count and not self.party:
            return narrator.say("counted_players", count=self.count)
        if self.game != before.game and not self.resuming:
            return narrator.say("picked_game", game=self.game)
        return []

    def _who(self, memory: Memory) -> Prompt:
        counts = [Option(term, term, (party,)) for term, (_, party) in _COUNTS.items()]
        refused: dict[str, Event] = {"out_of_range": OutOfRange()}
        if memory.party and not self.new_players:
            same = Option("same_players", "same_players", ("yes",))
            new = Option("new_players", "new_players", ("no",))
            counted = [Option(term, party, (term,)) for term, (_, party) in _COUNTS.items()]
            players = tuple(Spoken(s.name) if s.name else s.colour for s in memory.party)
            return _ask("party", [same, new, *counted], players=players)
        two, one, three, _ = counts
        return replace(_ask("count", counts, refused), offered=(one, two, three), last_wins=True)

    def _colour(self, count: int) -> Prompt:
        taken = [seat.colour for seat in self.party]
        free = [Option(colour, colour) for colour in COLOURS if colour not in taken]
        refused: dict[str, Event] = {colour: ColourTaken(colour) for colour in taken}
        refused["other_colour"] = NoSuchColour()
        kind = "next_colour" if taken else "only_colour" if count == 1 else "colour"
        return _ask(kind, free, refused, takes=count - len(taken)).offering(free)


def _ask(
    kind: str,
    ranked: list[Option],
    refused: dict[str, Event] | None = None,
    spoken: int = 2,
    takes: int = 1,
    **fields: Any,
) -> Prompt:
    question = Question(kind, "", tuple(ranked), refused or {}, spoken, takes)
    return Prompt.of("setup", question, **fields)
