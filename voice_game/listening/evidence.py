"""Weighs Vosk's decodes of one utterance: act, confirm, or ignore.

Vosk's word confidences are near 1 even for nonsense, but the scores of its alternatives are log
likelihoods, and those compare across word lists. So each utterance is decoded three ways:

- *narrow*, at several speeds, must pick one bare answer. It is the best at single words.
- *likely* knows sentences and commands.
- *wide* also knows everyday words. A reading that falls far short of it was probably chatter.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_game.listening.hypothesis import Expectation, Guess, unrecognised

# The longest that one bare answer takes to say.
WORD_S = 1.35
# How far a reading may fall short of the best decode. Raising these takes more unclear children,
# and more chatter with them. A clear word is acted on at once, a sure one if no more is said.
# A doubtful word that came first at every speed counts as sure, unless it may be a sentence.
WORD_CLEAR, WORD_SURE, WORD_DOUBTFUL = 3.0, 7.0, 14.0
SENTENCE_CLEAR, SENTENCE_SURE, SENTENCE_DOUBTFUL = 2.0, 3.5, 6.0
DRASTIC_SURE = 2.5
# What a sentence loses for each unlikely pair of words. Vosk itself barely minds them.
ODDNESS_COST = 3.0
# It loses less if even the wide decode found nothing better to make of it.
UNRIVALLED_ODDNESS_COST = 1.5
# By how much a sentence or a command must beat the bare answer that it contradicts. "Stop" and
# a refusal need less.
SENTENCE_LEAD, PRESSING_LEAD = 4.5, 1.5
# An answer is checked if a reading this close to the best turns it down.
REFUSAL_WITHIN = 2.5
# By how much the bare answer must beat the runner-up, on average over the speeds.
WORD_MARGIN = 0.5
# How far it may trail silence, or a run of several answers, likewise.
WORD_BEHIND = 2.0
# An answer that is not among a decode's alternatives is at least this far behind.
UNLISTED = 6.0
# Seconds a letter. A transcript that is sparser has skipped over speech that it could not place.
SURE_PACE, DOUBTFUL_PACE, SPARE_S = 0.1, 0.16, 0.55


@dataclass(frozen=True)
class Hypothesis:
    text: str
    score: float


Decode = Sequence[Hypothesis]
"""Best first."""


@dataclass(frozen=True)
class Evidence:
    narrow: Sequence[Decode]
    """The first is at the same speed as `likely` and `wide`."""
    likely: Decode
    wide: Decode
    spoken_s: float


def weigh(evidence: Evidence, expected: Expectation) -> Guess:
    guess = _best_guess(evidence, expected)
    return replace(guess, sure=False) if _may_be_refused(guess, evidence, expected) else guess


def _may_be_refused(guess: Guess, evidence: Evidence, expected: Expectation) -> bool:
    picked = expected.gist(guess.text).picks
    # No list holds every way to say "don't", so a sentence's refusal may have one word out of
    # place, which makes two odd pairs.
    oddness = expected.oddness(guess.text) + (0 if guess.text in expected.answers else 2)
    return any(
        picked in expected.gist(rival.text).refuses and expected.oddness(rival.text) <= oddness
        for rival in evidence.likely
        if evidence.likely[0].score - rival.score < REFUSAL_WITHIN
    )


def _best_guess(evidence: Evidence, expected: Expectation) -> Guess:
    gist = expected.gist
    freest = max(evidence.wide[0], evidence.likely[0], key=lambda h: h.score)
    word, decisive = _vote(evidence, expected)
    sentence = _sentence(evidence, expected)
    agreed = bool(word and sentence and gist(sentence.text).meaning == gist(word.text).meaning)
    pressing = sentence and (gist(sentence.text).urgent or gist(sentence.text).refuses)
    lead = PRESSING_LEAD if pressing else SENTENCE_LEAD
    if word and sentence and sentence.score - word.score > lead:
        word = None
    elif word and sentence and agreed and gist(word.text).drastic:
        word = max(word, sentence, key=lambda h: h.score)
    if word and (shortfall := freest.score - word.score) < WORD_DOUBTFUL:
        unanimous = all(decode[0].text == word.text for decode in evidence.narrow)
        limit = WORD_DOUBTFUL if unanimous and len(freest.text.split()) <= 2 else WORD_SURE
        limit = DRASTIC_SURE if gist(word.text).drastic else limit
        sure = decisive and shortfall < limit and (agreed or _fills(word, evidence, SURE_PACE))
        return Guess(word.text, sure, agreed and shortfall < WORD_CLEAR)
    if sentence and (shortfall := freest.score - sentence.score) < SENTENCE_DOUBTFUL:
        limit = DRASTIC_SURE if gist(sentence.text).drastic else SENTENCE_SURE
        sure = shortfall < limit and _fills(sentence, evidence, SURE_PACE)
        return Guess(sentence.text, sure, shortfall < SENTENCE_CLEAR)
    if gist(freest.text).kind == "aside":
        return Guess(freest.text)
    return unrecognised(len(freest.text.split()))


def _sentence(evidence: Evidence, expected: Expectation) -> Hypothesis | None:
    """The most plausible reading that means something."""
    costs = {evidence.wide[0].text: UNRIVALLED_ODDNESS_COST}
    readings = (
        replace(h, score=h.score - costs.get(h.text, ODDNESS_COST) * expected.oddness(h.text))
        for h in (*evidence.likely, evidence.wide[0])
        if _fills(h, evidence, DOUBTFUL_PACE)
        and (
            expected.gist(h.text).meaning
            or (expected.gist(h.text).leads_on and not expected.oddness(h.text))
        )
    )
    return max(readings, key=lambda h: h.score, default=None)


def _fills(hypothesis: Hypothesis, evidence: Evidence, seconds_a_letter: float) -> bool:
    letters = sum(map(str.isalpha, hypothesis.text))
    return evidence.spoken_s <= letters * seconds_a_letter + SPARE_S


def _vote(evidence: Evidence, expected: Expectation) -> tuple[Hypothesis | None, bool]:
    """The bare answer that the narrow decodes favour, and whether it won decisively."""
    if evidence.spoken_s > WORD_S:
        return None, False
    votes: dict[str, float] = defaultdict(float)
    for decode in evidence.narrow:
        scores = {h.text: h.score for h in reversed(decode) if h.text in expected.answers}
        for text, score in scores.items():
            votes[text] += max(0, UNLISTED - (decode[0].score - score)) / len(evidence.narrow)
    if not votes:
        return None, False
    winner, *others = sorted(votes, key=lambda text: -votes[text])
    margin = votes[winner] - (votes[others[0]] if others else 0)
    decisive = margin >= WORD_MARGIN and UNLISTED - votes[winner] <= WORD_BEHIND
    # Scores at different speeds do not compare, so the winner takes the first speed's.
    first = evidence.narrow[0]
    unlisted = Hypothesis(winner, first[0].score - UNLISTED)
    return next((h for h in first if h.text == winner), unlisted), decisive
