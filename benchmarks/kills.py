"""SIGKILL at random moments."""

from benchmarks.common import header, row
from tests.support.kills import kill_and_resume

KILLS = 2000


def run(recordings, scratch):
    tally = kill_and_resume(scratch, KILLS)
    header("kills", "of two copies", "in mid-write", "events spoken", "games that lost any")
    row(*(tally[key] for key in ("kills", "shared", "mid_write", "spoken", "lost")))
