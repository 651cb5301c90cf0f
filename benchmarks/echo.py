"""The host's echo, looped back as loud as a child's voice, in a simulated car."""

import random
from dataclasses import replace
from itertools import count, islice

import numpy as np

from benchmarks.common import VOICES, clips, header, percent, recogniser, row
from tests.support.car import HOST_RMS, Car, Echo
from tests.support.scenes import registry
from tests.support.simulation import simulate
from tests.support.speakers import spoken
from voice_game.audio import samples
from voice_game.dialogue.menus import vocabulary_for
from voice_game.language.reading import understand
from voice_game.listening import turn_taking

QUESTIONS = 200
NOISE_RMS = 0.005


def turns():
    for seed in count():
        for game in registry().games:
            yield from simulate(game, 3, seed).turns[:-1]


def long_turns(car):
    return (turn for turn in turns() if car.length_s(turn.lines) > 3.5)


def interrupt(car, turn, audio, chance):
    """The meaning of what was heard, and the seconds from its end to the host's reaction."""
    after_s = chance.uniform(0.5, car.length_s(turn.lines) - 1.8)
    ends = car.room.seconds + after_s + len(audio) / samples.LISTENING_RATE
    heard = car.put(turn, samples.levelled(audio, HOST_RMS), after_s)
    late_s = car.room.seconds - ends
    car.hush()
    return understand(heard.text if heard.sure else "", turn.ask.vocabulary), late_s


def unsteady():
    """Echoes that cannot be cancelled: one whose delay keeps jumping, and one that is clipped."""
    header("echo", "self-answers in 40", "stop obeyed, of 40")
    steady = Echo(60)
    echoes = {
        "drifting": Echo(60, wobble=0.05),
        "clipped": lambda b: steady(2 * b.clip(-0.04, 0.04)),
    }
    for name, echo in echoes.items():
        chance = random.Random(0)
        with Car(recogniser(), "neural", echo, NOISE_RMS) as car:
            spoken_turns = [*islice(long_turns(car), 40)]
            self_answers = sum(bool(car.put(turn).text) for turn in spoken_turns)
            stops = (
                interrupt(car, turn, spoken("stop", ("scot", "boy")[at % 2]), chance)
                for at, turn in enumerate(spoken_turns)
            )
            row(name, self_answers, sum(meaning.command == "pause" for meaning, _ in stops))


def run(recordings, scratch):
    turn_taking.PATIENCE_S = 2.0  # The echo is long gone by then.
    unsteady()
    children = [
        (e, audio) for e, audio in clips(recordings, "children") if e["said"] in e["choices"]
    ]
    header(
        "echo, ms",
        f"self-answers in {QUESTIONS}",
        "synthetic answers, %",
        "children's answers, %",
        "stop obeyed, %",
        "stop median, s",
        "stop longest, s",
    )
    for delay_ms in (60, 250):
        chance = random.Random(0)
        with Car(recogniser(), "neural", Echo(delay_ms), NOISE_RMS) as car:
            self_answers = sum(bool(car.put(turn).text) for turn in islice(turns(), QUESTIONS))
            synthetic, real, stops = [], [], []
            questions = (t for t in long_turns(car) if t.ask.kind == "choice" and t.ask.choices[1:])
            for index, turn in enumerate(islice(questions, 80)):
                said = turn.ask.choices[index % 2]
                meaning, _ = interrupt(car, turn, spoken(said, VOICES[index // 2 % 4]), chance)
                synthetic.append(meaning.option == turn.ask.vocabulary.offered[index % 2])
            for (entry, audio), turn in zip(children[::2], long_turns(car), strict=False):
                ask = replace(turn.ask, vocabulary=vocabulary_for(entry["choices"], registry()))
                meaning, _ = interrupt(car, replace(turn, ask=ask), audio, chance)
                real.append(bool(meaning.option) and meaning.option.value == entry["said"])
            for index, turn in enumerate(islice(long_turns(car), 40)):
                meaning, late_s = interrupt(car, turn, spoken("stop", VOICES[index % 4]), chance)
                stops += [late_s] * (meaning.command == "pause")
        row(
            delay_ms,
            self_answers,
            percent(synthetic),
            percent(real),
            100 * len(stops) / 40,
            np.median(stops),
            max(stops),
        )
