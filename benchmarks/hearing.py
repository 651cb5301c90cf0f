"""Real children whom neither the ear nor the decider has met, through the listener that plays."""

from collections import Counter

import numpy as np

from benchmarks.common import clips, header, recogniser, row
from tests.support.cabin import CONDITIONS, staged
from tests.support.scenes import registry
from training.speakers import TEST, role
from voice_game.audio import recording
from voice_game.audio.samples import LISTENING_RATE
from voice_game.cli.hear import utterances
from voice_game.dialogue.child import Child
from voice_game.dialogue.menus import first_reply, question

OUTCOMES = ("right", "checked", "missed", "wrong")


def outcome(audio, entry):
    ask = question(entry["choices"], registry(), Child(""))
    reply = first_reply(utterances(audio, ask, recogniser()), 0)
    if not (reply["answer"] or reply.keys() & {"command", "offered"}):
        return "missed" if entry["said"] in entry["choices"] else "right"
    if not (reply["sure"] or reply.get("command")):
        return "checked"
    return "right" if reply["answer"] == entry["said"] else "wrong"


def run(recordings, scratch):
    held_out = [pair for pair in clips(recordings, "children") if role(pair[0]["speaker"]) == TEST]
    answers = [pair for pair in held_out if pair[0]["said"] in pair[0]["choices"]]
    chatter = [pair for pair in held_out if pair[0]["said"] not in pair[0]["choices"]]
    talk = np.concatenate(
        [a for e, a in clips(recordings, "adults") if e["said"] not in e["choices"]]
    )
    header("trial", "cases", *(f"{name}, %" for name in OUTCOMES))
    trials = [(name, name, answers) for name in CONDITIONS] + [("chatter", "car", chatter)]
    for trial, name, cases in trials:
        chance, condition, counts = np.random.default_rng(0), CONDITIONS[name], Counter()
        files = [
            f for kind in condition.sounds for f in sorted(recordings.glob(f"sounds/{kind}-*"))
        ]
        sounds = [recording.read(file, LISTENING_RATE) for file in files]
        sounds = sounds or [talk if condition.sounds else None]
        for at, (entry, voice) in enumerate(cases):
            counts[
                outcome(staged(voice, condition, sounds[at % len(sounds)], chance)[0], entry)
            ] += 1
        row(trial, len(cases), *(100 * counts[name] / len(cases) for name in OUTCOMES))
