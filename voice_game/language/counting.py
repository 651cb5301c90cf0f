"""Adds up who is playing: "two kids and mummy", "one boy and one girl"."""

from dataclasses import replace
from itertools import takewhile

from voice_game.language import details
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.text import number, value_of, words
from voice_game.language.tokens import Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

_EDGE = Token(Cue.FILLER)
# "A three year old" is one child, and "I have a boy and a girl" is two.
_AGE, _SPEAKER, _LEAVING_OUT = ("year",), ("i",), ("but",)


def head_count(
    tokens: list[Token], vocabulary: Vocabulary, strictly: bool = False
) -> Intent | None:
    """None unless people are listed. Unless `strictly`, a strange word beside "and" is a name."""
    if vocabulary.refused and (introduced := _introductions(tokens, vocabulary)):
        return introduced
    # "Both of them, but not me" ends at "but".
    tokens = list(takewhile(lambda token: token.words != _LEAVING_OUT, tokens))
    cues = cues_of(tokens)
    corrected = cues & {Cue.OR, Cue.NOT} or any(token.takes_back for token in tokens)
    if corrected or not any(
        t.cue in (Cue.AND, Cue.PERSON) or vocabulary.is_a_stranger(t) for t in tokens
    ):
        return None
    total, numbered, names = 0, False, list[str]()
    for before, token, after in zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False):
        option = vocabulary.find(token.term) if token.cue is Cue.TERM else None
        if after.words[:1] == _AGE or (token.words == _SPEAKER and before.cue is not Cue.AND):
            continue
        if token.term in vocabulary.refused:
            return None
        if option and (value := value_of(option.value)):
            plain = not token.weak or value == 1
            total, numbered = total + value * plain, not token.weak
        elif token.cue is Cue.PERSON or vocabulary.is_a_stranger(token):
            # The noun after a number is already counted.
            total, numbered = total + (not numbered), False
            names += token.words * (token.cue is Cue.UNKNOWN)
        elif token.cue is Cue.UNKNOWN and strictly:
            return None
        elif token.cue is Cue.UNKNOWN and Cue.AND in (before.cue, after.cue) and not numbered:
            strange = not vocabulary.is_english(token.words[0])
            total, names = total + strange, [*names, *token.words * strange]
        elif token.cue is Cue.AND:
            numbered = False
    if total < (1 if Cue.ONLY in cues else 2):
        return None
    if option := vocabulary.find(number(total)):
        return Intent(Kind.ANSWER, option, name=",".join(names).title() * (len(names) == total))
    return Intent(Kind.REFUSED, terms=vocabulary.refused[:1]) if vocabulary.refused else None


def _introductions(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """One child's name alone, or several, perhaps with ages: "Maya and Leo, six and three"."""
    names = [*dict.fromkeys(t.words[0].title() for t in tokens if vocabulary.is_a_stranger(t))]
    if names and not tokens[1:]:
        return Intent(Kind.COMMAND, command=Command.NAME_SEAT, name=names[0])
    aged, option = details.ages(tokens, vocabulary), vocabulary.find(number(len(names)))
    if not (option and names[1:]):
        return None
    if not aged:
        frames = words(" ".join(vocabulary.catalogue.listening["introductions"]))
        only_names = all(vocabulary.is_a_stranger(t) or {*t.words} <= {*frames} for t in tokens)
        return Intent(Kind.ANSWER, option, name=",".join(names)) if only_names else None
    if len(aged.parts) != len(names):
        return None
    ages = tuple(replace(age, guessed=False) for age in aged.parts)
    return Intent(Kind.ANSWER, option, name=",".join(names), then=ages)
