"""The activity of setting up: which game, whether to go on with a saved one, and who is playing."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from voice_game.core import COLOURS, Event, Option, Question, Seat
from voice_game.dialogue.child import key, known_as
from voice_game.dialogue.games import TEAM, Registry
from voice_game.dialogue.memory import Memory, named_party
from voice_game.dialogue.play import Play
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.request import Request
from voice_game.dialogue.script import Script, say
from voice_game.language.text import number
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written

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
class Setup:
    registry: Registry = field(repr=False, compare=False)
    saves: tuple[str, ...]
    """Games with a save, the most recently played last."""
    last_party: tuple[Seat, ...]
    game: str | None = None
    count: int | None = None
    party: tuple[Seat, ...] = ()
    names: tuple[str, ...] = ()
    """Those who have given their names, and have yet to pick colours."""
    rules: str | None = None
    """None until a way to play is named."""
    suggesting: bool = True
    """Whether a game's own favourite way to play is offered. Not if it was named at the start."""
    tears: bool = False
    resuming: bool = False
    declined: frozenset[str] = frozenset()
    """Games whose save the family does not want."""
    just_played: str | None = None
    handed_out: bool = False
    """Whether the host chose the colours, and so must announce them."""
    finished: Play | None = field(default=None, repr=False)
    left: str | None = None
    """The game that the family walked out of to come here."""
    on_offer: tuple[str, ...] = ()
    """On a trip, the games to choose from, the freshest first."""
    family: tuple[Seat, ...] = ()
    """Everybody, if the last game was played by one child alone."""
    shelved: bool = False
    """Whether there is a displaced game to ask for."""

    @classmethod
    def blank(cls, registry: Registry, memory: Memory) -> Self:
        names, shelved = memory.preferences.names, bool(memory.shelf)
        family = named_party(names) if names[1:] and not memory.party[1:] else ()
        return cls(registry, tuple(memory.saves), memory.party, family=family, shelved=shelved)

    @classmethod
    def opening(cls, request: Request, registry: Registry, memory: Memory) -> Self:
        declined = frozenset(registry.games if request.start == "new" else ())
        setup = replace(cls.blank(registry, memory), game=request.game, declined=declined)
        setup = replace(setup, suggesting=not (request.game or request.trip or request.bedtime))
        setup = setup.playing(request.rules) if request.rules else setup
        if isinstance(request.players, tuple):
            setup = replace(setup.with_party(named_party(request.players)), handed_out=True)
        elif request.players and request.game:
            party = tuple(map(Seat, COLOURS[: request.players]))
            setup = replace(setup.with_party(party), handed_out=True)
        else:
            setup = replace(setup, count=request.players)
        if request.start == "resume" and setup.saved:
            return replace(setup, game=setup.saved, resuming=True)
        return setup

    @classmethod
    def after(cls, play: Play, registry: Registry, memory: Memory) -> Self:
        setup = cls.blank(registry, memory.without(play.match.record)).with_party(play.party)
        setup = replace(setup, just_played=play.game, finished=play)
        return replace(setup, rules=play.way_named, tears=play.tears)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.party

    @property
    def saved(self) -> str | None:
        """The unfinished game to offer, if any."""
        game = self.game or next(reversed(self.saves), None)
        return game if game in self.saves and game not in self.declined else None

    @property
    def seated(self) -> bool:
        return len(self.party) == self.count

    @property
    def ready(self) -> bool:
        settled = self.seated and not self.saved and not self._suggestion
        return self.resuming or bool(self.game and settled)

    @property
    def _suggestion(self) -> str | None:
        undecided = self.game and self.suggesting and not self.rules
        return self.registry.games[self.game or ""].suggested if undecided else None

    @property
    def picking_the_first_colour(self) -> bool:
        return not self.ready and self.prompt.question.kind == "colour"

    @cached_property
    def prompt(self) -> Prompt:
        games = [Option(game, game, ahead=_PARTIES) for game in self.registry.games]
        if self.just_played and self.on_offer:
            fresh = [Option(game, game) for game in self.on_offer]
            return _ask("next_game", [*fresh, Option("quit", "quit")])
        if self.just_played:
            again = Option("again", "again", ("yes", "resume", "start_over", self.just_played))
            others = [game for game in games if game.value != self.just_played]
            done, other = (
                Option("quit", "quit", ("no", "sit_out")),
                Option("other_game", "other_game"),
            )
            ways = {way: Option(way, f"{way}_game") for way in self.registry.ways}
            team = [ways.pop(TEAM)] if self.tears and self.rules != TEAM else []
            offered = [*team, again, done, other] if team else [again, other, done]
            return _ask("again", [*offered, *others, *ways.values()], spoken=3)
        if self.saved:
            resume = Option("resume", "resume", ("yes", "last_game", self.saved))
            afresh = Option("start_over", "start_over", ("no", "fresh"))
            others = [game for game in games if game.value != self.saved]
            return _ask("saved", [resume, afresh, *others], game=self.saved)
        if not self.game:
            old = [Option("last_game", "last_game", ("resume",))] if self.saves else []
            refused: dict[str, Event] = {} if old or self.shelved else {"last_game": NoSavedGame()}
            return _ask("game", [*games, *old], refused).offering(games[:3])
        if self.seated and (way := self._suggestion):
            rest = (Option(other, f"{other}_game") for other in self.registry.ways if other != way)
            return _ask("way_to_play", [Option(way, f"{way}_game", ("yes",)), *rest])
        return self._who() if self.count is None else self._colour(self.count)

    def take(self, option: Option) -> tuple[Self, Script]:
        """Says what was done, so that a parent notices a mishearing."""
        setup = self._choose(option.value)
        if option.value in self.registry.ways:
            return setup, say(f"{option.value}_game")
        if setup.count == self.count and (joined := setup.party[len(self.party) :]):
            last = say("colour_left", player=joined[1].colour) if joined[1:] else []
            return setup, say(
                "seat" if joined[0].name else "picked_colour", player=joined[0].colour
            ) + last
        if setup.count != self.count and not setup.party:
            return setup, say("counted_players", count=setup.count)
        if setup.game != self.game and not setup.resuming:
            return setup, say("picked_game", game=setup.game)
        return setup, []

    def playing(self, rules: str) -> Self:
        """A way to play that only one game has picks that game too."""
        games = self.registry.games_with(rules)
        return replace(self, rules=rules, game=games[0] if len(games) == 1 else self.game)

    def with_party(self, party: tuple[Seat, ...]) -> Self:
        return replace(self, count=len(party), party=party)

    def with_seats(self, seats: tuple[Seat, ...]) -> Self:
        return replace(self, party=seats)

    def joined_by(self, seat: Seat) -> Self:
        return self.with_party((*self.party, seat))

    def _choose(self, value: str) -> Self:
        if value in self.registry.ways:
            return (self._choose("again") if self.just_played else self).playing(value)
        if value in self.registry.games:
            return replace(self, game=value, just_played=None)
        if value in _COUNTS:
            known = {key(known_as(seat)) for seat in self.last_party}
            if self.names and {*map(key, self.names)} == known:
                return self.with_party(self.last_party)
            return replace(self, count=_COUNTS[value][0])
        if value in COLOURS:
            party = (*self.party, Seat(value))
            left = [colour for colour in COLOURS if all(s.colour != colour for s in party)]
            if len(left) == 1 and self.count == len(COLOURS):
                party += (Seat(left[0]),)
            new = zip_longest(party[len(self.party) :], self.names[: len(party) - len(self.party)])
            named = tuple(replace(seat, name=name) for seat, name in new)
            return replace(self, party=(*self.party, *named), names=self.names[len(named) :])
        match value:
            case "resume" | "last_game":
                return replace(self, game=self.saved or self.saves[-1], resuming=True)
            case "start_over":
                return replace(self, declined=self.declined | {self.saved or ""})
            case "same_players":
                return self.with_party(self.last_party)
            case "whole_family":
                return replace(self.with_party(self.family), handed_out=True)
            case "new_players":
                return replace(self, last_party=())
            case "again":
                return replace(self, game=self.just_played, just_played=None, suggesting=False)
        others = [game for game in self.registry.games if game != self.just_played]
        return replace(self, game=others[0] if len(others) == 1 else None, just_played=None)

    def _who(self) -> Prompt:
        counts = [Option(term, term, (party,)) for term, (_, party) in _COUNTS.items()]
        refused: dict[str, Event] = {"out_of_range": OutOfRange()}
        if self.last_party:
            same = Option("same_players", "same_players", ("yes",))
            new = Option("new_players", "new_players", ("no",))
            counted = [Option(term, party, (term,)) for term, (_, party) in _COUNTS.items()]
            players = tuple(
                Spoken(written(s.name)) if s.name else s.colour for s in self.last_party
            )
            if self.family:
                names = tuple(Spoken(written(known_as(seat))) for seat in self.family)
                options = [Option("whole_family", "whole_family"), same, new, *counted]
                return replace(
                    _ask("parties", options, players=players, family=names), counting=True
                )
            return replace(_ask("party", [same, new, *counted], players=players), counting=True)
        so_far = number(max(1, len(self.names)))
        ending = ("no_others", "no") if self.names else ("no_others",)
        counts = [replace(o, also=(*o.also, *ending)) if o.value == so_far else o for o in counts]
        two, one, three, _ = counts
        asked = replace(_ask("count", counts, refused), offered=(one, two, three), counting=True)
        return replace(asked, wording="more") if self.names else asked

    def _colour(self, count: int) -> Prompt:
        taken = [seat.colour for seat in self.party]
        free = [Option(colour, colour) for colour in COLOURS if colour not in taken]
        refused: dict[str, Event] = {colour: ColourTaken(colour) for colour in taken}
        refused["other_colour"] = NoSuchColour()
        kind = "next_colour" if taken else "only_colour" if count == 1 else "colour"
        asked = _ask(kind, free, refused, takes=count - len(taken)).offering(free)
        if not self.names:
            return asked
        return replace(asked, wording="named", fields={"child": Spoken(written(self.names[0]))})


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
