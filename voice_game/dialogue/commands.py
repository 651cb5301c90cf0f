"""What the family can say at any time."""

from dataclasses import replace
from typing import Any

from voice_game.dialogue import asking
from voice_game.dialogue.lobby import Lobby
from voice_game.dialogue.memory import SPEEDS, VOLUMES
from voice_game.dialogue.questioner import Questioner
from voice_game.dialogue.session import Session
from voice_game.dialogue.table import Table

_ADJUSTMENTS = {
    "louder": ("volume", +1, VOLUMES),
    "quieter": ("volume", -1, VOLUMES),
    "faster": ("speed", +1, SPEEDS),
    "slower": ("speed", -1, SPEEDS),
}
_TALK = {"less_talking": "less", "more_talking": "normal"}
_HARMLESS = ("repeat", "help", "rules", "hint", "others", "wait", "pause")
_WAKING = ("resume", "bring_back", "last_round", "start_over", "quit")


class Commands:
    def __init__(self, session: Session, questioner: Questioner) -> None:
        self._session, self._questioner = session, questioner

    def is_harmless(self, command: str) -> bool:
        """A wrong guess at it costs only a sentence."""
        return command in _HARMLESS or self._is_topic(command)

    def logged_as(self, command: str) -> str:
        return "status" if self._is_topic(command) else "help" if command == "rules" else command

    def obey(self, command: str, terms: tuple[str, ...]) -> None:
        session, questioner, table = self._session, self._questioner, self._session.table
        match command:
            case "quit":
                questioner.leave()
            case "pause":
                questioner.pause(announce=False)
            case "resume":
                questioner.go_on()
            case "wait":
                session.say("waiting")
            case "repeat":
                session.lines += questioner.news if questioner.on_topic else []
                session.lines += asking.in_full(questioner.prompt, session.narrator)
            case "help" if questioner.count("helps") == 1:
                self.explain()
            case "hint":
                self._hint()
            case "you_pick":
                questioner.pick()
            case "undo":
                self._undo(terms)
            case "others":
                if not (others := questioner.question.others()):
                    session.say("nobody_else")
                questioner.put(others or questioner.question)
            case "start_over" if table:
                questioner.digress(asking.START_OVER, "confirm")
            case "start_over":
                afresh = replace(session.request, game=None, start="new")
                session.open_lobby(Lobby.opening(afresh, session.registry, session.memory))
                questioner.next_question()
            case "skip" if table and terms and not _named(table, terms):
                session.say("not_playing", player=terms[0])
                questioner.put(questioner.question)
            case "skip" if table:
                self._skip(table, _named(table, terms) or table.player)
            case _:
                self._inform(command, terms)
                questioner.put(questioner.question)

    def obey_while_paused(self, command: str, terms: tuple[str, ...]) -> bool:
        """False if it is the kind of thing that people say to each other during a break."""
        if command in _WAKING:
            self.obey(command, terms)
        elif command == "help":
            self._session.say("paused_help")
        elif command in (*_ADJUSTMENTS, *_TALK) or self._is_topic(command):
            self._inform(command, terms)
        else:
            return False
        return True

    def explain(self) -> None:
        session, question = self._session, self._questioner.question
        session.lines += asking.part(question, "help", session.narrator)
        self._questioner.put(question, briefly=True)

    def _is_topic(self, command: str) -> bool:
        return command in ("whose_turn", *self._session.narrator.catalogue.topics)

    def _inform(self, command: str, terms: tuple[str, ...]) -> None:
        """Commands that leave the question as it is."""
        session = self._session
        table = session.table or (session.last_table if command == "score" else None)
        if command in ("help", "rules"):
            session.say_of_the_game("rules")
        elif command in (*_ADJUSTMENTS, *_TALK):
            self._adjust(command)
        elif not table:
            session.say("not_now")
        elif command == "last_round":
            session.say("last_round" if table.call_last_round() else "already_last_round")
        elif command == "more_rounds":
            called = "already_last_round" if table.last_round_called else "resuming"
            session.say("undone" if table.call_off_last_round() else called)
        elif command == "bring_back":
            self._bring_back(table, _named(table, terms))
        elif command == "whose_turn":
            session.say("turn_of", player=table.player)
        else:
            session.lines += table.report(command, _named(table, terms) or table.player)

    def _hint(self) -> None:
        session, question = self._session, self._questioner.question
        if question.kind == "roll":
            self.explain()
        else:
            session.say("hint", option=asking.name(question.best, session.narrator))
            self._questioner.put(asking.suggested(question), briefly=True)

    def _undo(self, terms: tuple[str, ...]) -> None:
        session = self._session
        if not session.undo():
            session.say("nothing_to_undo")
            self._questioner.put(self._questioner.question)
            return
        session.say("undone")
        vocabulary = session.vocabulary(session.settle())
        if terms and (option := vocabulary.find(terms[0])):
            session.choose(option, terms if terms[0] in option.ahead else terms[1:])
        elif session.table:
            session.lines += session.table.recap()
        self._questioner.next_question()

    def _adjust(self, command: str) -> None:
        memory = self._session.memory
        if command in _TALK:
            setting, value = "talk", _TALK[command]
        else:
            setting, step, allowed = _ADJUSTMENTS[command]
            if (value := getattr(memory.preferences, setting) + step) not in allowed:
                self._session.say("at_the_limit")
                return
        changes: dict[str, Any] = {setting: value}
        memory.preferences = replace(memory.preferences, **changes)
        self._session.say(command)

    def _skip(self, table: Table, colour: str) -> None:
        if table.children == {colour}:
            self._questioner.pause()  # The host never plays on to a sleeping car.
            return
        if colour in table.children:
            table.seat(colour, present=False)
        self._session.say("standing_in", player=colour)
        self._questioner.next_question()

    def _bring_back(self, table: Table, named: str | None) -> None:
        away = [
            s.colour for s in table.seats if s.runner == "stand_in" and named in (None, s.colour)
        ]
        for colour in away:
            table.seat(colour, present=True)
            self._session.say("welcome_back", player=colour)
        if not away:
            self._session.say("everyone_here")


def _named(table: Table, terms: tuple[str, ...]) -> str | None:
    return next((seat.colour for seat in table.seats if seat.colour in terms), None)
