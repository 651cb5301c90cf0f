"""Puts each question until it is answered, and sees that nobody gets stuck.

A miss makes the question easier, and a second has the host pick. Silence gets two prompts and
then a pause. A whole round with nothing understood ends in a question to the grown-ups.
"""

from collections import Counter

from voice_game.core import Option
from voice_game.dialogue import asking
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.session import Session
from voice_game.dialogue.states import State
from voice_game.language.narrator import Line

NUDGES = ("nudge", "last_nudge")
# This many asides count as a silence, so that endless talk cannot hold a turn open.
ASIDES_IN_A_SILENCE = 3
# About two minutes.
SILENCES_BEFORE_SLEEP = 15
# The tip for grown-ups waits until the game is under way.
STEPS_BEFORE_TIP = 8


class Questioner:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.question: Prompt = asking.ASLEEP
        """What the lobby or the game wants to know."""
        self.prompt: Prompt = asking.ASLEEP
        """What is being asked: the question, or something that came up on the way."""
        self.news: list[Line] = []
        """What led up to the question."""
        self.wary: set[str] = set()
        """Terms that may have been refused at this question, which the host will not pick."""
        self._troubles: Counter[str] = Counter()
        self._helped: set[str] = set()
        """Players whose turn the host has had to start since it last understood anyone."""

    @property
    def on_topic(self) -> bool:
        return self.prompt is self.question

    def count(self, trouble: str) -> int:
        """One more of these at this question; returns how many that makes."""
        self._troubles[trouble] += 1
        return self._troubles[trouble]

    def understood(self) -> None:
        self._helped.clear()
        del self._troubles["silences"]

    def next_question(self) -> None:
        session = self._session
        self.question = session.settle()
        self.news = [line for line in session.lines if line.text and line.role == "news"]
        self.wary.clear()
        self._troubles.clear()
        table = session.table
        if table and self.question.kind == "roll" and self.question.wording == "ask":
            if table.children <= self._helped:
                self.digress(asking.STILL_THERE, "call_grown_ups")
                return
            if len(table.match.record.steps) >= STEPS_BEFORE_TIP:
                session.say("pause_tip")
        self.put(self.question)

    def put(self, question: Prompt, briefly: bool = False) -> None:
        session = self._session
        session.flow.fire("play" if session.table else "set_up")
        self.question = self.prompt = question
        session.lines += (asking.briefly if briefly else asking.in_full)(question, session.narrator)

    def put_more_easily(self) -> None:
        self.put(asking.easier(self.question), briefly=True)

    def digress(self, prompt: Prompt, trigger: str) -> None:
        session = self._session
        session.flow.fire(trigger)
        self.prompt = prompt
        if prompt.kind != "paused":
            session.lines += asking.in_full(prompt, session.narrator)

    def move(self, option: Option, then: tuple[str, ...] = ()) -> None:
        if option.value == "quit":
            self.leave()
        else:
            self._session.choose(option, then)
            self.next_question()

    def pick(self) -> None:
        session, question = self._session, self.question
        best = min(
            question.question.options,
            key=lambda o: (bool(self.wary & {o.term, *o.also}), o not in question.offered),
        )
        if question.kind == "roll":
            session.say("helped")
        else:
            session.say("picked", option=asking.name(best, session.narrator))
        self.move(best)

    def miss(self, among: tuple[Option, ...] = ()) -> None:
        first = self.count("misses") == 1
        if self.prompt is asking.STILL_THERE:
            self.pause()
        elif self.prompt is asking.START_OVER and first:
            self.digress(asking.START_OVER, "confirm")
        elif self.prompt is asking.START_OVER:
            self.go_on()
        elif first and among and self.on_topic:
            self.put(self.question.offering(among), briefly=True)
        elif first:
            self._session.say("easy")
            self.put_more_easily()
        elif self.question.question.kind == "again":
            self._rest()
        else:
            if self.question.kind == "roll":
                self._helped.add(self.question.question.player)
            self.pick()

    def aside(self) -> None:
        if self.count("asides") % ASIDES_IN_A_SILENCE == 0:
            self.silence()

    def silence(self) -> None:
        silences, state = self.count("silences"), self._session.flow.state
        if self.prompt.kind == "paused":
            tired = self._session.request.always_on and silences >= SILENCES_BEFORE_SLEEP
            if tired and state is State.PAUSED:
                self.digress(asking.ASLEEP, "sleep")
        elif silences <= len(NUDGES) and state is not State.CHECKING:
            self._session.say(NUDGES[silences - 1])
            self.put_more_easily()
        else:
            self._rest()

    def pause(self, announce: bool = True) -> None:
        if announce:
            self._session.say("pausing")
        self._troubles.clear()
        self.digress(asking.paused(self.question), "pause")

    def go_on(self) -> None:
        session = self._session
        self._helped.clear()
        self._troubles.clear()
        session.say("resuming")
        session.recap()
        self.put(self.question)

    def leave(self) -> None:
        session = self._session
        session.say("goodbye_saved" if session.table else "goodbye")
        if session.request.always_on:
            session.say("sleeping")
            self.digress(asking.ASLEEP, "sleep")
        else:
            session.flow.fire("leave")

    def _rest(self) -> None:
        if self._session.request.always_on and not self._session.table:
            self.leave()
        else:
            self.pause()
