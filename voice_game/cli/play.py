"""`voice-game play`."""

import secrets
import sys
from argparse import Namespace
from contextlib import ExitStack, closing

from voice_game.channels.keyboard import Keyboard
from voice_game.channels.log import Log
from voice_game.channels.terminal import Terminal, warn
from voice_game.cli.shelf import load_shelf
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.memory import Request
from voice_game.host import Channel, Host, Witness
from voice_game.storage.files import home
from voice_game.storage.store import Store


def run(arguments: Namespace) -> int:
    shelf = load_shelf()
    store = Store(home(), shelf.games, warn)
    with ExitStack() as stack:
        followers = witnesses(arguments, stack, typed=arguments.text)
        channel: Channel
        if arguments.text:
            channel = Keyboard(sys.stdin.buffer, warn)
        else:
            from voice_game.cli.equipment import live_channel

            channel = live_channel(arguments, shelf, store, stack)
        request = Request(
            seed(arguments), arguments.game, arguments.players, arguments.start, arguments.speaker
        )
        conversation = Conversation(shelf, store.load(), request)
        Host(conversation, channel, store, followers).run(*store.notices)
    return 0


def seed(arguments: Namespace) -> int:
    return secrets.randbelow(10**9) if arguments.seed is None else int(arguments.seed)


def witnesses(arguments: Namespace, stack: ExitStack, typed: bool = False) -> list[Witness]:
    logs = [stack.enter_context(closing(Log(arguments.log, warn)))] if arguments.log else []
    return [Terminal(typed), *logs]
