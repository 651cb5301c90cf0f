"""Takes each utterance in turn, and sees that nobody gets stuck.

A miss makes the question easier, and a second has the host pick. Silence gets two prompts and
then a pause. A whole round with nothing understood ends in a question to the grown-ups.
"""

import copy
from collections import Counter
from dataclasses import replace

from voice_game.core import Option
from voice_game.dialogue import asking, commands
from voice_game.dialogue.lobby import Lobby
from voice_game.dialogue.memory import Memory, Request, Shelf
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.session import Session
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.meaning import Kind, Meaning
from voice_game.language.narrator import Line, within_attention_span
from voice_game.language.understanding import understand
from voice_game.language.vocabulary import NO, YES

NUDGES = ("nudge", "last_nudge")
# This many asides count as a silence, so that endless talk cannot hold a turn open.
ASIDES_IN_A_SILENCE = 3
# About two minutes.
SILENCES_BEFORE_SLEEP = 15
# The tip for grown-ups waits until the game is under way.
STEPS_BEFORE_TIP = 8
# A wrong guess at these costs only a sentence, so they need no confirming.
_HARMLESS = ("repeat", "help", "rules", "hint", "whose_turn", "others", "wait")
_WAKING = ("resume", "bring_back", "last_round", "start_over", "quit")


