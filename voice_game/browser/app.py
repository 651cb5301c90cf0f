"""What the page calls. It makes one call at a time, and waits for each."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime

from voice_game.browser.address import requested
from voice_game.browser.database import Database
from voice_game.browser.ears import Ears, PageEars
from voice_game.browser.family_form import filled_in
from voice_game.browser.overview import overview
from voice_game.browser.page import Page
from voice_game.browser.recordings import Recordings
from voice_game.browser.session import Conversation, Session, speech
from voice_game.browser.sound_check import SoundCheck
from voice_game.channels.log import Log
from voice_game.dialogue import warm_up
from voice_game.dialogue.child import key
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Input, Started
from voice_game.dialogue.memory import Preferences, named_party
from voice_game.dialogue.request import Request
from voice_game.dialogue.turn import Heard, Turn
from voice_game.host import Host
from voice_game.narration.narrator import Narrator, Spoken
from voice_game.narration.voicing import voiced, written
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.storage.erasing import OWN_NAMES
from voice_game.storage.keeper import Keeper
from voice_game.storage.medium import Change, Trouble


class _Hosting:
    """The host, with each reply saved before it is spoken."""

    def __init__(self, host: Host, keeper: Keeper, page: Page) -> None:
        self._host, self._keeper, self._page = host, keeper, page

    async def take(self, given: Heard | Input) -> Turn:
        turn = self._host.reply(await self._keeper.keep(self._host.consider(given)))
        context = self._host.context
        play = context.latest_play if context.owes_a_result else context.play
        deadline, bedtime = context.arrangement.deadline, context.arrangement.bedtime
        until = deadline and time.time() + deadline - context.sitting.clock.now
        where = {"game": play.game, "seed": play.match.record.seed} if play else {}
        self._page.place(json.dumps(where | {"until": until, "bedtime": bedtime}))
        return turn

    async def cut_short(self) -> None:
        self._host.speech_ended(cut_short=True)

    async def waiting(self, cut_short: bool) -> None:
        if changed := self._host.waiting(cut_short):
            await self._keeper.keep_quietly(changed)


class App:
    def __init__(self, page: Page, ears: PageEars, recordings: str = "") -> None:
        self._page, self._ears = page, Ears(ears)
        self._registry = load_registry()
        self._say = Narrator(self._registry.catalogue, Counter(), {}).say
        self._notices: dict[str, str] = {}
        self._database = Database(page, self._notices.__setitem__)
        self._recordings = Recordings(recordings, self._database.own_names)
        self._keeper = Keeper(
            self._database,
            self._registry.games,
            self._notices.__setitem__,
            lambda trouble: page.saving(trouble.cause if trouble else ""),
        )
        self._typed: tuple[str, ...] = ()
        self._known: set[str] = set()
        self._host: Host | None = None

    async def open(self) -> str:
        await self._load()
        self._known = {*map(key, self._keeper.memory.everyone)}
        # A name that was mistyped, or changed, may have left its recording behind.
        if self._keeper.whole and (strays := self._database.own_names().keys() - self._known):
            await self._keep_names(dict.fromkeys(strays))
        return self.overview()

    def overview(self) -> str:
        self._known |= {
            name for name, child in self._keeper.memory.children.items() if child.met or child.words
        }
        shown = overview(self._keeper.memory, self._registry, self._recordings.calls)
        warmed = self._host and self._host.context.sitting.warm_up
        report = warm_up.report(self._host.context, "a phone") if self._host and warmed else ""
        return json.dumps(shown | {"report": report})

    async def seat(self, rows: str) -> str | None:
        """Returns what to change, if the page's rows will not do."""
        try:
            memory = filled_in(self._keeper.memory, json.loads(rows), self._known)
        except ValueError as error:
            return str(error)
        self._typed = memory.preferences.names
        await self._keeper.keep_quietly(memory)
        return None

    async def forget(self, name: str) -> None:
        self._typed, self._host = (), None
        self._known.discard(key(name))
        await self._keeper.keep(self._keeper.memory.forgetting(name))

    async def keep_name(self, name: str, sound: str) -> None:
        await self._keep_names({key(name): sound.encode()})

    def greeting(self, name: str) -> str:
        """A speech in which a parent can hear how this child will be called."""
        seats = named_party(self._keeper.memory.preferences.names)
        hello = self._say("hello_to", child=Spoken(written(name)))
        lines = voiced(hello, seats, self._recordings.calls)
        return speech(lines, self._keeper.memory.preferences, self._recordings)

    def mistake(self, query: str) -> str | None:
        """What to change, if the address will not do."""
        try:
            self._request(query, 0)
        except Problem as problem:
            return str(problem)
        return None

    async def play(self, query: str, chance_seed: int, resume: str) -> Session:
        """`resume` is what the page was last given by `place`, if a reload interrupted that."""
        if not self._keeper.whole:
            self._notices.clear()
            await self._load()
        request, memory = self._request(query, chance_seed), self._keeper.memory
        left = json.loads(resume) if resume.startswith("{") else {}
        if saved := memory.saves.get(left.get("game", "")):
            # A new game takes an old one's place only at its first move.
            same = saved.seed == left.get("seed", saved.seed)
            request = replace(request, start="resume" if same else "new", game=saved.game)
            request = replace(request, reloaded=same)
        if left and request.warm_up is None:
            minutes = left["until"] and max(1, round((left["until"] - time.time()) / 60))
            request = replace(request, minutes=minutes, bedtime=left["bedtime"])
        context = Context.opening(self._registry, memory, request)
        host = Host(context, [Log(self._page.log)], datetime.now, self._recordings.calls)
        self._host, self._known = host, {*map(key, memory.everyone)}
        started, self._typed = Started(tuple(self._notices)), ()
        self._notices.clear()
        return await self._begin(
            _Hosting(host, self._keeper, self._page), started, lambda: host.preferences
        )

    async def check(self) -> Session:
        check = SoundCheck(self._registry, self._page)
        return await self._begin(check, Started(), lambda: self._keeper.memory.preferences)

    async def _load(self) -> None:
        await self._keeper.load()
        self._page.saving("" if self._keeper.whole else "unread")

    async def _keep_names(self, sounds: Mapping[str, bytes | None]) -> None:
        try:
            await self._database.write([Change(OWN_NAMES + n, data) for n, data in sounds.items()])
        except Trouble as trouble:
            self._page.saving(trouble.cause)

    def _request(self, query: str, chance_seed: int) -> Request:
        request = requested(json.loads(query), self._registry, chance_seed)
        return replace(request, players=self._typed or request.players)

    async def _begin(
        self, conversation: Conversation, started: Started, preferences: Callable[[], Preferences]
    ) -> Session:
        apology = self._say("microphone_gone")
        session = Session(
            conversation, self._page, self._ears, preferences, apology, self._recordings
        )
        await session.take(started)
        self._page.standby(speech(self._say("crashed"), preferences(), self._recordings))
        return session
