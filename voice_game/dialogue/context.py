"""All that the host knows at one moment. It is frozen, so each step makes a copy.

It has three parts, by how long they live: the `Exchange` lasts for a question, the `Sitting` until
goodbye, and the `Memory` for good.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core import End, Event
from voice_game.dialogue.child import EASY, HARD, known_as
from voice_game.dialogue.games import Registry
from voice_game.dialogue.memory import Memory, Preferences
from voice_game.dialogue.play import Play
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.request import Request
from voice_game.dialogue.script import Happened, Say, Script, say
from voice_game.dialogue.setup import Setup
from voice_game.dialogue.sitting import Activity, Arrangement, Change, Sitting
from voice_game.dialogue.states import State
from voice_game.language.intent import Intent
from voice_game.narration import deck
from voice_game.narration.narrator import Line, Moment, Narrator
from voice_game.narration.voicing import written


@dataclass(frozen=True)
class Troubles:
    """How hard the current question has proved."""

    misses: int = 0
    silences: int = 0
    asides: int = 0
    helps: int = 0
    guesses: int = 0
    disputed: bool = False
    """Whether a quarrel over the turn has been given its answer."""
    shown_the_way: bool = False
    """Whether a paused host has said how to go on."""
    wary: frozenset[str] = frozenset()
    """Terms that may have been turned down, which the host will not pick."""
    half_heard: Intent | None = None
    resting: bool = False
    """Whether this pause is a trip's rest, which ends by itself."""
    for_a_need: bool = False
    """Whether the game has only just paused, for a child who needs a grown-up."""


@dataclass(frozen=True)
class Held:
    """A moment to join in, and the rest of the speech that it broke into."""

    moment: Moment
    player: str | None
    """None if everyone is invited."""
    lines: tuple[Line, ...]
    end: End | None


@dataclass(frozen=True)
class Exchange:
    """The question that is waiting for its answer."""

    state: State = State.STARTING
    offer: Prompt | None = None
    """The activity's question, when other options than its first are on offer."""
    proposal: Intent | None = None
    """What a guess or a confirmation is about."""
    password: str = ""
    """The term that would confirm it."""
    troubles: Troubles = field(default_factory=Troubles)
    news: tuple[Line, ...] = ()
    """What "say it again" repeats before the question."""
    cut_off: bool = False
    """Whether the news was silenced before its end."""
    held: Held | None = None


@dataclass(frozen=True)
class Draft:
    """The reply so far."""

    lines: tuple[Line, ...] = ()
    asking: Literal["in_full", "briefly"] | None = None
    """The question is put once, last, however many things were asked for."""
    crowded: bool = False
    """It answers several requests, which leaves no room for a moment to join in."""
    events: tuple[Event, ...] = ()
    end: End | None = None
    chose: str | None = None
    command: str | None = None
    offered: str | None = None
    timed: bool = False
    """Whether the timer was set, changed or asked about."""
    correct: bool | None = None
    change: Change | None = None


