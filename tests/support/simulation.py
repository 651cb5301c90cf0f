"""Simulated families, playing through the real dialogue by text."""

import random
from dataclasses import dataclass, field

from tests.support.scenes import Family

BABBLE = "baba gaga"
# The host says its best option last, so that is what a careful player takes.
STYLES = {
    "careful": lambda choices, chance: choices[-1],
    "random": lambda choices, chance: chance.choice(choices),
    "toddler": lambda choices, chance: (
        choices[-1] if chance.random() < 0.7 else chance.choice(choices[:-1] or choices)
    ),
}


def aloud(lines):
    """Sounds in brackets, and a character's words in quotes."""
    words = (line.text if line.speaker == "host" else f'"{line.text}"' for line in lines)
    return " ".join(f"({x.sound})" if x.sound else w for x, w in zip(lines, words, strict=True))


@dataclass
class Playthrough:
    turns: list = field(default_factory=list)
    answers: list = field(default_factory=list)

    @property
    def speech_words(self):
        return [sum(len(line.text.split()) for line in turn.lines) for turn in self.turns]

    @property
    def minutes(self):
        return sum(self.speech_words) / 150 + len(self.answers) * 2.5 / 60

    def transcript(self):
        rows = []
        for turn, answer in zip(self.turns, [*self.answers, None], strict=True):
            rows += [aloud(turn.lines), *([f"> {answer}"] if answer else [])]
        return "\n".join(rows) + "\n"


def simulate(game, players, seed, style="toddler", lost=0.0, mute=None, games=None):
    """`mute` is a colour whose every answer is lost."""
    chance, result = random.Random(seed), Playthrough()
    family = Family(games=games, seed=seed, game=game, players=players)
    for _ in range(5000):
        result.turns.append(family.turn)
        if family.turn.end:
            return result
        ask = family.ask
        missed = chance.random() < lost or (ask.player == mute and ask.kind in ("roll", "choice"))
        result.answers.append(BABBLE if missed else STYLES[style](ask.choices, chance))
        family.say(result.answers[-1])
    raise AssertionError(f"{game} did not end:\n{family.speech}")
