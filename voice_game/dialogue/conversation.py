"""Takes each utterance, works out what it calls for, and hands back the host's turn."""

import copy
from dataclasses import replace
from itertools import zip_longest

from voice_game.core import Option
from voice_game.dialogue import asking
from voice_game.dialogue.commands import Commands
from voice_game.dialogue.lobby import Lobby
from voice_game.dialogue.memory import Memory, Registry, Request
from voice_game.dialogue.questioner import Questioner
from voice_game.dialogue.session import Session
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.language.intent import Intent, Kind
from voice_game.language.narrator import Line, within_attention_span
from voice_game.language.vocabulary import NO, YES

GUESSES_AT_A_QUESTION = 2


class Conversation:
    def __init__(self, registry: Registry, memory: Memory, request: Request) -> None:
        self.memory = memory
        self._session = Session(registry, memory, request)
        self._questioner = Questioner(self._session)
        self._commands = Commands(self._session, self._questioner)
        self._guess = Intent(Kind.MISS)
        self._chose: str | None = None
        self._command: str | None = None

    @property
    def state(self) -> State:
        return self._session.flow.state

    def start(self, *notices: str) -> Turn:
        session = self._session
        for key in ("hello", *notices):
            session.say(key)
        if session.request.start == "resume" and not session.lobby.resuming:
            session.say("no_saved_game")
        self._questioner.next_question()
        return self._turn()

    def hear(self, heard: Heard) -> Turn:
        self.spoken()
        if heard.notice:
            self._session.say(heard.notice)
        if not heard.text.strip():
            self._questioner.silence()
            return self._turn()
        prompt = self._questioner.prompt
        meaning = heard.intent
        meaning = replace(meaning, sure=meaning.sure and heard.sure)
        if prompt.kind != "paused":
            self._while_asking(meaning)
        else:
            self._while_resting(meaning if meaning.sure else Intent(Kind.MISS))
        return self._turn()

    def spoken(self) -> bool:
        """The last turn's lines have been said. True if that leaves something to save."""
        return self._session.put_away()

    def interrupted(self, notice: str) -> Turn:
        """The sound went wrong. Say so, and pick up the thread."""
        if self._questioner.prompt.kind != "paused":
            self._session.say(notice)
            self._questioner.go_on()
        return self._turn()

    def notice(self, key: str) -> list[Line]:
        return self._session.narrator.say(key)

    def foresee(self) -> list[Line]:
        """What would be said after each answer on offer, so that it can be rendered ahead."""
        replies = (
            copy.deepcopy(self).hear(self._ask().typed(c)) for c in reversed(self._ask().choices)
        )
        # Every reply's opening is wanted before any reply's ending.
        return [line for rank in zip_longest(*(r.lines for r in replies)) for line in rank if line]

    def _while_resting(self, meaning: Intent) -> None:
        questioner = self._questioner
        if meaning.kind is Kind.ANSWER:
            self._chose = self._phrase(questioner.prompt.best)
            if self.state is State.ASLEEP:
                self._session.say("hello")
                self._session.open_lobby(Lobby())
                questioner.next_question()
            else:
                self._command = "resume"
                questioner.go_on()
        elif meaning.command and self.state is State.PAUSED:
            logged = self._commands.logged_as(meaning.command)
            if self._commands.obey_while_paused(meaning.command, meaning.terms):
                self._command = logged
        else:
            questioner.aside()

    def _while_asking(self, meaning: Intent) -> None:
        questioner = self._questioner
        if meaning.kind is Kind.MISS or (
            meaning.kind is Kind.TALK and questioner.count("talk") > 1
        ):
            questioner.miss()
        elif meaning.kind in (Kind.TALK, Kind.ASIDE, Kind.UNFINISHED):
            questioner.aside()
        elif meaning.sure or self._commands.is_harmless(meaning.command or ""):
            questioner.understood()
            self._follow(meaning)
        else:
            self._doubt(meaning)

    def _follow(self, meaning: Intent) -> None:
        session, questioner, option = self._session, self._questioner, meaning.option
        if meaning.command:
            self._command = self._commands.logged_as(meaning.command)
            self._commands.obey(meaning.command, meaning.terms)
        elif meaning.kind is Kind.AMONG:
            questioner.wary.update(meaning.terms)
            questioner.miss(among=meaning.options)
        elif meaning.kind is Kind.REFUSED:
            reason = questioner.prompt.question.refused[meaning.terms[0]]
            session.lines += session.narrator.narrate([reason])
            questioner.put_more_easily()
        elif meaning.kind is Kind.ABOUT and option and option.about:
            session.lines += session.narrator.narrate([option.about])
            questioner.put(questioner.question, briefly=True)
        elif meaning.kind is Kind.ABOUT:
            self._commands.explain()
        elif option:
            self._chose = self._phrase(option)
            self._command = option.term if option.term in ("quit", "resume") else None
            self._answer(option, meaning.terms)

    def _answer(self, option: Option, then: tuple[str, ...]) -> None:
        session, questioner = self._session, self._questioner
        if questioner.prompt is asking.START_OVER and option.term == "start_over":
            game = session.table.match.record.game if session.table else ""
            session.open_lobby(session.same_party(declined=frozenset([game])))
            questioner.next_question()
        elif questioner.prompt is asking.STILL_THERE and option.value == NO:
            questioner.pause()
        elif questioner.prompt in (asking.START_OVER, asking.STILL_THERE):
            questioner.go_on()
        elif self.state is State.CONFIRMING and self._guess.option and option.value == NO:
            questioner.wary.add(self._guess.option.term)
            questioner.put_more_easily()
        elif self.state is State.CONFIRMING and self._guess.option and option.value == YES:
            questioner.move(self._guess.option, self._guess.terms)
        else:
            questioner.move(option, then)

    def _doubt(self, meaning: Intent) -> None:
        questioner = self._questioner
        option = meaning.option if meaning.kind is Kind.ANSWER else None
        guessing = questioner.prompt.question.kind == "guess"
        repeated = meaning.command and questioner.count(f"half heard {meaning.command}") > 1
        if repeated or (guessing and option == questioner.prompt.best):
            self._follow(meaning)  # Half heard twice is heard.
        elif (
            option
            and questioner.on_topic
            and questioner.question.kind != "roll"
            and questioner.count("guesses") <= GUESSES_AT_A_QUESTION
        ):
            self._guess = meaning
            guess = asking.guess(questioner.question, option, self._session.narrator)
            questioner.digress(guess, "confirm")
        else:
            questioner.miss()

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
        prompt = self._questioner.prompt
        choices = tuple(map(self._phrase, prompt.offered))
        vocabulary = self._session.vocabulary(prompt)
        return Ask(prompt.kind, prompt.question.player or None, choices, vocabulary)

    def _phrase(self, option: Option) -> str:
        return self._session.narrator.catalogue.term(option.term).name.lower()
