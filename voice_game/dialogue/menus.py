"""A vocabulary for a bare list of choices, as `hear` is given, and its replies."""

from collections.abc import Iterable, Sequence
from typing import Any

from voice_game.core import Option
from voice_game.dialogue.child import Child
from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.games import Registry
from voice_game.dialogue.turn import Ask, Heard
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command, Kind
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


def question(choices: Sequence[str], registry: Registry, child: Child) -> Ask:
    return Ask(
        "choice", None, (), vocabulary_for(choices, registry), own_words=child.ways_of_saying
    )


def taught(child: Child, ask: Ask, meant: str, heard: Iterable[Heard]) -> Child:
    """The clearest of these sounds is her way of saying that choice."""
    term = next(option.term for option in ask.vocabulary.options if option.value == meant)
    if not (
        hers := max((h for h in heard if h.sounds), key=lambda h: h.above_noise_db, default=None)
    ):
        return child
    return child.corrected(hers.sounds, hers.intent.option.term if hers.intent.option else "", term)


def first_reply(heard: Iterable[tuple[Heard, float]], seconds: float) -> dict[str, Any]:
    return next(filter(None, (reply_to(*utterance) for utterance in heard)), no_reply(seconds))


def no_reply(seconds: float) -> dict[str, Any]:
    return {"answer": None, "sure": False, "decided_at": round(seconds, 3)}


def reply_to(heard: Heard, seconds: float) -> dict[str, Any] | None:
    """What `hear` writes for an utterance, if it would be acted on or asked about."""
    intent = heard.intent
    if intent.kind is Kind.ANSWER and intent.option:
        return no_reply(seconds) | {"answer": intent.option.value, "sure": heard.sure}
    if not intent.command:
        return None
    obeyed = heard.sure or POLICIES[intent.command].trusts(intent)
    name = intent.command if intent.command is Command.CHAT else intent.label
    return no_reply(seconds) | {"command" if obeyed else "offered": name}
