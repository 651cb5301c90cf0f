"""One copy plays from a data folder at a time, so that none overwrites another's progress."""

from argparse import Namespace

from voice_game.channels.terminal import warn
from voice_game.dialogue.games import Registry
from voice_game.problem import Problem
from voice_game.storage.store import Store


def already_running(store: Store) -> str:
    return (
        f"Another copy of voice-game is already running with the games in {store.home}. Play "
        "there, or close it (Ctrl-C, or `systemctl --user stop voice-game` for the service). "
        "To run both, give this one another folder in VOICE_GAME_HOME."
    )


def take_folder(arguments: Namespace, registry: Registry, store: Store) -> None:
    if store.claim():
        return
    reason = already_running(store)
    if arguments.text:
        raise Problem(reason)
    if arguments.speaker:
        # A service that exited would be restarted, and talk over the other copy every few seconds.
        warn(f"{reason} Waiting for it to end.")
        while not store.claim():
            pass
        return
    from voice_game.cli.announce import announce

    announce("other_copy", arguments, registry, store)
    raise Problem(reason)
