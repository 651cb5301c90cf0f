"""All that the host knows at one moment of a conversation. It is frozen: each change is a copy."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from voice_game.core import End, Event, Record, Seat
from voice_game.dialogue.memory import Memory, Postcard, Registry, Request
from voice_game.dialogue.play import Play
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.script import Happened, Say, Script, say
from voice_game.dialogue.setup import Setup
from voice_game.dialogue.states import State
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Line, Moment, Narrator
from voice_game.narration.voicing import written

Activity = Setup | Play
"""Each offers a question with `prompt`, and takes its answer with `take`."""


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


@dataclass(frozen=True)
class Held:
    """A moment to join in, and the rest of the speech that it broke into."""

    moment: Moment
    player: str | None
    """None if everyone is invited."""
    lines: tuple[Line, ...]
    end: End | None


@dataclass(frozen=True)
class Waits:
    """Seconds, as near as words can tell."""

    children: Mapping[str, float] = field(default_factory=dict)
    """Since each was last asked anything."""
    since_a_moment: float = 0.0
    since_a_sum: float = 0.0


@dataclass(frozen=True)
class Clock:
    """Seconds since the host began."""

    now: float = 0.0
    deadline: float | None = None
    warned: bool = False
    """Whether the deadline has called the end of this game."""
    turn_began: float | None = None
    turns: int = 0
    turns_s: float = 0.0
    """How long those turns took."""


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


@dataclass(frozen=True)
class Context:
    registry: Registry
    request: Request
    memory: Memory
    activity: Activity
    state: State = State.STARTING
    offer: Prompt | None = None
    """The activity's question, when other options than its first are on offer."""
    proposal: Intent | None = None
    """What a guess or a confirmation is about."""
    password: str = ""
    """The term that would confirm it."""
    troubles: Troubles = field(default_factory=Troubles)
    helped: frozenset[str] = frozenset()
    """Players whose turn the host has had to start since it last understood anyone."""
    news: tuple[Line, ...] = ()
    """What "say it again" repeats before the question."""
    cut_off: bool = False
    """Whether the news was silenced before its end."""
    postponed: tuple[Intent, ...] = ()
    """Changes of seats that wait to see whether the saved game goes on."""
    clock: Clock = field(default_factory=Clock)
    bedtime: bool = False
    post: Mapping[str, Postcard] = field(default_factory=dict)
    """What is still to arrive in this game, by colour."""
    undo_to: Activity | None = None
    """How things stood before an undoable command, until the next answer."""
    just_named: str = ""
    held: Held | None = None
    waits: Waits = field(default_factory=Waits)
    games_begun: int = 0
    concluded: Record | None = None
    """The latest game to have ended. It stays saved until the family has heard its `verdict`."""
    verdict: Line | None = None
    """The line that says who won it."""
    verdict_spoken: bool = False
    """Whether that line has gone to the speaker, and nothing has silenced it since."""
    unsaved: bool = False
    """The store is failing, so no promise to keep the game may be made."""
    draft: Draft = field(default_factory=Draft)

    @classmethod
    def opening(cls, registry: Registry, memory: Memory, request: Request) -> Self:
        # With no names, the ages wait for the first party to sit down.
        names = request.players or memory.preferences.names
        if request.ages and isinstance(names, tuple) and names:
            memory = memory.aged(dict(zip(names, request.ages, strict=False)))
            request = replace(request, ages=())
        setup = Setup.opening(request, registry, memory)
        clock = Clock(deadline=request.minutes and 60 * request.minutes)
        return cls(registry, request, memory, setup, clock=clock, bedtime=request.bedtime)

    @property
    def play(self) -> Play | None:
        return self.activity if isinstance(self.activity, Play) else None

    @property
    def latest_play(self) -> Play | None:
        """The game in progress, or else the one that has just finished."""
        return self.activity if isinstance(self.activity, Play) else self.activity.finished

    @property
    def question(self) -> Prompt:
        if self.offer:
            return self.offer
        asked = self.activity.question
        if asked.question.player in self.young:
            return asked.narrowed()
        return asked.widened() if asked.question.player in self.older else asked

    @property
    def young(self) -> set[str]:
        return {seat.colour for seat in self._people if self.memory.is_young(seat)}

    @property
    def older(self) -> set[str]:
        return {seat.colour for seat in self._people if self.memory.is_older(seat)}

    @property
    def asleep(self) -> set[str]:
        play = self.latest_play
        return {seat.colour for seat in play.seats if seat.runner == "stand_in"} if play else set()

    @property
    def hushed(self) -> bool:
        return self.bedtime or bool(self.asleep)

    @property
    def _people(self) -> tuple[Seat, ...]:
        return self.latest_play.party if self.latest_play else ()

    def doing(self, activity: Activity, script: Script | None = None) -> Self:
        return replace(self, activity=activity, offer=None).tell(script or [])

    def troubled(self, **changes: Any) -> Self:
        return replace(self, troubles=replace(self.troubles, **changes))

    def remembering(self, **changes: Any) -> Self:
        return replace(self, memory=replace(self.memory, **changes))

    def drafting(self, **changes: Any) -> Self:
        return replace(self, draft=replace(self.draft, **changes))

    def ask(self, offer: Prompt | None = None, briefly: bool = False) -> Self:
        asking = "briefly" if briefly else "in_full"
        return replace(self, offer=offer or self.offer).drafting(asking=asking)

    def say(self, key: str, /, **fields: Any) -> Self:
        return self.tell(say(key, **fields))

    def inform(self, script: Script, game: str | None = None) -> Self:
        """Says something that "say it again" should repeat."""
        told = self.tell(script, game)
        return replace(told, news=told.draft.lines[len(self.draft.lines) :]).ask()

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
        narrator.terse = self.memory.preferences.talk == "less"
        narrator.young, narrator.asleep = self.young, self.asleep
        return narrator


def _lines(script: Script, narrator: Narrator) -> Iterable[Line]:
    for item in script:
        if isinstance(item, Say):
            yield from narrator.say(item.key, **item.fields)
        else:
            yield from narrator.narrate(item.events if isinstance(item, Happened) else [item])
