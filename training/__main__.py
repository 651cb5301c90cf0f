"""Makes the weights that the package ships. docs/hearing.md says what to download first."""

import argparse
import os
import shutil
from pathlib import Path

from training import classifier, corpora, deciding, dictionary, tuning, voices
from voice_game import listening
from voice_game.downloads import models

WEIGHTS = Path(listening.__file__).with_name("weights")
STEPS = ("lexicon", "classifier", "clips", "ear", "decider")

parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
parser.add_argument("steps", nargs="*", metavar="STEP", help=f"{', '.join(STEPS)}; all if none")
parser.add_argument("--downloads", type=Path, help="the folder of public collections, for `clips`")
parser.add_argument("--work", type=Path, default=Path(".cache/training"), help="for what is made")
parser.add_argument("--minutes", type=float, default=220, help="how long to tune the ear")
parser.add_argument("--rounds", type=int, default=14, help="of Kokoro's voices; 2.5 minutes each")
parser.add_argument("--threads", type=int, default=1)
arguments = parser.parse_args()
steps, work = arguments.steps or STEPS, arguments.work
if strange := {*steps} - {*STEPS}:
    parser.error(f"there is no step {min(strange)}; give {', '.join(STEPS)}")
if "clips" in steps and not (arguments.downloads and any(arguments.downloads.rglob("spk2age"))):
    parser.error("give --downloads, with speechocean762 unpacked in it")
work.mkdir(parents=True, exist_ok=True)
vosk = Path(os.environ.get("VOICE_GAME_MODEL") or models.root() / models.VOSK.name)

if "lexicon" in steps:
    dictionary.write(WEIGHTS / "lexicon.txt")
if "classifier" in steps:
    classifier.fit(work)
if "clips" in steps:
    corpora.collect(arguments.downloads, work / "clips", vosk)
    voices.quick(work / "clips")
    voices.natural(work / "clips", work / "kokoro", arguments.rounds)
if "ear" in steps:
    tuning.tune(work, arguments.minutes, arguments.threads)
    shutil.copyfile(work / "ear.npz", WEIGHTS / "ear.npz")
if "decider" in steps:
    deciding.fit(work, vosk, WEIGHTS / "decider.json")
