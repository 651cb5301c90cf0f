"""Real voices in a back seat, each judged by a decider that was fitted without its speaker."""

from benchmarks import gathering
from benchmarks.cases import cases
from benchmarks.common import recogniser
from benchmarks.fit_decider import cross_fitted, looked_at, report


def run(recordings, scratch):
    evidence = scratch / "evidence.jsonl"
    gathering.gather(cases(recordings), recogniser(), evidence)
    found, kinds = looked_at("vosk", [evidence])
    report(found, kinds, cross_fitted(found, kinds))
