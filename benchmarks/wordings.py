"""Typed wordings that were written without sight of the code, through the whole dialogue."""

from benchmarks.common import header, percent, row
from tests.support.wordings import FOLDER, effects, is_right, moves, rows


def run(recordings, scratch):
    header("set", "wordings", "right, %", "remarks", "moves made from a remark", "wrong")
    for name in sorted(path.stem for path in FOLDER.glob("*.tsv")):
        tried = [(said, effects(scene, said), wanted) for scene, _, said, wanted in rows(name)]
        remarks = [got for _, got, wanted in tried if wanted == "nothing"]
        wrong = [f"{said} ({'+'.join(got)})" for said, got, w in tried if not is_right(got, w)]
        right = percent(is_right(got, wanted) for _, got, wanted in tried)
        row(name, len(tried), right, len(remarks), sum(map(moves, remarks)), "; ".join(wrong))
