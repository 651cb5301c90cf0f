"""`voice-game serve`."""

import asyncio
from argparse import Namespace
from contextlib import ExitStack

from voice_game.channels.log_file import LogFile
from voice_game.channels.terminal import warn
from voice_game.cli import equipment
from voice_game.cli.one_copy import already_running
from voice_game.cli.play import seed
from voice_game.cli.recognisers import loader
from voice_game.dialogue.context import Context
from voice_game.dialogue.request import Request
from voice_game.files import home
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.server.connection import Shared
from voice_game.server.serving import serve
from voice_game.server.speeches import Speeches
from voice_game.server.table import Table
from voice_game.storage.store import Store


def run(arguments: Namespace) -> int:
    registry = load_registry()
    store = Store(home(), registry.games, warn)
    if not store.claim():
        raise Problem(already_running(store))
    with ExitStack() as stack:
        stack.callback(store.close)
        # Nothing is printed, since a service's output is kept in its journal.
        logs = [LogFile(arguments.log, warn)] if arguments.log else []
        for log in logs:
            stack.callback(log.close)
        load = loader(arguments.model, store.report)
        speeches = Speeches(equipment.renderer(arguments.voice or store.settings.voice, stack))
        request = Request(
            *(seed(arguments), arguments.game, arguments.players, arguments.start),
            rules=arguments.rules,
            join_in=True,
            in_a_house=True,
            ages=arguments.ages,
        )
        opening = Context.opening(registry, store.load(), request)
        table = Table(opening, store, logs, load(), store.notices)
        speeches.prepare(table.opening_words(), table.host.preferences)
        host, port = arguments.uri
        asyncio.run(serve(Shared(table, speeches), host, port, arguments.allow, warn))
    return 0
