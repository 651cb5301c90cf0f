"""Measures the product. docs/figures.md has the methods and the current results."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "families",
    "hearing",
    "phrases",
    "words",
    "wordings",
    "lasting",
    "own_words",
    "playmate",
    "voices",
    "echo",
    "live",
    "wake",
    "kills",
    "soak",
    "phone",
    "trip",
    "joined",
    "phone_update",
    "webkit",
    "serve",
)
NEED_RECORDINGS = ("hearing", "echo", "wake", "serve")

parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
parser.add_argument(
    "recordings",
    nargs="?",
    type=Path,
    help=f"the folder of the hearing set, which {', '.join(NEED_RECORDINGS)} need",
)
parser.add_argument(
    "--only", nargs="+", choices=NAMES, default=NAMES, metavar="NAME", help=", ".join(NAMES)
)
arguments = parser.parse_args()
have_recordings = arguments.recordings and (arguments.recordings / "children.jsonl").is_file()
if not have_recordings and set(arguments.only) & set(NEED_RECORDINGS):
    parser.error("give the folder that holds children.jsonl, or pick others with --only")

for name in arguments.only:
    print(f"\n## {name}\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["VOICE_GAME_HOME"] = str(Path(scratch, "home"))
        import_module(f"benchmarks.{name}").run(arguments.recordings, Path(scratch))
