"""A transcript, interpreted once. Nothing downstream looks at its words again.

Two mechanisms do the work. Names, and utterances made only of listed phrases, are read exactly.
Every other sentence goes to the classifier, whose labels are then filled in by the exact code.
"""

from dataclasses import dataclass, replace
from itertools import groupby

from voice_game.language.answers import leads_on, refusals
from voice_game.language.exact import exactly
from voice_game.language.inferred import inferred
from voice_game.language.intent import Intent, Kind, in_order
from voice_game.language.naming import UNRECOGNISED, naming
from voice_game.language.text import words
from voice_game.language.tokens import Cue, Token
from voice_game.language.vocabulary import Vocabulary

MAX_WORDS = 60
# This many words make a sentence, and no bare answer.
SENTENCE_WORDS = 4
# For an answer beside one strange word, as in "snorkel pig": worth checking, and no more.
_HALF_UNDERSTOOD = 0.55
_A_CLAUSE_OF_ITS_OWN = 0.6

Meanings = tuple[tuple[Intent, float], ...]


@dataclass(frozen=True)
class Reading:
    text: str = ""
    """Empty for a silence."""
    meanings: Meanings = ((Intent(Kind.MISS), 1.0),)
    """What it may mean, each with its probability. The first is the one to go by."""
    leads_on: bool = False
    """Whether more words are likely: "um", "not the", "fly, no"."""
    refuses: frozenset[str] = frozenset()
    """The values of the options that it turns down, or may: "not the beach", "no fly"."""

    @property
    def intent(self) -> Intent:
        return self.meanings[0][0]

    @property
    def chance(self) -> float:
        return self.meanings[0][1]


def interpret(text: str, vocabulary: Vocabulary) -> Reading:
    said = words(text)
    if len(said) > MAX_WORDS:
        return Reading(text, ((Intent(Kind.ASIDE), 1.0),))
    if named := naming(text, vocabulary):
        return Reading(text, ((in_order(named), 1.0),))
    tokens = vocabulary.spot(said)
    plain = [token for token in tokens if token.cue is not Cue.POLITE]
    meanings = _in_clauses(tokens, vocabulary) or _meanings(tokens, vocabulary)
    if " ".join(said) in vocabulary.catalogue.listening["doubtful"] and meanings[0][0].command:
        meanings = ((replace(meanings[0][0], hinted=True), _HALF_UNDERSTOOD),)
    return Reading(text, meanings, leads_on(plain, vocabulary), refusals(plain, vocabulary))


def understand(text: str, vocabulary: Vocabulary) -> Intent:
    return interpret(text, vocabulary).intent


def _meanings(tokens: list[Token], vocabulary: Vocabulary) -> Meanings:
    plain = [token for token in tokens if token.cue is not Cue.POLITE]
    said = [word for token in plain for word in token.words]
    if plain and (intent := exactly(plain, vocabulary)):
        return ((intent, 1.0),)
    strange = [t for t in plain if t.cue is Cue.UNKNOWN and not vocabulary.is_english(t.words[0])]
    if not tokens or said.count(UNRECOGNISED) >= SENTENCE_WORDS:
        return ((Intent(Kind.TALK), 1.0),)
    if len(plain) == 2 and len(strange) == 1 and any(token.is_content for token in plain):
        rest = exactly([token for token in plain if token not in strange], vocabulary)
        if rest and rest.kind is Kind.ANSWER:
            return ((replace(rest, hinted=True), _HALF_UNDERSTOOD),)
    found, cues = inferred(tokens, vocabulary), [token.cue for token in plain]
    # Manners end a request, though "pick" is all that is left of "pick for me" without them.
    whole = len(said) >= SENTENCE_WORDS or tokens[-1].cue is Cue.POLITE
    requesting = whole and found[0][0].command
    if Cue.UNKNOWN not in cues and leads_on(plain, vocabulary) and not requesting:
        return ((Intent(Kind.UNFINISHED), 1.0),)
    if cues == [Cue.FILLER] or (len(said) == 1 and strange):
        return ((Intent(Kind.MISS), 1.0),)
    # A lone word or babble that means nothing may be a try at an answer. A sentence is not.
    trying = len(said) == 1 or 2 * len(strange) > len(said)
    trying |= cues == [Cue.WISH, Cue.ARTICLE, Cue.UNKNOWN] and "the" in said
    return tuple(
        (Intent(Kind.MISS) if trying and intent.kind is Kind.ASIDE else intent, chance)
        for intent, chance in found
    )


def _in_clauses(tokens: list[Token], vocabulary: Vocabulary) -> Meanings | None:
    """Two requests in one breath: "she'll take the pig, and then you could speak up"."""
    parts = groupby(tokens, lambda token: token.cue is Cue.AND or token.words == ("but",))
    runs = [list(run) for joint, run in parts if not joint]
    if vocabulary.counting or not 1 < len(runs) <= 3 or exactly(tokens, vocabulary):
        return None
    intents, chances = zip(*(_meanings(run, vocabulary)[0] for run in runs), strict=True)
    requests = all(intent.kind in (Kind.ANSWER, Kind.COMMAND) for intent in intents)
    # "He is awake and ready" asks for no roll.
    requests &= not any(
        intent.option and intent.option.term not in vocabulary.catalogue.commands
        for run, intent in zip(runs, intents, strict=True)
        if not any(token.is_content for token in run)
    )
    # Nor is "he shouts louder and louder" two requests.
    requests &= len({intent.key for intent in intents}) > 1
    if requests and any(i.command for i in intents) and min(chances) > _A_CLAUSE_OF_ITS_OWN:
        return ((in_order(intents), min(chances)),)
    return None
