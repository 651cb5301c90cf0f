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
from voice_game.dialogue.commands import POLICIES
from voice_game.listening import candidates
from voice_game.listening.decider import decide
from voice_game.listening.evidence import Decodes
from voice_game.listening.features import GROUPS, Look
from voice_game.listening.judging import (
    EVERYDAY,
    MOONSHINE,
    may_be_drawn_out,
    profile,
    surer,
    wants_second_opinion,
)

WEIGHTS = Path(listening.__file__).with_name("weights")


def gather(arguments):
    recognisers = equipment.recogniser(vosk_model(), arguments.pocketsphinx)
    staged = cases(arguments.recordings, arguments.rounds, arguments.seed)
    gathering.gather(staged, recognisers, arguments.evidence)


def spotter(arguments):
    """Fits the spotter of "stop". Gather and fit again afterwards."""
    from benchmarks import fit_spotter  # Only this needs JAX.

    moonshine = equipment.recogniser(vosk_model()).second
    fit_spotter.fit([*fit_spotter.mixtures(arguments.recordings, moonshine)])


def first_alone(evidence):
    """Now and then without the speech detector too, which a phone and some computers lack."""
    lacking = zlib.crc32(repr(evidence.segment.during).encode()) % 2 == 0
    evidence = fitting.without_detector(evidence) if lacking else evidence
    if evidence.decodes.wide:  # A phone's evidence has Vosk's own writing beside it.
        evidence = replace(evidence, decodes=evidence.decodes._replace(free=()))
    return replace(evidence, opinions={}, written=None, spotted=None)


def second_alone(evidence, expected):
    """With only those opinions that it would have asked for."""
    alone = replace(evidence, decodes=Decodes())
    wanted = candidates.for_second_opinion(alone, expected)
    return replace(alone, opinions={t: o for t, o in evidence.opinions.items() if t in wanted})


def views(name, look, expected):
    """One look's evidence as each kind of device would have had it."""
    evidence = look["evidence"]
    if not evidence.hurried:
        yield name, first_alone(evidence)
    if look["everyday"] and not evidence.hurried:
        yield profile(name, EVERYDAY), first_alone(evidence).written_by_vosk(look["everyday"])
    if evidence.opinions:
        yield profile(name, MOONSHINE), evidence
        yield MOONSHINE, second_alone(evidence, expected)


def looked_at(name, paths):
    """The cases, with their features for each kind of evidence, and the names of those kinds."""
    found, kinds = sorted(gathering.read(paths), key=lambda case: str(case.menu)), {}
    for case in found:
        for look in case.looks:
            for kind, evidence in views(name, look, case.expected):
                kinds[kind] = look[kind] = Look.at(evidence, case.expected)
    return found, list(kinds)


def outcome(case, kind, weights):
    """What the host would first act on or ask about. `weights` are for each kind of evidence."""
    first, final = kind.partition("_")[0], [look for look in case.looks if look["final"]]
    for look in (look for look in final if not look["evidence"].hurried):
        decision, evidence = decide(look[first], weights[first]), look["evidence"]
        evidence = evidence if MOONSHINE in kind else replace(evidence, spotted=None)
        if first == MOONSHINE or (first != kind and wants_second_opinion(decision, evidence)):
            decision = decide(look[kind], weights[kind])
            again = [x for x in final if x["at"] == look["at"] and x is not look and kind in x]
            if again and may_be_drawn_out(evidence, decision):
                decision = surer(decision, decide(again[0][kind], weights[kind]))
        if decision.understood:
            intent = decision.heard.intent
            if not (
                decision.heard.sure or (intent.command and POLICIES[intent.command].trusts(intent))
            ):
                return "checked"
            return "right" if case.wanted and intent.key == case.wanted[0] else "wrong"
    return "missed" if case.wanted and case.wanted[0] else "right"


def tallied(found, kind, held_out):
    tallies = defaultdict(Counter)
    for case in found:
        name = f"children, {case.condition}" if case.trial == "children" else case.trial
        tallies[name][outcome(case, kind, held_out[case.fold])] += 1
    return dict(sorted(tallies.items()))


def fit(arguments):
    """Reports on each fold with weights fitted to the others, and writes those fitted to all."""
    found, kinds = looked_at(arguments.name, arguments.evidence)
    phone, _ = looked_at(arguments.name, arguments.phone)
    for kind in kinds:
        weights = fitting.fit(*fitting.examples(found + phone, kind))
        (WEIGHTS / f"{kind}.json").write_text(json.dumps(asdict(weights), separators=",:") + "\n")
    held_out = cross_fitted(found + phone, kinds)
    report(found, kinds, held_out)
    if phone:
        report(phone, [profile(arguments.name, EVERYDAY)], held_out)


def cross_fitted(found, kinds):
    """For each fold, the weights of each kind that were fitted without it."""
    held_out = [{} for _ in range(FOLDS)]
    for kind in kinds:
        examples = fitting.examples(found, kind)
        for fold in range(FOLDS):
            held_out[fold][kind] = fitting.fit(*examples, fold)
    return held_out


def report(found, kinds, held_out):
    tables = [tallied(found, kind, held_out) for kind in kinds]
    print("Right, checked and wrong, in percent, on speakers and sounds that were not fitted on.")
    header("trial", "cases", *kinds)
    for name, tally in tables[0].items():
        shares = (
            [100 * t[name][c] / tally.total() for c in ("right", "checked", "wrong")]
            for t in tables
        )
        row(name, tally.total(), *(", ".join(f"{share:.1f}" for share in cell) for cell in shares))


def ablate(arguments):
    """Leaves each group of features out in turn. A group that holds no figure should go."""
    found, kinds = looked_at(arguments.name, arguments.evidence)
    kind = max(kinds, key=len)
    examples = fitting.examples(found, kind)
    header("without", "held-out loss")
    for name, group in {"nothing": (), **GROUPS}.items():
        folds = (fitting.fit(*examples, fold, group) for fold in range(FOLDS))
        losses = [fitting.loss(w.candidate, examples[0], fold) for fold, w in enumerate(folds)]
        row(name, f"{sum(losses) / FOLDS:.4f}")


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
    command = commands.add_parser("spotter", help=spotter.__doc__)
    command.add_argument("recordings", type=Path)
    command.set_defaults(run=spotter)
    for job in (fit, ablate):
        command = commands.add_parser(job.__name__, help=job.__doc__)
        command.add_argument("name", help="the first recogniser's, such as vosk")
        command.add_argument("evidence", type=Path, nargs="+")
        command.set_defaults(run=job)
    commands.choices["fit"].add_argument(
        "--phone", type=Path, nargs="+", default=[], help="evidence from `phone_ears gather`"
    )
    command = commands.add_parser("collect", help="make RECORDINGS from the public collections")
    command.add_argument("downloads", type=Path)
    command.add_argument("recordings", type=Path)
    command.set_defaults(run=collect)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
