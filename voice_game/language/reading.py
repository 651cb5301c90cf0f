"""A transcript, interpreted once.

Two mechanisms do the work. Names, amounts and listed phrases are read exactly.
Every other sentence goes to the classifier, whose labels are then filled in by the exact code.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from voice_game.language import details
from voice_game.language.amounts import amounts
from voice_game.language.answers import leads_on, refusals
from voice_game.language.commanding import command
from voice_game.language.denials import denied
from voice_game.language.exact import exactly
from voice_game.language.inferred import inferred
from voice_game.language.intent import Command, Intent, Kind, in_order
from voice_game.language.naming import UNRECOGNISED, naming
from voice_game.language.text import words
from voice_game.language.tokens import Cue, Token, words_of
from voice_game.language.vocabulary import Vocabulary

MAX_WORDS = 60
# This many words make a sentence, and no bare answer.
SENTENCE_WORDS = 4
# For an answer beside one strange word, as in "snorkel pig": worth checking, and no more.
_HALF_UNDERSTOOD = 0.55
_A_CLAUSE_OF_ITS_OWN = 0.6

# What a child who has no words yet says: "gaba", "doo", "bababa".
_SYLLABLES = re.compile(r"(?:[bdgkmnptw]+(?:a+|oo+|ee+|uh|ah)h?)+")

Meanings = tuple[tuple[Intent, float], ...]
_NOT_FOR_US: Meanings = ((Intent(Kind.ASIDE), 1.0),)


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
    said, lists, latest = words(text), vocabulary.catalogue.listening, vocabulary.latest
    if len(said) > MAX_WORDS:
        return Reading(text, _NOT_FOR_US)
    tokens = vocabulary.spot(said)
    plain = [token for token in tokens if token.cue is not Cue.POLITE]
    if (
        latest
        and latest.label in lists["repeatable"]
        and " ".join(words_of(plain)) in lists["again"]
    ):
        return Reading(text, ((replace(latest, hinted=False), 1.0),))
    if named := naming(text, vocabulary):
        return Reading(
            text, ((replace(in_order(named), hinted=any(i.hinted for i in named)), 1.0),)
        )
    meanings = _in_clauses(tokens, vocabulary) or _meanings(tokens, vocabulary)
    if not (meanings[0][0].option and meanings[0][1] == 1):
        # Typed with a comma, "no, louder" is a correction.
        corrected = vocabulary.spot(words(re.sub(r"(?i)^no[,.!]", "", text)))
        meanings = _unless_denied(meanings, denied(corrected, vocabulary), tokens, vocabulary)
    first = meanings[0][0]
    if first.guessed or (" ".join(said) in lists["doubtful"] and first.command):
        meanings = ((replace(first, hinted=True), min(meanings[0][1], _HALF_UNDERSTOOD)),)
    return Reading(text, meanings, leads_on(plain, vocabulary), refusals(plain, vocabulary))


def understand(text: str, vocabulary: Vocabulary) -> Intent:
    return interpret(text, vocabulary).intent


def _meanings(tokens: list[Token], vocabulary: Vocabulary) -> Meanings:
    plain = [token for token in tokens if token.cue is not Cue.POLITE]
    said = words_of(plain)
    if plain and (intent := exactly(plain, vocabulary) or details.plainly(tokens, vocabulary)):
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
    babble = [token for token in plain if token in strange or _SYLLABLES.fullmatch(token.words[0])]
    trying = len(said) == 1 or 2 * len(babble) > len(said)
    trying |= cues == [Cue.WISH, Cue.ARTICLE, Cue.UNKNOWN] and "the" in said
    return tuple(
        (Intent(Kind.MISS) if trying and intent.kind is Kind.ASIDE else intent, chance)
        for intent, chance in found
    )


def _unless_denied(
    meanings: Meanings, denials: dict[str, float], tokens: list[Token], vocabulary: Vocabulary
) -> Meanings:
    """What is denied is never done. If it can be turned off, that is done instead."""
    (first, chance), opposites = meanings[0], vocabulary.catalogue.denials
    asked = {part.label for part in first.parts}
    repeatable = vocabulary.catalogue.listening["repeatable"]
    # In "cancel the joke" and "stop bedtime", the first word asks for nothing of its own.
    empty = not first.key or first.command in (
        Command.UNDO,
        Command.PAUSE,
        Command.FORGET,
        Command.SKIP,
    )
    for label, sureness in denials.items():
        by_name = sureness == 1
        if not ((by_name and (empty or opposites[label] in asked)) or label in asked):
            continue
        # Taking a move back is itself full of denials: "she never said pig".
        if not by_name and label == Command.UNDO:
            continue
        # A joke is never offered, and a doubt is no ground for turning anything off.
        if not by_name and sureness <= chance and label not in repeatable:
            return ((replace(first, guessed=True), chance),)
        if (
            by_name
            and opposites[label]
            and (opposite := command(opposites[label], tokens, vocabulary))
        ):
            return ((replace(opposite, reversing=True), 1.0),)
        stops = [part for part in first.parts if part.command is Command.PAUSE]
        return ((stops[0], chance),) if stops else _NOT_FOR_US
    return (
        tuple(meaning for meaning in meanings if denials.get(meaning[0].label) != 1) or _NOT_FOR_US
    )


def _in_clauses(tokens: list[Token], vocabulary: Vocabulary) -> Meanings | None:
    """Two requests in one breath: "she'll take the pig, and then you could speak up"."""
    parts = groupby(tokens, lambda token: token.cue is Cue.AND or token.words == ("but",))
    runs = [list(run) for joint, run in parts if not joint]
    if vocabulary.counting or not 1 < len(runs) <= 3 or exactly(tokens, vocabulary):
        return None
    # The "and" of "an hour and ten minutes" joins no clauses.
    if sum(len([*amounts(words_of(run))]) for run in runs) > len([*amounts(words_of(tokens))]):
        return None
    intents, chances = zip(*(_meanings(run, vocabulary)[0] for run in runs), strict=True)
    requests = all(intent.kind in (Kind.ANSWER, Kind.COMMAND) for intent in intents)
    # "He is awake and ready" asks for no roll.
    requests &= not any(
        intent.option and intent.option.term not in vocabulary.catalogue.commands
        for run, intent in zip(runs, intents, strict=True)
        if not any(token.is_content for token in run)
    )
    # Nor is "he shouts louder and louder" two requests, or "we had an hour but it's ten minutes".
    requests &= len({(i.command, i.terms) if i.level else i.key for i in intents}) > 1
    if requests and any(i.command for i in intents) and min(chances) > _A_CLAUSE_OF_ITS_OWN:
        return ((in_order(intents), min(chances)),)
    return None
