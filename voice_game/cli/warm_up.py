"""`voice-game warm-up`."""

import platform
from argparse import Namespace
from contextlib import ExitStack
from datetime import datetime

from voice_game.channels.terminal import Terminal, warn
from voice_game.cli.equipment import live_channel
from voice_game.cli.one_copy import take_folder
from voice_game.dialogue import warm_up
from voice_game.dialogue.context import Context
from voice_game.dialogue.request import Request
from voice_game.files import home
from voice_game.host import Host
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.storage.store import Store


def run(arguments: Namespace) -> int:
    if arguments.report and not arguments.report.parent.is_dir():
        raise Problem(f"There is no folder for {arguments.report}. Give --report another place.")
    registry = load_registry()
    store = Store(home(), registry.games, warn)
    with ExitStack() as stack:
        take_folder(arguments, registry, store)
        stack.callback(store.close)
        channel = live_channel(arguments, registry, store, stack)
        context = Context.opening(registry, store.load(), Request(0, warm_up=arguments.child))
        host = Host(context, [Terminal(False)], datetime.now)
        host.run(channel, store, *store.notices)
    if arguments.report:
        # A microphone's name often holds its owner's, so it is left out.
        device = f"a computer, {platform.system()} on {platform.machine()}"
        arguments.report.write_text(warm_up.report(host.context, device), "utf-8")
    return 0