class Conversation:
    def __init__(self, shelf: Shelf, memory: Memory, request: Request) -> None:
        self.memory = memory
        self._session = Session(shelf, memory, request)
        self._question: Prompt = asking.ASLEEP
        """What the lobby or the game wants to know."""
        self._prompt: Prompt = asking.ASLEEP
        """What is being asked: the question, or something that came up on the way."""
        self._guess = Meaning(Kind.MISS)
        self._troubles: Counter[str] = Counter()
        self._helped: set[str] = set()
        """Players whose turn the host has had to start since it last understood anyone."""
        self._wary: set[str] = set()
        """Terms that may have been refused at this question, which the host will not pick."""
        self._news: list[Line] = []
        self._chose: str | None = None
        self._command: str | None = None

    @property
    def state(self) -> State:
        return self._session.flow.state

    def start(self, *notices: str) -> Turn:
        session = self._session
        session.say("hello")
        for notice in notices:
            session.say(notice)
        if session.request.start == "resume" and not session.lobby.resuming:
            session.say("no_saved_game")
        self._next_question()
        return self._turn()

    def hear(self, heard: Heard) -> Turn:
        self.spoken()
        if heard.notice:
            self._session.say(heard.notice)
        if not heard.text.strip():
            self._silence()
            return self._turn()
        meaning = understand(heard.text, self._session.vocabulary(self._prompt))
        meaning = replace(meaning, sure=meaning.sure and heard.sure)
        if self._prompt.kind == "paused":
            self._while_resting(meaning)
        else:
            self._while_asking(meaning)
        return self._turn()

    def spoken(self) -> bool:
        """The last turn's lines have been said. True if that leaves something to save."""
        return self._session.put_away()

    def interrupted(self, notice: str) -> Turn:
        """The sound went wrong. Say so, and pick up the thread."""
        if self._prompt.kind != "paused":
            self._session.say(notice)
            self._go_on()
        return self._turn()

    def notice(self, key: str) -> list[Line]:
        return self._session.narrator.say(key)

    def foresee(self) -> list[Line]:
        """What would be said after each answer on offer, so that it can be rendered ahead."""
        choices = self._ask().choices
        return [
            line for c in reversed(choices) for line in copy.deepcopy(self).hear(Heard(c)).lines
        ]

    def _while_resting(self, meaning: Meaning) -> None:
        session, command = self._session, meaning.command
        if not meaning.sure:
            return
        if self.state is State.ASLEEP:
            if meaning.kind is Kind.ANSWER:
                self._chose = self._phrase(self._prompt.best)
                session.say("hello")
                session.open_lobby(Lobby())
                self._next_question()
        elif meaning.kind is Kind.ANSWER:
            self._chose, self._command = self._phrase(self._prompt.best), "resume"
            self._go_on()
        elif command in _WAKING:
            self._obey(meaning)
        elif command == "help":
            self._command = command
            session.say("paused_help")
        elif command in commands.COMFORTS or command in self._topics:
            self._command = self._logged(command)
            self._inform(command, meaning.terms)

    def _while_asking(self, meaning: Meaning) -> None:
        if meaning.kind is Kind.TALK and self._count("talk") > 1:
            meaning = Meaning(Kind.MISS)
        if meaning.kind in (Kind.TALK, Kind.ASIDE, Kind.UNFINISHED):
            if self._count("asides") % ASIDES_IN_A_SILENCE == 0:
                self._silence()
        elif meaning.kind is Kind.MISS:
            self._miss(asking.easier(self._question))
        elif not meaning.sure and meaning.command not in (*_HARMLESS, *self._topics):
            self._doubt(meaning)
        else:
            self._helped.clear()
            del self._troubles["silences"]
            self._follow(meaning)

    def _follow(self, meaning: Meaning) -> None:
        session = self._session
        if meaning.kind is Kind.COMMAND:
            self._obey(meaning)
        elif meaning.kind is Kind.AMONG:
            self._wary.update(meaning.terms)
            self._miss(self._question.offering(meaning.options) if self._plainly_asking else None)
        elif meaning.kind is Kind.REFUSED:
            session.lines += session.narrator.narrate(
                [self._prompt.question.refused[meaning.terms[0]]]
            )
            self._put(asking.easier(self._question), briefly=self._question.kind == "setup")
        elif meaning.option and meaning.kind is Kind.ABOUT:
            about = meaning.option.about
            session.lines += session.narrator.narrate([about]) if about else self._help()
            self._put(self._question, briefly=True)
        elif meaning.option:
            self._chose = self._phrase(meaning.option)
            self._answer(meaning.option, meaning.terms)

    def _answer(self, option: Option, then: tuple[str, ...]) -> None:
        session = self._session
        if option.term in ("quit", "resume"):
            self._command = option.term
        if self._prompt is asking.START_OVER and option.value == "new":
            game = session.table.match.record.game if session.table else ""
            session.open_lobby(session.same_party(declined=frozenset([game])))
            self._next_question()
        elif self.state is State.CHECKING and option.value == NO:
            self._pause(announce=True)
        elif self._prompt in (asking.START_OVER, asking.STILL_THERE):
            self._go_on()
        elif self.state is State.CONFIRMING and option.value == NO:
            self._put(asking.easier(self._question), briefly=True)
        elif self.state is State.CONFIRMING and option.value == YES and self._guess.option:
            self._move(self._guess.option, self._guess.terms)
        else:
            self._move(option, then)

    def _move(self, option: Option, then: tuple[str, ...] = ()) -> None:
        if option.value == "quit":
            self._leave()
        else:
            self._session.choose(option, then)
            self._next_question()

    def _obey(self, meaning: Meaning) -> None:
        session, table, command = self._session, self._session.table, meaning.command or ""
        self._command = self._logged(command)
        match command:
            case "quit":
                self._leave()
            case "pause":
                self._pause(announce=False)
            case "resume":
                self._go_on()
            case "wait":
                session.say("waiting")
            case "repeat":
                session.lines += self._news if self._plainly_asking else []
                session.lines += asking.in_full(self._prompt, session.narrator)
            case "you_pick":
                self._pick()
            case "undo":
                self._undo(meaning.terms)
            case "others":
                others = self._question.others()
                if not others:
                    session.say("nobody_else")
                self._put(others or self._question)
            case "start_over" if table:
                self._put_aside(asking.START_OVER, "confirm")
            case "start_over":
                session.open_lobby(Lobby(declined=frozenset(session.shelf.games)))
                self._next_question()
            case "skip" if table:
                if commands.skip(session, table, meaning.terms):
                    self._next_question()
                else:
                    self._pause(announce=True)
            case _:
                self._inform(command, meaning.terms)
                question = asking.suggested(self._question) if command == "hint" else self._question
                self._put(question, briefly=command in ("hint", "help"))

    def _inform(self, command: str, terms: tuple[str, ...]) -> None:
        session, table = self._session, self._session.table
        if command == "help" and self._count("helps") == 1:
            session.lines += self._help()
        elif command in ("help", "rules"):
            session.say("rules")
        elif command == "hint" and self._question.kind == "roll":
            session.lines += self._help()
        elif command == "hint":
            session.say("hint", option=asking.name(self._question.best, session.narrator))
        elif command in commands.COMFORTS:
            commands.adjust(session, command)
        elif command == "score" and not table and session.last_table:
            commands.tell(session, session.last_table, command, terms)
        elif not table:
            session.say("not_now")
        elif command == "more_rounds":
            commands.call_off_last_round(session, table)
        elif command == "last_round":
            commands.call_last_round(session, table)
        elif command == "bring_back":
            commands.bring_back(session, table, terms)
        else:
            commands.tell(session, table, command, terms)

    def _undo(self, terms: tuple[str, ...]) -> None:
        session = self._session
        if not session.undo():
            session.say("nothing_to_undo")
            self._put(self._question)
            return
        session.say("undone")
        vocabulary = session.vocabulary(session.settle())
        if terms and (option := vocabulary.find(terms[0])):
            session.choose(option, terms[terms[0] not in option.ahead :])
        elif session.table:
            session.lines += session.table.recap()
        self._next_question()

    def _doubt(self, meaning: Meaning) -> None:
        guessable = self._plainly_asking and self._question.kind != "roll"
        if (
            meaning.kind is Kind.ANSWER
            and meaning.option
            and guessable
            and self._count("doubts") < 3
        ):
            self._guess = meaning
            prompt = asking.guess(self._question, meaning.option, self._session.narrator)
            self._put_aside(prompt, "confirm")
        elif self._prompt.question.kind == "guess" and meaning.option == self._prompt.best:
            self._follow(meaning)
        else:
            self._miss(asking.easier(self._question))

    def _miss(self, retry: Prompt | None) -> None:
        if self.state is State.CHECKING:
            self._pause(announce=True)
        elif self._count("misses") == 1:
            self._session.say("easy")
            if self._prompt is asking.START_OVER:
                self._put_aside(asking.START_OVER, "confirm")
            else:
                self._put(retry or self._question, briefly=True)
        elif self._prompt is asking.START_OVER:
            self._go_on()
        elif self._question.question.kind == "again":
            self._rest()
        else:
            if self._question.kind == "roll":
                self._helped.add(self._question.question.player)
            self._pick()

    def _pick(self) -> None:
        session, question = self._session, self._question
        best = min(
            question.question.options,
            key=lambda o: (bool(self._wary & {o.term, *o.also}), o not in question.offered),
        )
        if question.kind == "roll":
            session.say("helped")
        else:
            session.say("picked", option=asking.name(best, session.narrator))
        self._move(best)

    def _silence(self) -> None:
        silences, always_on = self._count("silences"), self._session.request.always_on
        if self._prompt.kind == "paused":
            if self.state is State.PAUSED and always_on and silences >= SILENCES_BEFORE_SLEEP:
                self._put_aside(asking.ASLEEP, "sleep")
        elif silences <= len(NUDGES) and self.state is not State.CHECKING:
            self._session.say(NUDGES[silences - 1])
            self._put(asking.easier(self._question), briefly=True)
        else:
            self._rest()

    def _rest(self) -> None:
        if self._session.request.always_on and not self._session.table:
            self._leave()
        else:
            self._pause(announce=True)

    def _pause(self, announce: bool) -> None:
        if announce:
            self._session.say("pausing")
        self._troubles.clear()
        self._put_aside(asking.paused(self._question), "pause")

    def _leave(self) -> None:
        session = self._session
        session.say("goodbye_saved" if session.table else "goodbye")
        if session.request.always_on:
            session.say("sleeping")
            self._put_aside(asking.ASLEEP, "sleep")
        else:
            session.flow.fire("leave")

    def _go_on(self) -> None:
        session = self._session
        self._helped.clear()
        self._troubles.clear()
        session.say("resuming")
        session.lines += session.table.recap() if session.table else []
        self._put(self._question)

    def _next_question(self) -> None:
        session = self._session
        self._question = session.settle()
        self._wary.clear()
        self._troubles.clear()
        self._news = [line for line in session.lines if line.text and line.role == "news"]
        table = session.table
        new_turn = self._question.kind == "roll" and self._question.wording == "ask"
        if table and new_turn and table.children <= self._helped:
            self._put_aside(asking.STILL_THERE, "call_grown_ups")
            return
        if table and new_turn and len(table.match.record.steps) >= STEPS_BEFORE_TIP:
            session.say("pause_tip")
        self._put(self._question)

    def _put(self, question: Prompt, briefly: bool = False) -> None:
        session = self._session
        session.flow.fire("play" if session.table else "set_up")
        self._question = self._prompt = question
        session.lines += (asking.briefly if briefly else asking.in_full)(question, session.narrator)

    def _put_aside(self, prompt: Prompt, trigger: str) -> None:
        session = self._session
        session.flow.fire(trigger)
        self._prompt = prompt
        if prompt.kind != "paused":
            session.lines += asking.in_full(prompt, session.narrator)

    def _turn(self) -> Turn:
        session = self._session
        session.keep()
        turn = Turn(
            tuple(within_attention_span(session.lines)),
            None if self.state is State.ENDED else self._ask(),
            tuple(session.events),
            session.end,
            self._chose,
            self._command,
        )
        session.lines, session.events, session.end = [], [], None
        self._chose = self._command = None
        return turn

    def _ask(self) -> Ask:
        prompt = self._prompt
        choices = tuple(map(self._phrase, prompt.offered))
        vocabulary = self._session.vocabulary(prompt)
        return Ask(prompt.kind, prompt.question.player or None, choices, vocabulary)

    def _help(self) -> list[Line]:
        return asking.part(self._question, "help", self._session.narrator)

    def _phrase(self, option: Option) -> str:
        return self._session.narrator.catalogue.term(option.term).name.lower()

    def _count(self, trouble: str) -> int:
        self._troubles[trouble] += 1
        return self._troubles[trouble]

    def _logged(self, command: str) -> str:
        return "status" if command in self._topics else "help" if command == "rules" else command

    @property
    def _topics(self) -> tuple[str, ...]:
        return ("whose_turn", *self._session.narrator.catalogue.topics)

    @property
    def _plainly_asking(self) -> bool:
        return self._prompt is self._question