@dataclass(frozen=True)
class Context:
    registry: Registry
    memory: Memory
    sitting: Sitting
    exchange: Exchange = field(default_factory=Exchange)
    draft: Draft = field(default_factory=Draft)

    @classmethod
    def opening(cls, registry: Registry, memory: Memory, request: Request) -> Self:
        # With no names, the ages wait for the first party to sit down.
        names = request.players or memory.preferences.names
        if request.ages and isinstance(names, tuple) and names:
            memory = memory.aged(dict(zip(names, request.ages, strict=False)))
            request = replace(request, ages=())
        arrangement = Arrangement(
            Setup.opening(request, registry, memory),
            deadline=request.minutes and 60 * request.minutes,
            trip=request.trip,
            bedtime=request.bedtime,
            gentle=request.opponent == "gentle",
        )
        return cls(registry, memory, Sitting(request, arrangement))

    @property
    def state(self) -> State:
        return self.exchange.state

    @property
    def troubles(self) -> Troubles:
        return self.exchange.troubles

    @property
    def arrangement(self) -> Arrangement:
        return self.sitting.arrangement

    @property
    def activity(self) -> Activity:
        return self.arrangement.activity

    @property
    def preferences(self) -> Preferences:
        """As they are for this sitting."""
        inferred: dict[str, Any] = {**self.arrangement.voice}
        return replace(self.memory.preferences, **inferred)

    @property
    def play(self) -> Play | None:
        return self.activity if isinstance(self.activity, Play) else None

    @property
    def latest_play(self) -> Play | None:
        """The game in progress, or else the one that has just finished."""
        return self.activity if isinstance(self.activity, Play) else self.activity.finished

    @property
    def prompt(self) -> Prompt:
        if self.exchange.offer:
            return self.exchange.offer
        asked = self.activity.prompt
        if asked.question.private:
            return asked
        if asked.question.player in self.young:
            return asked.narrowed()
        return asked.widened() if asked.question.player in self.older else asked

    @property
    def young(self) -> set[str]:
        return self._at_level(EASY)

    @property
    def older(self) -> set[str]:
        return self._at_level(HARD)

    @property
    def asleep(self) -> set[str]:
        play = self.latest_play
        return {seat.colour for seat in play.seats if seat.runner == "stand_in"} if play else set()

    @property
    def hushed(self) -> bool:
        return self.arrangement.bedtime or bool(self.asleep)

    @property
    def on_a_trip(self) -> bool:
        return self.arrangement.trip and self.arrangement.deadline is not None

    @property
    def owes_a_result(self) -> bool:
        result = self.sitting.result
        return result is not None and result.record in self.memory.saves.values()

    def _at_level(self, level: int) -> set[str]:
        people = self.latest_play.party if self.latest_play else ()
        return {seat.colour for seat in people if self.memory.child(known_as(seat)).level == level}

    def doing(self, activity: Activity, script: Script | None = None) -> Self:
        return self.arranging(activity=activity).at_the_question(offer=None).tell(script or [])

    def at_the_question(self, **changes: Any) -> Self:
        return replace(self, exchange=replace(self.exchange, **changes))

    def troubled(self, **changes: Any) -> Self:
        return self.at_the_question(troubles=replace(self.troubles, **changes))

    def in_the_sitting(self, **changes: Any) -> Self:
        return replace(self, sitting=replace(self.sitting, **changes))

    def arranging(self, **changes: Any) -> Self:
        return self.in_the_sitting(arrangement=replace(self.arrangement, **changes))

    def remembering(self, **changes: Any) -> Self:
        return replace(self, memory=replace(self.memory, **changes))

    def drafting(self, **changes: Any) -> Self:
        return replace(self, draft=replace(self.draft, **changes))

    def ask(self, offer: Prompt | None = None, briefly: bool = False) -> Self:
        asking = "briefly" if briefly else "in_full"
        return self.at_the_question(offer=offer or self.exchange.offer).drafting(asking=asking)

    def say(self, key: str, /, **fields: Any) -> Self:
        return self.tell(say(key, **fields))

    def inform(self, script: Script, game: str | None = None) -> Self:
        """Says something that "say it again" should repeat."""
        told = self.tell(script, game)
        return told.at_the_question(news=told.draft.lines[len(self.draft.lines) :]).ask()

    def riddle(self) -> Self:
        dealt = self.memory.told["riddles"]
        animals = self.narrator().catalogue.lists["riddles"]
        context = self.remembering(told=self.memory.told + Counter(["riddles"]))
        return context.say("riddle", animal=animals[deck.card("riddles", len(animals), dealt)])

    def tell(self, script: Script, game: str | None = None) -> Self:
        happened = (e for item in script if isinstance(item, Happened) for e in item.events)
        told = self.narrate(lambda narrator: _lines(script, narrator), game)
        return told.drafting(events=(*self.draft.events, *happened))

    def narrate(self, words: Callable[[Narrator], Iterable[Line]], game: str | None = None) -> Self:
        """Adds lines to the reply, and notes that the family has heard them."""
        told = Counter(self.memory.told)
        lines = (*self.draft.lines, *words(self.narrator(told, game)))
        return self.remembering(told=told).drafting(lines=lines)

    def narrator(self, told: Counter[str] | None = None, game: str | None = None) -> Narrator:
        """In the words of the game being played, or of the one named."""
        game = game or (self.play.game if self.play else None)
        catalogue = self.registry.games[game].catalogue if game else self.registry.catalogue
        # A result is retold with the names that it had, whoever has sat down since.
        seats = (self.latest_play if game and self.latest_play else self.activity).seats
        names = {seat.colour: written(seat.name) for seat in seats if seat.name}
        scope = f"{game}." if game else ""
        narrator = Narrator(catalogue, Counter() if told is None else told, names, scope)
        narrator.terse = self.preferences.talk == "less"
        narrator.in_a_house = self.sitting.request.in_a_house
        narrator.contest = not self.arrangement.bedtime
        narrator.young, narrator.older, narrator.asleep = self.young, self.older, self.asleep
        return narrator


def _lines(script: Script, narrator: Narrator) -> Iterable[Line]:
    for item in script:
        if isinstance(item, Say):
            yield from narrator.say(item.key, **item.fields)
        else:
            yield from narrator.narrate(item.events if isinstance(item, Happened) else [item])
