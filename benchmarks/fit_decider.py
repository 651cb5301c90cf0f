"""Gathers evidence, fits the decider to it, and reports by cross-validation."""

import argparse
import json
import zlib
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks import fitting, gathering, recordings
from benchmarks.cases import CASES_A_ROUND, FOLDS, ROUNDS, cases
from benchmarks.common import header, row
from tests.support.vosk_model import vosk_model
from voice_game import listening
from voice_game.cli import equipment
from voice_game.listening import features
from voice_game.listening.decider import decide, probabilities, wants_second_opinion

WEIGHTS = Path(listening.__file__).with_name("weights")


def gather(arguments):
    recognisers = equipment.recogniser(vosk_model(), arguments.pocketsphinx)
    staged = cases(arguments.recordings, arguments.rounds, arguments.seed)
    gathering.gather(staged, recognisers, arguments.evidence)


def alone(evidence):
    return replace(evidence, opinions={})


def bare(evidence):
    """Now and then without the speech detector too, which some devices lack."""
    lacking = zlib.crc32(repr(evidence.segment.during).encode()) % 4 == 0
    return alone(fitting.without_detector(evidence) if lacking else evidence)


def outcome(case, deciding):
    """What the host would first act on or check. After a check, it listens for something else."""
    for look in (look for look in case.looks if look["final"]):
        heard = deciding(look["evidence"], case).heard
        if heard and heard.intent.key:
            if not (heard.sure and heard.intent.sure):
                return "checked"
            return "right" if case.wanted and heard.intent.key == case.wanted[0] else "wrong"
    return "missed" if case.wanted and case.wanted[0] else "right"


def report(found, deciding):
    tallies = defaultdict(Counter)
    for case in found:
        name = f"children, {case.condition}" if case.trial == "children" else case.trial
        tallies[name][outcome(case, deciding)] += 1
    columns = ("right", "checked", "missed", "wrong")
    header("trial", "cases", *(f"{column}, %" for column in columns))
    for name, tally in tallies.items():
        row(name, tally.total(), *(f"{100 * tally[c] / tally.total():.1f}" for c in columns))


def calibration(found, view, weights):
    bands = defaultdict(list)
    for case in found:
        for look in (look for look in case.looks if look["final"]):
            chances = probabilities(view(look["evidence"]), case.expected, weights[case.fold])
            for text, chance in chances.items():
                right = features.meaning(case.expected.read(text)) == case.wanted
                bands[min(int(chance * 5), 4)].append((chance, right))
    header("meanings", "mean probability", "share that were right")
    for _, band in sorted(bands.items()):
        row(len(band), *(sum(column) / len(band) for column in zip(*band, strict=True)))


def cross_validate(name, found):
    """Reports on each fold with weights fitted to the others. Returns those fitted to all."""
    views = {name: bare}
    if any(look["evidence"].opinions for case in found for look in case.looks):
        views[f"{name}_moonshine"] = lambda evidence: evidence
    fitted, held_out = {}, []

    def deciding(evidence, case):
        decision = decide(alone(evidence), case.expected, held_out[0][case.fold])
        if len(held_out) > 1 and wants_second_opinion(decision):
            return decide(evidence, case.expected, held_out[1][case.fold])
        return decision

    for kind, view in views.items():
        examples = fitting.examples(found, view)
        fitted[kind] = fitting.fit(*examples)
        held_out.append([fitting.fit(*examples, without_fold=fold) for fold in range(FOLDS)])
        print(f"\n### {kind}, on speakers and sounds that it was not fitted on")
        report(found, deciding)
    calibration(found, view, held_out[-1])
    return fitted


def fit(arguments):
    found = list(gathering.read(arguments.evidence))
    for kind, weights in cross_validate(arguments.name, found).items():
        (WEIGHTS / f"{kind}.json").write_text(json.dumps(asdict(weights)) + "\n")


def collect(arguments):
    if missing := recordings.collect(arguments.downloads, arguments.recordings):
        print(f"{len(missing)} were not found, such as {', '.join(missing[:5])}.")


def main():
    parser = argparse.ArgumentParser(prog="scripts/fit-decider", description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("gather", help="play cases to the listener; keep its evidence")
    command.add_argument("recordings", type=Path)
    command.add_argument("evidence", type=Path)
    command.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {CASES_A_ROUND} cases")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--pocketsphinx", action="store_true")
    command.set_defaults(run=gather)
    command = commands.add_parser("fit", help=f"write NAME.json in {WEIGHTS}, and report")
    command.add_argument("name", help="the first recogniser's, such as vosk")
    command.add_argument("evidence", type=Path, nargs="+")
    command.set_defaults(run=fit)
    command = commands.add_parser("collect", help="make RECORDINGS from the public collections")
    command.add_argument("downloads", type=Path)
    command.add_argument("recordings", type=Path)
    command.set_defaults(run=collect)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
