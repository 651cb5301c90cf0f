"""Finds what a sentence denies, once and for every command: "it's not bedtime", "no jokes".

A negative word is often part of a request, as in "don't shout". So the words that it covers are
read by themselves. What they name is denied. So is what they ask for more surely than the whole
sentence does. What they only might ask for is not done without a question.
"""

from collections.abc import Iterator

from voice_game.language.amounts import amounts
from voice_game.language.inferred import labels_of
from voice_game.language.text import phrase_words
from voice_game.language.tokens import NO, Cue, Token, words_of
from voice_game.language.vocabulary import Vocabulary

_MIGHT_ASK, _UNNAMED, _REACH = 0.2, 0.99, 5


def denied(tokens: list[Token], vocabulary: Vocabulary) -> dict[str, float]:
    """Each command that may be denied, the surest first, with its chance: 1 if it is named."""
    found: dict[str, float] = {}
    for scope in _scopes(tokens, vocabulary):
        named = [t.term for t in scope[:_REACH] if t.cue is Cue.COMMAND and not t.weak]
        # A bare amount asks for nothing, so "ten minutes, not twenty" denies only the twenty.
        if all(amount.start for amount in amounts(words_of(scope))):
            labels = labels_of(scope, vocabulary).items()
            found = {label: min(p, _UNNAMED) for label, p in labels if p > _MIGHT_ASK} | found
        found |= dict.fromkeys(named[:1], 1)
    deniable = (label for label in found if label in vocabulary.catalogue.denials)
    return {label: found[label] for label in sorted(deniable, key=found.__getitem__, reverse=True)}


def _scopes(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[list[Token]]:
    """The words that each denial covers: to the end of its clause, or back to the start."""
    lists, said = vocabulary.catalogue.listening, words_of(tokens)
    owners = [token for token in tokens for _ in token.words]

    def spans(kind: str) -> list[tuple[int, int]]:
        return [
            (at, at + len(phrase))
            for phrase in map(phrase_words, lists[kind])
            for at, word in enumerate(said)
            if word == phrase[0] and tuple(said[at : at + len(phrase)]) == phrase
        ]

    innocent = {at for start, end in spans("no_denial") for at in range(start, end)}
    # The words of a listed request are spoken for, as in "not so loud". So is a change of mind.
    innocent |= {at for at, t in enumerate(owners) if t.cue is Cue.COMMAND and t.words[1:]}
    innocent |= {
        at for at in range(1, len(said) - 1) if said[at] == NO and owners[at - 1].is_content
    }
    denials = [span for span in spans("denying") if span[0] not in innocent]
    # The "and" of "Maya and Leo" begins no clause.
    pairs = {
        at for at in range(1, len(said) - 1) if owners[at - 1].player and owners[at + 1].player
    }
    breaks = [start for start, _ in (*spans("new_clause"), *denials) if start not in pairs]
    for start, end in denials:
        # In "don't stop talking", one denial covers another.
        covering = said[end - 1] != NO and said[end : end + 1] == ["stop"]
        stop = min((at for at in breaks if at >= end + covering), default=len(said))
        # "Not loud enough" asks for more of it.
        if end < stop and "enough" not in said[end : stop + 1]:
            yield vocabulary.spot(tuple(said[end:stop]))
            # In "that move doesn't need undoing", what comes first is covered too.
            if said[end] == "need" and start:
                yield vocabulary.spot((*said[:start], *said[end:stop]))
    for start, end in spans("denying_after"):
        rest = said[end:]
        mended = any(owner.is_content for owner in owners[end:]) or any(
            a.unit or a.size > 1 for a in amounts(rest)
        )
        if start and not mended and (end - start > 1 or start not in innocent):
            yield vocabulary.spot(tuple(said[:start]))
