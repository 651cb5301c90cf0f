"""Simulated families, playing through the real dialogue by text."""

import random
import re
from dataclasses import dataclass, field, replace

from tests.support.scenes import Family, registry
from voice_game.dialogue.inputs import SpeechFinished
from voice_game.language.text import number
from voice_game.listening.turn_taking import patience_s

BABBLE = "baba gaga"
WORDS_A_SECOND, ANSWER_S = 2.5, 2.5
# Shorter sentences, such as "Red, say roll!", are meant to be the same each time.
WORDS_IN_A_SENTENCE = 4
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
    memory: object = None
    """What the host remembered at the end."""
    match: object = None

    @property
    def events(self):
        return [event for turn in self.turns for event in turn.events]

    @property
    def end(self):
        return self.turns[-1].end

    @property
    def moments(self):
        return sum(turn.ask.kind in ("join_in", "quiz") for turn in self.turns if turn.ask)

    @property
    def sentences(self):
        said = (line.text for turn in self.turns for line in turn.lines)
        return [text for text in said if len(text.split()) >= WORDS_IN_A_SENTENCE]

    @property
    def repeated(self):
        """The share of sentences that were already said in this game."""
        return 1 - len(set(self.sentences)) / len(self.sentences)

    @property
    def longest_wait_s(self):
        """From one question or invitation for a child to their next, or to the closing speech."""
        waits, longest = dict.fromkeys(self.end.scores, 0), 0
        for turn, words in list(zip(self.turns, self.speech_words, strict=True))[1:-1]:
            for child in waits:
                waits[child] += ANSWER_S + words / WORDS_A_SECOND
                longest = max(longest, waits[child])
                if turn.ask.player == child or (turn.ask.kind == "join_in" and not turn.ask.player):
                    waits[child] = 0
        return longest

    @property
    def speech_words(self):
        return [sum(len(line.text.split()) for line in turn.lines) for turn in self.turns]

    @property
    def minutes(self):
        waits = (
            ANSWER_S if said else patience_s(turn.ask)
            for turn, said in zip(self.turns, self.answers, strict=False)
        )
        return (sum(self.speech_words) / WORDS_A_SECOND + sum(waits)) / 60

    def words_between_turns(self, colour):
        """From this child's last answer of a turn to the end of the call for his next roll."""
        gaps, words = [], None
        for turn, count in zip(self.turns, self.speech_words, strict=True):
            words = None if words is None else words + count
            if turn.ask and turn.ask.player == colour and turn.ask.kind in ("roll", "choice"):
                gaps += [words] if turn.ask.kind == "roll" and words is not None else []
                words = 0
        return gaps

    def transcript(self):
        rows = []
        for turn, answer in zip(self.turns, [*self.answers, None], strict=True):
            rows += [aloud(turn.lines), *([f"> {answer}"] if answer else [])]
        return "\n".join(rows) + "\n"


def simulate(
    game, players, seed, style="toddler", lost=0.0, mute=None, games=None, silent=None, **request
):
    """`style` may give one for each colour. `mute` is a colour whose every answer is lost,
    and `silent` one who never makes a sound."""
    chance, result = random.Random(seed), Playthrough()
    family = Family(games=games, seed=seed, game=game, players=players, **request)
    for _ in range(5000):
        result.turns.append(family.turn)
        if family.turn.end:
            result.match = family.context.latest_play.match
            result.memory = family.take(SpeechFinished()).memory
            return result
        ask = family.ask
        missed = chance.random() < lost or (ask.player == mute and ask.kind in ("roll", "choice"))
        manner = style if isinstance(style, str) else style.get(ask.player, "careful")
        said = BABBLE if missed else STYLES[manner](ask.choices, chance)
        result.answers.append(
            "" if silent and ask.player == silent and ask.kind != "paused" else said
        )
        family.say(result.answers[-1])
    raise AssertionError(f"{game} did not end:\n{family.speech}")


def travel(minutes, seed, until=None, **request):
    """A whole trip, with nothing said by a grown-up. Gives what was said, and the family."""
    chance, result = random.Random(seed), Playthrough()
    asked = {"players": ("Maya", "Leo"), "ages": (6, 3), "join_in": True} | request
    family = Family(seed=seed, minutes=minutes, trip=bool(minutes), **asked)
    while family.ask and (until is None or family.context.sitting.clock.now < until):
        result.turns.append(family.turn)
        resting = family.ask.resting
        result.answers.append("" if resting else STYLES["toddler"](family.ask.choices, chance))
        assert family.context.troubles.resting or not resting, family.speech
        family.say(result.answers[-1])
    result.turns.append(family.turn)
    return result, family


def questions_to_find(animal, chance, wrong):
    """In Guess the Animal, or None if it is not found. One answer may be wrong on purpose."""
    rules = registry().games["guess"].rules(registry().games["guess"].components)
    state = replace(rules.start(("red",)), rounds=(("red", "think"),), answers=())
    mistake = chance.randrange(5) if wrong else None
    while state.rounds:
        question, asked = rules.pending(state), len(state.answers)
        if question.subject:
            said = "yes" if question.subject == animal else "no"
        else:
            true = rules.finder.fitting(animal, question.kind)
            false = [o.value for o in question.options[1:] if o.value not in true]
            said = chance.choice(false if asked == mistake and false else true)
        state, _ = rules.apply(state, said)
    return asked + 1 if said == "yes" else None


def evenings(game, players, seed, count, **request):
    """One family's games, with the host remembering what they have heard."""
    played, memory = [], None
    for seeded in range(seed, seed + count):
        played.append(simulate(game, players, seeded, memory=memory, start="new", **request))
        memory = played[-1].memory
    return played


def novelty(game, played):
    """The share of the last game's sentences that are new in more than a name, place or number."""
    terms = registry().games[game].catalogue.terms.values()
    names = [word for term in terms for word in (term.name, term.plural)]
    names = sorted([*names, *map(number, range(100))], key=len, reverse=True)
    name = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b", re.IGNORECASE)
    *earlier, last = ([name.sub("_", text).lower() for text in one.sentences] for one in played)
    heard = {shape for shapes in earlier for shape in shapes}
    return len(set(last) - heard) / len(last)
