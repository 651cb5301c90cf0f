"""SIGKILL at random moments."""

from benchmarks.common import header, row
from tests.support.kills import kill_and_resume

KILLS = 200


def run(recordings, scratch):
    tally = kill_and_resume(scratch, KILLS)
    header("kills", "in the middle of a write", "resumed wrongly")
    row(KILLS, tally["mid_write"], tally["lost"])
