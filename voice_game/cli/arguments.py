"""The command line."""

import argparse
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from voice_game import __version__
from voice_game.channels.terminal import printable
from voice_game.registry import game_names, ways_to_play
from voice_game.server.address import DEFAULT_URI, checked_clients, checked_uri
from voice_game.storage.names import (
    checked_ages,
    checked_child,
    checked_minutes,
    checked_players,
    checked_trip,
)
from voice_game.storage.settings import VOICES

_EXAMPLES = """\
examples:
  voice-game                                    play by voice
  voice-game --game pigeon --players Ana,Ben    skip the opening questions
  voice-game --text                             play by keyboard
  voice-game play --speaker                     stay on, and wake for "let's play a game"
  voice-game serve                              play on a smart speaker, through Home Assistant
  voice-game demo --out game.wav                record a game played by synthetic voices
  voice-game models                             download everything before a trip
  voice-game check --input-device usb           test a microphone, and remember it

`voice-game COMMAND --help` lists a command's options."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"voice-game: {printable(message)[:300]}. See `{self.prog} --help`.\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog="voice-game",
        description="An offline voice host for preschool board games.",
        epilog=_EXAMPLES,
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"voice-game {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, job: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=job, description=job, epilog=_EXAMPLES, formatter_class=layout
        )
        sub.add_argument(
            "--model",
            metavar="DIR",
            type=Path,
            default=os.environ.get("VOICE_GAME_MODEL") or None,
            help="a Vosk model folder (or set VOICE_GAME_MODEL)",
        )
        return sub

    play = command("play", "play a game (the default)")
    demo = command("demo", "a synthetic family plays a whole game; needs no sound card")
    command("models", "download and verify the models now")
    check = command("check", "test the speaker, microphone, echo and models")
    warm_up = command("warm-up", "a child says the animals, and the host learns her way")
    command("hear", "run recordings through the listener, one JSON request a line")
    serve = command("serve", "play on a smart speaker, through Home Assistant")

    for sub in (play, demo, serve):
        sub.add_argument("--game", type=str.lower, choices=game_names(), help="which game")
        sub.add_argument(
            "--players",
            type=_checked(checked_players),
            metavar="N|NAME,NAME",
            help="how many children, or who",
        )
        sub.add_argument("--rules", type=str.lower, choices=[*ways_to_play()], help="how to play")
        sub.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same dice")
        sub.add_argument("--log", type=Path, metavar="FILE", help="append a JSON log")
    for sub in (play, demo, check, serve, warm_up):
        sub.add_argument("--voice", type=str.lower, choices=VOICES, help="the host's voice")
    for sub in (play, check, warm_up):
        sub.add_argument("--input-device", metavar="NAME", help="part of a microphone's name")
        sub.add_argument("--output-device", metavar="NAME", help="part of a speaker's name")
    for sub in (play, serve):
        start = sub.add_mutually_exclusive_group()
        for flag, job in (("new", "start a new game"), ("resume", "go on with the last game")):
            start.add_argument(
                f"--{flag}", dest="start", action="store_const", const=flag, default="ask", help=job
            )
        sub.add_argument(
            "--ages",
            type=_checked(checked_ages),
            default=(),
            metavar="3,6",
            help="in playing order",
        )
    serve.add_argument(
        "--uri",
        type=_checked(checked_uri),
        default=DEFAULT_URI,
        help="where to listen (%(default)s)",
    )
    serve.add_argument(
        "--allow",
        type=_checked(checked_clients),
        action="extend",
        default=[],
        metavar="ADDRESS",
        help="admit only these addresses or networks, with commas between",
    )
    play.add_argument(
        "--join-in",
        action=argparse.BooleanOptionalAction,
        help="moments to shout, roar or count along (on by voice, off with --text)",
    )
    play.add_argument(
        "--opponent",
        type=str.lower,
        choices=("gentle", "best"),
        default="gentle",
        help="how the host plays a lone child (gentle unless given)",
    )
    play.add_argument(
        "--minutes", type=_checked(checked_minutes), metavar="N", help="finish by then"
    )
    play.add_argument(
        "--trip", type=_checked(checked_trip), metavar="MINUTES", help="fill a whole trip"
    )
    warm_up.add_argument(
        "--child",
        type=_checked(checked_child),
        default="",
        metavar="NAME",
        help="whose it is (the youngest)",
    )
    warm_up.add_argument(
        "--report", type=Path, metavar="FILE", help="write how it went, with no name"
    )
    warm_up.set_defaults(text=False, speaker=False)
    play.add_argument("--bedtime", action="store_true", help="soft and slow, and one game only")
    play.add_argument("--text", action="store_true", help="use the keyboard and screen")
    play.add_argument("--speaker", action="store_true", help="never exit: sleep between games")
    demo.add_argument("--out", type=Path, metavar="FILE.wav", help="write the game as sound")

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    arguments = parser.parse_args(argv)
    if mistake := _mismatch(arguments):
        parser.error(mistake)
    return arguments


def _mismatch(arguments: argparse.Namespace) -> str | None:
    game, players, ages = (getattr(arguments, name, None) for name in ("game", "players", "ages"))
    if (way := getattr(arguments, "rules", None)) and game not in (None, *ways_to_play()[way]):
        return f"{game} has no {way}; give --game {ways_to_play()[way][0]}, or other --rules"
    if getattr(arguments, "trip", None) and (arguments.minutes or arguments.bedtime):
        return "--trip sets its own end; leave out --minutes and --bedtime"
    count = len(players) if isinstance(players, tuple) else players
    if ages and count and len(ages) > count:
        return "there are more --ages than --players; give one age for each"
    return None


def _checked(read: Callable[[str], Any]) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return checked
