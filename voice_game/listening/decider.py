"""Turns the evidence into a probability for each meaning, and that into one input.

One linear model scores each candidate text. "Not for us" scores zero, and a softmax makes the
probabilities. Each is multiplied by how likely the text is to mean what it was read as, and they
are added up by meaning. The costs in `dialogue/stakes.py` then pick between acting, asking and
ignoring. `scripts/train decider` fits the weights: one set with Vosk, and one without.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from voice_game.dialogue.stakes import choose
from voice_game.dialogue.turn import UNKNOWN, Heard
from voice_game.language.intent import VITAL, Command
from voice_game.language.reading import SENTENCE_WORDS
from voice_game.listening.endpointer import LONGEST_WORD
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import Look

# The silence that ends a turn. Shorter answers sooner; longer cuts off fewer second thoughts.
WHOLE_PAUSE_S, CLEAR_PAUSE_S, SURE_PAUSE_S = 0.18, 0.28, 0.56
UNCLEAR_PAUSE_S, LEADING_ON_PAUSE_S = 1.0, 1.5
WHOLE, CLEAR, MAY_LEAD_ON = 0.95, 0.85, 0.18
# Playing what a child turned down is the worst of mistakes, so even this much doubt is checked.
MAY_BE_REFUSED = 0.06
# With other sound this near under the voice, waiting would only let that spoil an answer.
CLUTTERED_DB = 22.0
# A sound that matches nothing was a try at an answer if it is this much like speech, and this near.
VOICED, NEAR_DB = 3.0, 8.0


@dataclass(frozen=True)
class Decision:
    heard: Heard | None
    """None if it was no voice, or a far one."""
    certainty: float
    """The probability of its meaning, or that it had none."""
    pause_s: float
    settled: bool = False
    """A whole sentence of something else stays that, however it goes on."""
    opening: tuple[str, float] | None = None
    """Words such as "not the" that it may have been, which would turn the next answer round."""

    @property
    def understood(self) -> bool:
        return self.heard is not None and self.heard.intent.key is not None


def probabilities(look: Look, weights: Mapping[str, float]) -> dict[str, float]:
    """For the best text of each meaning. What they leave of 1 is "not for us"."""
    read, odds = look.expected.read, defaultdict[str, float](float)
    for text, features in look.candidates:
        score = sum(weights[name] * value for name, value in features._asdict().items())
        odds[text] += math.exp(min(score, 50))
    total = 1 + sum(odds.values())
    chances = {text: odd / total * read(text).chance for text, odd in odds.items()}
    wordings: dict[Hashable, list[str]] = defaultdict(list)
    for text in sorted(chances, key=lambda text: -chances[text]):
        wordings[look.expected.meaning(text)].append(text)
    return {texts[0]: sum(chances[text] for text in texts) for texts in wordings.values()}


def decide(look: Look, weights: Mapping[str, float]) -> Decision:
    """Nothing that a child has taught can outvote "stop", or a call for help."""
    untaught = [(text, features) for text, features in look.candidates if not features.own]
    plain = _decide(look._replace(candidates=untaught), weights)
    vital = plain.heard and plain.heard.intent.command in VITAL
    return plain if vital or untaught == look.candidates else _decide(look, weights)


def _decide(look: Look, weights: Mapping[str, float]) -> Decision:
    expected, chances = look.expected, probabilities(look, weights)
    unfinished = {text: p for text, p in chances.items() if expected.read(text).leads_on}
    least_s = LEADING_ON_PAUSE_S if sum(unfinished.values()) > MAY_LEAD_ON else 0
    denials = {text: p for text, p in unfinished.items() if expected.denies(text)}
    opening = None
    if (denying := sum(denials.values())) > MAY_LEAD_ON:
        opening = max(denials, key=denials.__getitem__), denying
    if chosen := choose(((expected.read(text), p) for text, p in chances.items()), expected.ask):
        heard, chance = chosen
        option = heard.intent.option
        refusing = (
            p
            for text, p in chances.items()
            if option and option.value in expected.read(text).refuses
        )
        if sum(refusing) > MAY_BE_REFUSED:
            heard = replace(heard, sure=False)
        cluttered = look.apart_db < CLUTTERED_DB
        pause_s = _pause_s(heard, chance, cluttered, expected.ask.inevitable)
        return Decision(
            heard, chance, max(least_s, pause_s), False, None if heard.intent.key else opening
        )
    certainty = 1 - sum(chances.values())
    if expected.ask.any_shout:
        return Decision(unrecognised(expected), certainty, CLEAR_PAUSE_S)
    if look.blocks <= LONGEST_WORD and look.voiced > VOICED and look.apart_db > NEAR_DB:
        pause_s = max(least_s, UNCLEAR_PAUSE_S)
        return Decision(unrecognised(expected), certainty, pause_s, False, opening)
    if look.blocks > LONGEST_WORD and look.voiced > VOICED and not opening:
        return Decision(unrecognised(expected, SENTENCE_WORDS), certainty, SURE_PAUSE_S, True)
    return Decision(None, certainty, max(least_s, SURE_PAUSE_S), False, opening)


def unrecognised(expected: Expectation, words: int = 1) -> Heard:
    return Heard(expected.read(" ".join([UNKNOWN] * words)))


def _pause_s(heard: Heard, chance: float, cluttered: bool, inevitable: bool) -> float:
    if not heard.sure:
        return SURE_PAUSE_S if heard.intent.hinted else UNCLEAR_PAUSE_S
    if heard.intent.command is Command.PAUSE and not heard.intent.hinted:
        return CLEAR_PAUSE_S  # A driver who wants quiet is not kept waiting for a doubt.
    # At a choice, the shortest pause would cut off the "no" of "fly, no, load".
    if chance > WHOLE and heard.intent.option and inevitable:
        return WHOLE_PAUSE_S
    return CLEAR_PAUSE_S if chance > CLEAR or cluttered else SURE_PAUSE_S
