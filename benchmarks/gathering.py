"""Plays cases to the real listener, and keeps the evidence of each look as a line of JSON."""

import json
from dataclasses import replace
from itertools import islice

from benchmarks.cases import Case
from voice_game.audio.samples import BLOCK, BLOCK_S, silence
from voice_game.listening.evidence import Evidence
from voice_game.recognition.listener import Listener


class _KeepingEvidence(Listener):
    """Keeps all the evidence, even the second opinions that play would have spared."""

    def __init__(self, recognisers, looks):
        super().__init__(recognisers)
        self._looks = looks

    def weigh(self, evidence, expected, second_opinion):
        opinions = second_opinion() if second_opinion else {}
        self._looks.append({"evidence": vars(replace(evidence, opinions=opinions)), "final": False})
        return super().weigh(evidence, expected, second_opinion and (lambda: opinions))

    def verdict(self, ended, expected):
        if ended.decoded:
            self._looks[-1]["final"] = True
        return super().verdict(ended, expected)


def gathered(case, audio, recognisers):
    listener = _KeepingEvidence(recognisers, case.looks)
    listener.expect(case.expected)
    for number, block in enumerate(audio.reshape(-1, BLOCK), 1):
        utterance = listener.feed(block, silence(BLOCK))
        if case.looks:
            case.looks[-1].setdefault("at", number * BLOCK_S)
        if utterance and utterance.heard.intent.key and number * BLOCK_S > case.span[1]:
            break
    return case


def gather(staged, recognisers, path):
    with path.open("w") as file:
        # Cases at one question share its decoders, which take a while to make.
        while batch := sorted(islice(staged, 200), key=lambda pair: str(pair[0].menu)):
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
            for look in record["looks"][-1:]:
                look["final"] = True  # The recording ended during its pause.
            yield Case(**record)
