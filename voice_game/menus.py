"""A vocabulary for a bare list of choices, as `hear` is given."""

from collections.abc import Sequence

from voice_game.core import Option
from voice_game.dialogue.memory import Registry
from voice_game.language.catalogue import Catalogue
from voice_game.language.text import phrase_words
from voice_game.language.vocabulary import Vocabulary


def vocabulary_for(choices: Sequence[str], registry: Registry) -> Vocabulary:
    """With the prompts of the game that knows most of the choices, synonyms and commands too."""

    def terms(catalogue: Catalogue) -> list[str | None]:
        named = {phrase_words(term.name): key for key, term in catalogue.terms.items()}
        return [named.get(phrase_words(choice)) for choice in choices]

    catalogue = min(
        (g.catalogue for g in registry.games.values()), key=lambda c: terms(c).count(None)
    )
    options = tuple(
        Option(choice, term or choice.strip().lower())
        for choice, term in zip(choices, terms(catalogue), strict=True)
    )
    return Vocabulary(catalogue, options, options)
