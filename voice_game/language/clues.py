"""Gets the gist of a sentence in which no phrase was found, from its key words.

A clue is a few words in order, with others between them: "wrap ... game" is a wish to finish, and
"one ... curly" is the pig. What it finds is only hinted at, so a drastic command is confirmed.
"""

from collections.abc import Iterator
from itertools import pairwise

from voice_game.language.catalogue import Clue
from voice_game.language.intent import Command
from voice_game.language.remarks import is_question
from voice_game.language.text import stems
from voice_game.language.tokens import DETERMINERS, Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

_ANY_PLAYER, _MOST_WORDS_BETWEEN = "{player}", 4
_TALKING_ABOUT = {Cue.STATEMENT, Cue.ASKING, Cue.INDEFINITE}


def gist(tokens: list[Token], vocabulary: Vocabulary) -> list[Token] | None:
    """The sentence as it would be said plainly, if its longest clues agree on one meaning."""
    if Cue.ASIDE in cues_of(tokens) or _involves_an_outsider(tokens):
        return None
    fits = sorted(_fits(tokens, vocabulary), key=lambda fit: -len(fit[1]))
    if len({plain.term for plain, places in fits if len(places) == len(fits[0][1])}) != 1:
        return None
    plain, places = fits[0]
    if plain.cue is Cue.TERM:
        return [plain]
    players = [Token(Cue.TERM, p, True, (p,), p) for at in places if (p := tokens[at].player)]
    levels = [token for token in tokens[places[0] :] if token.cue in (Cue.TOWARD, Cue.UTMOST)]
    numbers = [after for before, after in pairwise(tokens) if before in levels]
    return [*players, plain, *levels, *(token for token in numbers if token.cue is Cue.FILLER)]


def _fits(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[tuple[Token, list[int]]]:
    said = [(at, _forms(word, token)) for at, token in enumerate(tokens) for word in token.words]
    asked = is_question(tokens, vocabulary)
    for key, clues in vocabulary.catalogue.clues.items():
        commanding = key in vocabulary.catalogue.commands
        # A command that is on offer is being confirmed, and that takes its name.
        if commanding == bool(vocabulary.only(key)) and key != Command.RESUME:
            continue
        plain = Token(Cue.COMMAND if commanding else Cue.TERM, key, commanding, (key,))
        for clue in clues:
            places = _places(clue, said) if clue.may_be_asked or not asked else None
            if places and _is_meant(tokens, places, commanding):
                yield plain, places


def _is_meant(tokens: list[Token], places: list[int], commanding: bool) -> bool:
    """Not "don't pick the one in the mud", nor "we saw one in the mud"."""
    passed = cues_of(token for at, token in enumerate(tokens[: places[-1]]) if at not in places)
    talk = cues_of(tokens[: places[0]]) & _TALKING_ABOUT or Cue.POSSESSIVE in passed
    return Cue.NOT not in passed and (commanding or not talk)


def _places(clue: Clue, said: list[tuple[int, set[str]]]) -> list[int] | None:
    """The token in which each of the clue's words is found."""
    runs = [[at] for at, (_, forms) in enumerate(said) if forms & clue.words[0]]
    for words in clue.words[1:]:
        runs = [
            [*run, at]
            for run in runs
            for at in range(run[-1] + 1, min(run[-1] + 2 + _MOST_WORDS_BETWEEN, len(said)))
            if said[at][1] & words
        ]
    return [said[at][0] for at in runs[0]] if runs else None


def _forms(word: str, token: Token) -> set[str]:
    """With its ending off, except that "louder" asks for the opposite of "loud"."""
    stemmed = () if word.endswith("er") else stems(word)
    return {word, *stemmed, *[_ANY_PLAYER] * bool(token.player)}


def _involves_an_outsider(tokens: list[Token]) -> bool:
    """As in "the baby is asleep" or "not so fast, Daddy", but not "louder for Grandpa"."""
    return any(
        before.cue in DETERMINERS or (token is tokens[-1] and before.cue is not Cue.TOWARD)
        for before, token in pairwise(tokens)
        if token.cue is Cue.PERSON and not token.player
    )
