"""`voice-game play`."""

import gc
import secrets
from argparse import Namespace
from contextlib import ExitStack, closing
from datetime import datetime

from voice_game.channels.keyboard import Keyboard, standard_input
from voice_game.channels.log_file import LogFile
from voice_game.channels.terminal import Terminal, warn
from voice_game.cli.one_copy import take_folder
from voice_game.dialogue.context import Context
from voice_game.dialogue.request import Request
from voice_game.files import home
from voice_game.host import Channel, Host, Observer
from voice_game.registry import load_registry
from voice_game.storage.store import Store


def run(arguments: Namespace) -> int:
    registry = load_registry()
    store = Store(home(), registry.games, warn)
    with ExitStack() as stack:
        take_folder(arguments, registry, store)
        stack.callback(store.close)
        followers = observers(arguments, stack, typed=arguments.text)
        channel: Channel
        if arguments.text:
            channel = Keyboard(standard_input(), warn)
        else:
            from voice_game.cli.equipment import live_channel

            channel = live_channel(arguments, registry, store, stack)
        request = Request(
            *(seed(arguments), arguments.game, arguments.players, arguments.start),
            always_on=arguments.speaker,
            rules=arguments.rules,
            join_in=not arguments.text if arguments.join_in is None else arguments.join_in,
            opponent=arguments.opponent,
            ages=arguments.ages,
            minutes=arguments.trip or arguments.minutes,
            trip=bool(arguments.trip),
            bedtime=arguments.bedtime,
        )
        context = Context.opening(registry, store.load(), request)
        clock = None if arguments.text else datetime.now
        # A full collection of all that has been loaded would outlast the speaker's buffer.
        gc.freeze()
        Host(context, followers, clock).run(channel, store, *store.notices)
    return 0


def seed(arguments: Namespace) -> int:
    return secrets.randbelow(10**9) if arguments.seed is None else int(arguments.seed)


def observers(arguments: Namespace, stack: ExitStack, typed: bool = False) -> list[Observer]:
    logs = [stack.enter_context(closing(LogFile(arguments.log, warn)))] if arguments.log else []
    return [Terminal(typed), *logs]
