"""Tells talk about something else from what may be an attempt to answer.

A remark never leads to a move. An attempt that is not understood counts as a miss, and the host
helps after two, so a child who is never understood still finishes.
"""

from itertools import pairwise

from voice_game.language.intent import Intent, Kind
from voice_game.language.tokens import DISLIKES, Cue, Token, count, cues_of
from voice_game.language.vocabulary import Vocabulary

# This many words make a sentence, and no bare answer.
SENTENCE_WORDS = 4
LEADING_ON = (
    *(Cue.HESITATION, Cue.ARTICLE, Cue.INDEFINITE, Cue.POSSESSIVE, Cue.WISH, Cue.NOT, Cue.EXCEPT),
    *(Cue.AND, Cue.OR, Cue.TOWARD, Cue.CORRECTION, Cue.INSISTING, Cue.ASKING),
)
_JUDGING = {Cue.ASKING, *DISLIKES}
_CHOOSING = {Cue.WISH, Cue.INSISTING, Cue.DESCRIBING, *_JUDGING}
_OF_A_SENTENCE = {Cue.INDEFINITE, Cue.POSSESSIVE, Cue.REASON, Cue.ASKING, Cue.STATEMENT}
_PLAIN = (Cue.FILLER, Cue.WISH, Cue.NOT, Cue.ADJECTIVE)
_UNRECOGNISED = ("unk",)


def is_question(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """One that wants a yes or a no, such as "is it my go yet"."""
    opening = next((t.words for t in tokens if t.cue not in (Cue.HESITATION, Cue.PERSON)), ())
    inverted = " ".join(opening) in vocabulary.catalogue.listening["auxiliaries"]
    return inverted or Cue.QUESTION in cues_of(tokens)


def is_remark(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """Whether it only mentions an answer: "we have a cat", "go away, Pigeon"."""
    cues = cues_of(tokens)
    if (
        Cue.ASIDE in cues
        or is_question(tokens, vocabulary)
        or _addresses_the_character(tokens, vocabulary)
    ):
        return True
    if vocabulary.counting and (cues & {Cue.PERSON, Cue.AND} or len(tokens) <= SENTENCE_WORDS):
        return False
    if Cue.PERSON in cues or (Cue.STATEMENT in cues and not cues & _CHOOSING):
        return True
    for before, token in pairwise(tokens):
        if _tells_of(before, token, vocabulary):
            return True
        if (before.cue, token.cue) == (Cue.REASON, Cue.INDEFINITE):
            return True
        if before.is_content and token.cue is Cue.STATEMENT and not cues & _JUDGING:
            return True
        if before.cue is Cue.POSSESSIVE and token.is_content and len(tokens) > 2:
            return True
    return False


def is_about_something_else(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """A whole sentence with a word that has no part in the game, and is no child's try at one."""
    foreign = _everyday(tokens, vocabulary) > 0 or Cue.WISH not in cues_of(tokens)
    return _length(tokens) >= SENTENCE_WORDS and foreign and not vocabulary.counting


def not_understood(tokens: list[Token], vocabulary: Vocabulary) -> Intent:
    cues = cues_of(tokens)
    if sum(token.words == _UNRECOGNISED for token in tokens) >= SENTENCE_WORDS:
        return Intent(Kind.TALK)
    if Cue.UNKNOWN not in cues and tokens and tokens[-1].cue in LEADING_ON:
        return Intent(Kind.UNFINISHED)
    return Intent(Kind.MISS if tokens and _may_be_an_attempt(tokens, vocabulary) else Kind.ASIDE)


def _may_be_an_attempt(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    cues, everyday = cues_of(tokens), _everyday(tokens, vocabulary)
    if cues & _OF_A_SENTENCE or everyday > 1:
        return False
    if Cue.WISH in cues and Cue.ARTICLE in cues and count(tokens, Cue.FILLER) < 2:
        return True  # "I want the dinosaur."
    plain = sum(len(t.words) for t in tokens if t.cue in _PLAIN)
    if everyday:
        return not plain and _length(tokens) < SENTENCE_WORDS - 1
    return plain < 2 or (_length(tokens) == 2 and Cue.UNKNOWN not in cues)


def _tells_of(subject: Token, verb: Token, vocabulary: Vocabulary) -> bool:
    noun = subject.cue in (Cue.UNKNOWN, Cue.GAME) or subject.is_content
    ours = subject.player or any(option.term == subject.term for option in vocabulary.options)
    return noun and not ours and " ".join(verb.words) in vocabulary.catalogue.listening["telling"]


def _addresses_the_character(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """Children shout at him. That is an answer only if it names an option outright."""
    spoken_to = any(
        token.cue is Cue.CHARACTER and before.cue not in (Cue.ARTICLE, Cue.TOWARD, Cue.WISH)
        for before, token in pairwise([Token(Cue.FILLER), *tokens])
    )
    named = {token.term for token in tokens if not token.loose}
    return spoken_to and not any(option.term in named for option in vocabulary.options)


def _everyday(tokens: list[Token], vocabulary: Vocabulary) -> int:
    return sum(t.cue is Cue.UNKNOWN and vocabulary.is_everyday(t.words[0]) for t in tokens)


def _length(tokens: list[Token]) -> int:
    return sum(len(token.words) for token in tokens)
