"""What to listen for at a question."""

from functools import cache

from voice_game.dialogue.stakes import Stakes, stakes
from voice_game.dialogue.turn import Ask
from voice_game.language import likely
from voice_game.language.intent import Kind
from voice_game.language.reading import Reading, interpret
from voice_game.listening.hypothesis import Expectation, Gist

_latest: list[tuple[Ask, Expectation]] = []


def expectation(ask: Ask) -> Expectation:
    """The same object while the question stays the same, so that grammars are built once."""
    if not _latest or _latest[0][0] != ask:
        _latest[:] = [(ask, _expectation(ask))]
    return _latest[0][1]


def _expectation(ask: Ask) -> Expectation:
    vocabulary = ask.vocabulary
    stop = vocabulary.catalogue.term("pause").name

    @cache
    def read(text: str) -> Reading:
        return interpret(text, vocabulary)

    @cache
    def gist(text: str) -> Gist:
        reading = read(text)
        intent, more, refused = reading.intent, reading.leads_on, reading.refuses
        if not intent.key:
            aside = intent.kind in (Kind.ASIDE, Kind.UNFINISHED)
            return Gist("aside" if aside else "nothing", leads_on=more)
        drastic = stakes(intent, ask.kind) is Stakes.DRASTIC
        if intent.option and intent.kind is Kind.ANSWER:
            picks = intent.option.value
            return Gist("answer", intent.key, more, drastic, picks=picks, refuses=refused)
        urgent = set(text.split()) == {stop}
        return Gist("other", intent.key, more, drastic, urgent, refuses=refused)

    answers, sentences = likely.answers(vocabulary), likely.sentences(vocabulary)
    return Expectation(answers, sentences, likely.phrases(vocabulary), read, gist)
