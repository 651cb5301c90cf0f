"""Eight hours of an always-on speaker. Each hour has a game, then chatter, then silence."""

import contextlib
import random

from benchmarks.common import family_tree, header, recogniser, row
from tests.support.car import HOST_RMS, Car, Echo
from tests.support.sayings import FURTHER
from tests.support.scenes import registry
from tests.support.speakers import spoken
from voice_game.audio import samples
from voice_game.dialogue.context import Context
from voice_game.dialogue.request import Request
from voice_game.host import Host
from voice_game.storage.store import Store

HOURS, HOUR_S = 8, 3600
REMARKS_AN_HOUR = 40


class Done(Exception):
    pass


class Household:
    def __init__(self, room):
        self._room, self._chance = room, random.Random(0)
        self._hour = self._games = self._remarks = 0

    def said(self, lines, turn):
        self._games += bool(turn.end)

    def heard(self, heard, reply):
        pass

    def asked(self, ask):
        if self._room.seconds >= (self._hour + 1) * HOUR_S:
            self._report()
        if self._games <= self._hour:
            games = list(registry().games)
            game = games[self._hour % len(games)]
            self._say(game if game in ask.choices else ask.choices[-(ask.kind != "confirm")])
        elif ask.choices != ("let's play a game",):
            self._say("goodbye")
        elif self._remarks < REMARKS_AN_HOUR:
            self._remarks += 1
            self._say(self._chance.choice(FURTHER)[1])

    def _say(self, text):
        self._room.say(samples.levelled(spoken(text, "man"), HOST_RMS), after_s=0.8)

    def _report(self):
        self._hour, self._remarks = self._hour + 1, 0
        processes = family_tree()
        row(
            *(self._hour, self._games),
            sum(p.memory_info().rss for p in processes) // 10**6,
            sum(p.num_threads() for p in processes),
            sum(p.num_fds() for p in processes),
        )
        if self._hour == HOURS:
            raise Done


def run(recordings, scratch):
    store = Store(scratch / "home", registry().games, print)
    context = Context.opening(registry(), store.load(), Request(seed=1, always_on=True))
    header("hour", "games finished", "MB", "threads", "open files")
    with Car(recogniser(), "neural", Echo(60)) as car, contextlib.suppress(Done):
        Host(context, [Household(car.room)]).run(car.channel, store)
