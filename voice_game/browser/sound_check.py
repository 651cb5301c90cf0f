"""A one-question conversation that tries the speaker and the microphone."""

from collections import Counter

from voice_game.browser.page import Page
from voice_game.dialogue.games import Registry
from voice_game.dialogue.inputs import Input, Started
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.narration.narrator import Narrator, Spoken


class SoundCheck:
    def __init__(self, registry: Registry, page: Page) -> None:
        self._page, self._narrator = page, Narrator(registry.catalogue, Counter(), {})
        choices = tuple(registry.games)[:2]
        self._ask = Ask("choice", None, choices, vocabulary_for(choices, registry))
        self._tried = self._judged = False

    async def take(self, given: Heard | Input) -> Turn:
        say, offered = self._narrator.say, self._ask.vocabulary.offered
        question = say("check_microphone", options=self._narrator.offer(offered))
        if not isinstance(given, Heard):
            greeting = say("check_speaker") if isinstance(given, Started) else []
            return Turn((*greeting, *question), self._ask)
        if word := given.intent.option:
            self._judge("heard")
            return Turn((*say("check_heard", word=Spoken(word.value)), *say("check_ready")), None)
        if given.text and not self._tried:
            self._tried = True
            return Turn(tuple(question), self._ask)
        self._judge("silent" if given.notice == "microphone_silent" else "unheard")
        return Turn(tuple(say("check_failed")), None)

    async def cut_short(self) -> None:
        self._tried = False

    async def waiting(self, cut_short: bool) -> None:
        if not self._judged:
            self._page.report("listening")

    def _judge(self, verdict: str) -> None:
        self._judged = True
        self._page.report(verdict)
