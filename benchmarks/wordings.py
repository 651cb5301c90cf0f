"""Typed sentences that were written to be hard, without sight of the code or the examples.

Only totals are printed. A set whose sentences have been read is a training set: get a new one.
"""

from collections import Counter
from functools import cache

from benchmarks.common import header, row
from tests.support.scenes import Family
from training.blind import BLIND
from voice_game.dialogue.conversation import step
from voice_game.dialogue.stakes import typed
from voice_game.language.intent import Kind

_AT_PIGEON = ("where_pigeon", "where_am_i", "why_not_drive", "dislike_pigeon")
# Labels that lead to the same sort of reply.
_ALIKE = (
    {"upset", "bored", "quarrel", "turn_dispute"},
    {"help", "rules"},
    {"last_round", "set_timer"},
    {"dislike_pigeon", "fears_pigeon"},
)


@cache
def _family(game):
    return Family(game=game, players=("Leo", "Maya")).say("roll")


def _judged(labels, sentence):
    family = _family("pigeon" if labels[0] in _AT_PIGEON else "airport")
    heard = typed(family.ask, sentence)
    _, turn = step(family.context, heard)
    if labels == ["aside"]:
        if turn.ask is None or turn.command == "undo":
            return "drastic"
        return "wrong" if heard.intent.key else "right"
    wanted = {*labels}.union(*(group for group in _ALIKE if group & {*labels}))
    intents = (heard.intent, *heard.intent.then)
    meant = {name for i in intents if i.kind is Kind.COMMAND for name in (i.command, i.label)}
    return "right" if wanted & meant else "wrong" if heard.intent.key else "missed"


def run(recordings, scratch):
    tallies = {kind: Counter() for kind in ("requests, needs and questions", "needs", "remarks")}
    for line in (BLIND / "wordings.tsv").read_text().splitlines():
        label, sentence = line.split("\t")
        outcome = _judged(label.split("|"), sentence)
        tallies["remarks" if label == "aside" else "requests, needs and questions"][outcome] += 1
        tallies["needs"][outcome] += label == "needs_grown_up"
    columns = ("right", "missed", "wrong", "drastic")
    header("kind", "cases", *(f"{column}, %" for column in columns))
    for kind, tally in tallies.items():
        row(kind, tally.total(), *(100 * tally[column] / tally.total() for column in columns))
