"""What the page calls. It makes one call at a time, and waits for each."""

import json
from collections import Counter
from dataclasses import replace

from voice_game.browser.address import requested
from voice_game.browser.listener import Ears, Listener
from voice_game.browser.page import Page
from voice_game.browser.session import Conversation, Session
from voice_game.browser.sound_check import SoundCheck
from voice_game.browser.store import Store
from voice_game.channels.log import Log
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Started
from voice_game.dialogue.memory import Request, named_party
from voice_game.host import Host
from voice_game.language.narrator import Narrator
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.storage.names import checked_names


class App:
    def __init__(self, page: Page, ears: Ears, files: str) -> None:
        self._page, self._ears = page, ears
        self._registry = load_registry()
        self._store = Store(page, json.loads(files), self._registry.games)
        self._typed: tuple[str, ...] = ()

    def names(self) -> str:
        return ", ".join(self._store.memory.preferences.names)

    async def rename(self, typed: str) -> str | None:
        """Returns what to change, if the names will not do."""
        try:
            self._typed = checked_names([name for name in typed.split(",") if name.strip()])
        except ValueError as error:
            return str(error)
        memory = self._store.memory.preferring(names=self._typed)
        self._store.keep(replace(memory, party=named_party(self._typed)))
        await self._store.flush()
        return None

    def mistake(self, query: str) -> str | None:
        """What to change, if the address will not do."""
        try:
            self._request(query, 0)
        except Problem as problem:
            return str(problem)
        return None

    async def play(self, query: str, chance_seed: int, resume: bool) -> Session:
        request, store = self._request(query, chance_seed), self._store
        if resume and store.memory.saves:
            request = replace(request, start="resume", game=list(store.memory.saves)[-1])
        context = Context.opening(self._registry, store.memory, request)
        started, store.notices, self._typed = Started(tuple(store.notices)), [], ()
        return await self._begin(Host(context, store, [Log(self._page.log)]), started)

    async def check(self) -> Session:
        return await self._begin(SoundCheck(self._registry, self._page), Started())

    def _request(self, query: str, chance_seed: int) -> Request:
        request = requested(json.loads(query), self._registry, chance_seed)
        return replace(request, players=self._typed or request.players)

    async def _begin(self, conversation: Conversation, started: Started) -> Session:
        apology = Narrator(self._registry.catalogue, Counter(), {}).say("microphone_gone")
        session = Session(conversation, self._page, Listener(self._ears), self._store, apology)
        await session.take(started)
        return session
