"""What overheard talk changes, and how amounts and denials are read, in blind typed sets.

Only totals are printed. A set whose sentences have been read is a training set: get a new one.
"""

from collections import Counter

from benchmarks.common import header, row
from tests.support.lasting import QUESTIONS, children_of, rest_of
from tests.support.scenes import Family
from training.blind import BLIND
from voice_game.dialogue.inputs import SpeechFinished


def _rows(name):
    lines = (BLIND / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _after(question, *said):
    return QUESTIONS[question]().copy().say(*said)


def overheard():
    sentences, children, others = [said for [said] in _rows("overheard")], set(), Counter()
    for question, scene in QUESTIONS.items():
        before = scene().context
        for said in sentences:
            after = _after(question, said).context
            children |= {said} if children_of(after) != children_of(before) else set()
            others[said] += rest_of(after) != rest_of(before)
    header("overheard sentences", "questions", "change a child", "change anything else, anywhere")
    row(len(sentences), len(QUESTIONS), len(children), len(+others))
    return children, +others


def _outcome(family, said, value, wanted):
    """A value that is read back counts as right once the family has said yes."""
    before = value(family)
    asked = family.say(said).turn.offered
    got = value(family.say("yes") if asked else family)
    kind = "right" if got == wanted else "missed" if got == before or asked else "wrong"
    return f"{kind}, asked" if asked and kind == "right" else kind


def amounts():
    found = {"lengths of time": [], "ages": [], "changes to a timer": []}
    for kind, said, wanted in _rows("amounts"):
        family = Family(game="airport", players=("Maya", "Leo"))
        if kind == "age":
            name, age = wanted.split("=")
            outcome = _outcome(family, said, lambda f: f.memory.ages, {name: int(age)})
        else:
            outcome = _outcome(family, said, _minutes, int(wanted))
        found["ages" if kind == "age" else "lengths of time"].append((outcome, said))
    for said, wanted in _rows("timers"):
        family = Family(game="airport", players=("Maya", "Leo")).say("we have twenty minutes")
        family.take(SpeechFinished())
        outcome = _outcome(family, said, _minutes, None if wanted == "none" else int(wanted))
        found["changes to a timer"].append((outcome, said))
    columns = ("right", "right, asked", "missed", "wrong")
    header("kind", "cases", *columns)
    for kind, outcomes in found.items():
        tally = Counter(outcome for outcome, _ in outcomes)
        row(kind, len(outcomes), *(tally[column] for column in columns))
    return found


def _minutes(family):
    return family.turn.noted.get("minutes", "unsaid")


def denials():
    obeyed = [
        said
        for said, thing in _rows("denials")
        for question in ("roll", "choice", "after a move")
        if _after(question, said).turn.command == thing
    ]
    header("denials", "obeyed")
    row(len(_rows("denials")), len({*obeyed}))
    return {*obeyed}


def run(recordings, scratch):
    overheard()
    amounts()
    denials()
