"""Plays cases to the real listener, and keeps the evidence of each look as a line of JSON."""

import json
from dataclasses import replace
from functools import partial
from itertools import islice

from benchmarks.cases import Case
from voice_game.audio.samples import BLOCK, BLOCK_S, silence
from voice_game.listening.evidence import Evidence, Hypothesis
from voice_game.recognition.overhearing import Overhearing
from voice_game.recognition.spotter import spot


def gathered(case, audio, recognisers):
    at = 0.0

    def keep(weighed):
        look = {"evidence": vars(weighed.evidence), "everyday": weighed.everyday}
        case.looks.append(look | {"final": False, "at": at})

    stranger = partial(spot, folds=slice(case.fold, case.fold + 1))
    ears = Overhearing(replace(recognisers, spotter=stranger), case.expected, keep)
    for number, block in enumerate(audio.reshape(-1, BLOCK), 1):
        at = number * BLOCK_S
        heard = ears.feed(block, silence(BLOCK))
        if case.looks and (heard or ears.hearing.passed_over):
            mark_final(case.looks)
        if heard and heard.intent.key and at > case.span[1]:
            break
    return case


def mark_final(looks):
    """The latest pause ended its utterance. It has two looks if the sound was also sped up."""
    for look in looks:
        look["final"] |= look["at"] == looks[-1]["at"]


def gather(staged, recognisers, path):
    with path.open("w") as file:
        # Cases at one question share its decoders, which take a while to make.
        while batch := sorted(islice(staged, 700), key=lambda pair: str(pair[0].menu)):
            for case, audio in batch:
                write(gathered(case, audio, recognisers), file)


def write(case, file):
    text = json.dumps(vars(case))
    print(json.dumps(json.loads(text, parse_float=lambda s: round(float(s), 3))), file=file)
    file.flush()


def read(paths):
    for path in paths:
        for line in path.read_text().splitlines():
            record = json.loads(line)
            for look in record["looks"]:
                look["evidence"] = Evidence.from_json(look["evidence"])
                look["everyday"] = [Hypothesis(*row) for row in look["everyday"]]
            mark_final(record["looks"])  # The recording may have ended during its pause.
            yield Case(**record)
