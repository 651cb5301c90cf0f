"""The command line."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from voice_game import __version__
from voice_game.channels.terminal import printable
from voice_game.dialogue.memory import CLASSIC, WAYS_TO_PLAY
from voice_game.registry import game_names
from voice_game.storage.names import checked_players
from voice_game.storage.settings import VOICES

_EXAMPLES = """\
examples:
  voice-game                                    play by voice
  voice-game --game pigeon --players Ana,Ben    skip the opening questions
  voice-game --text                             play by keyboard
  voice-game play --speaker                     stay on, and wake for "let's play a game"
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
    hear = command("hear", "run recordings through the listener, one JSON request a line")

    for sub in (play, demo):
        sub.add_argument("--game", type=str.lower, choices=game_names(), help="which game")
        sub.add_argument(
            "--players", type=_players, metavar="N|NAME,NAME", help="how many children, or who"
        )
        sub.add_argument(
            "--rules", type=str.lower, choices=WAYS_TO_PLAY, default=CLASSIC, help="how to play"
        )
        sub.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same dice")
        sub.add_argument("--log", type=Path, metavar="FILE", help="append a JSON log")
    for sub in (play, demo, check):
        sub.add_argument("--voice", type=str.lower, choices=VOICES, help="the host's voice")
    for sub in (play, check):
        sub.add_argument("--input-device", metavar="NAME", help="part of a microphone's name")
        sub.add_argument("--output-device", metavar="NAME", help="part of a speaker's name")
    for sub in (demo, hear):
        sub.add_argument(
            "--pocketsphinx", action="store_true", help="listen with the fallback, not with Vosk"
        )
    start = play.add_mutually_exclusive_group()
    for flag, job in (("new", "start a new game"), ("resume", "go on with the last game")):
        start.add_argument(
            f"--{flag}", dest="start", action="store_const", const=flag, default="ask", help=job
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
    play.add_argument("--text", action="store_true", help="use the keyboard and screen")
    play.add_argument("--speaker", action="store_true", help="never exit: sleep between games")
    demo.add_argument("--out", type=Path, metavar="FILE.wav", help="write the game as sound")

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    return parser.parse_args(argv)


def _players(text: str) -> int | tuple[str, ...]:
    try:
        return checked_players(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
