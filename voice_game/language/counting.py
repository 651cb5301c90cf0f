"""Adds up who is playing: "two kids and mummy", "one boy and one girl"."""

from voice_game.language.intent import Intent, Kind
from voice_game.language.text import number, value_of
from voice_game.language.tokens import NO, Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary


def head_count(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """None unless people are listed. A bare number is an answer like any other."""
    cues = cues_of(tokens)
    corrected = cues & {Cue.OR, Cue.NOT, Cue.CORRECTION} or any(t.term == NO for t in tokens)
    if corrected or not cues & {Cue.AND, Cue.PERSON}:
        return None
    total, numbered, guessed = 0, False, False
    for token in tokens:
        option = vocabulary.find(token.term) if token.cue is Cue.TERM else None
        if token.term in vocabulary.refused:
            return None
        if option and (value := value_of(option.value)):
            total, numbered = total + value, not token.loose
        elif token.cue is Cue.UNKNOWN and vocabulary.is_everyday(token.words[0]):
            return Intent(Kind.ASIDE)
        elif token.cue in (Cue.PERSON, Cue.UNKNOWN) or token.player:
            # The noun after a number is already counted. A strange word is probably a name.
            total, numbered = total + (not numbered), False
            guessed |= token.cue is Cue.UNKNOWN
        elif token.cue is Cue.AND:
            numbered = False
    if total < 2:
        return None
    if option := vocabulary.find(number(total)):
        return Intent(Kind.ANSWER, option, sure=not guessed)
    return Intent(Kind.REFUSED, terms=vocabulary.refused[:1]) if vocabulary.refused else None
