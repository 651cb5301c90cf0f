"""Hands a question's vocabulary to a recogniser, which knows nothing of games."""

from functools import cache

from voice_game.language import likely
from voice_game.language.meaning import Kind
from voice_game.language.understanding import leads_on, refuses, understand
from voice_game.language.vocabulary import Vocabulary
from voice_game.speech.recognition import Expectation, Gist

_DRASTIC = ("quit", "undo", "skip", "last_round", "start_over", "you_pick", "wake")


def expectation(vocabulary: Vocabulary) -> Expectation:
    stop = vocabulary.catalogue.term("pause").name

    @cache
    def gist(text: str) -> Gist:
        meaning, more = understand(text, vocabulary), leads_on(text, vocabulary)
        if meaning.kind in (Kind.ASIDE, Kind.UNFINISHED):
            return Gist("aside", leads_on=more)
        if meaning.kind in (Kind.MISS, Kind.TALK):
            return Gist("nothing", leads_on=more)
        option = meaning.option
        key = (meaning.kind, option and option.value, meaning.command, meaning.terms)
        drastic = (option.term if option else meaning.command) in _DRASTIC
        urgent, refused = set(text.split()) == {stop}, refuses(text, vocabulary)
        if option and meaning.kind is Kind.ANSWER:
            return Gist("answer", key, more, drastic, picks=option.value, refuses=refused)
        return Gist("other", key, more, drastic, urgent, refuses=refused)

    return Expectation(
        likely.answers(vocabulary), likely.sentences(vocabulary), likely.phrases(vocabulary), gist
    )
