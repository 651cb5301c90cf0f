"""From the tokens of an utterance to what it asks for.

Politeness is dropped first, once, for every command and answer. A feeling or a "stop" counts
whatever else was said. The rest is cut into clauses at each "and": those with a command give
commands, and the others together give an answer, a remark or a miss. Where that finds nothing
firm, the sentence's clues get a try.
"""

from dataclasses import replace
from itertools import groupby, pairwise

from voice_game.language import clues, remarks, requests
from voice_game.language.answers import answer
from voice_game.language.counting import head_count
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import DISLIKES, NO, Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

_PLEASANTRIES = (Cue.POLITE, Cue.EXCLAMATION)
_STOP = Intent(Kind.COMMAND, command=Command.PAUSE)


def intent_of(spotted: list[Token], vocabulary: Vocabulary) -> Intent:
    intent = _by_its_phrases(spotted, vocabulary)
    commanded = intent.command and any(t.is_content and t.cue is not Cue.TERM for t in spotted)
    named = commanded or _names_an_option(spotted, vocabulary)
    firm = named and intent.key and intent.sure and intent.kind is not Kind.ABOUT
    gist = None if firm else clues.gist(spotted, vocabulary)
    return _by_its_phrases(gist, vocabulary) if gist else intent


def _by_its_phrases(spotted: list[Token], vocabulary: Vocabulary) -> Intent:
    tokens = without_pleasantries(spotted)
    stop = [_STOP] * requests.wants_quiet(tokens, vocabulary)
    if feeling := requests.feeling(tokens, vocabulary):
        return in_order([*stop, feeling])
    if stop:
        tokens = _apart_from_stop(tokens)
    found = _requests(without_reasons(tokens), vocabulary, Cue.POLITE in cues_of(spotted))
    if stop:
        # Stopping comes last, so that nothing else in the breath undoes it.
        acted_on = (
            i
            for i in found
            if i.sure
            and i.kind in (Kind.ANSWER, Kind.COMMAND)
            and not (i.loose and i.command is Command.REPEAT)
        )
        found = [*(intent for intent in acted_on if intent.command is not Command.PAUSE), _STOP]
    return in_order(found)


def leads_on(spotted: list[Token], vocabulary: Vocabulary) -> bool:
    if spotted and spotted[-1].term == NO:
        return len(spotted) > 1 or not vocabulary.find(NO)
    return bool(spotted) and spotted[-1].cue in remarks.LEADING_ON


def without_pleasantries(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.cue not in _PLEASANTRIES]


def without_reasons(tokens: list[Token]) -> list[Token]:
    """Nothing after "forest" counts in "not the forest, it's scary"."""
    kept: list[Token] = []
    explaining = False
    for before, token in pairwise([Token(Cue.FILLER), *tokens]):
        if token.cue in DISLIKES and before.cue is Cue.REASON and explaining:
            kept.append(token)
        elif token.cue is Cue.REASON and any(t.is_content for t in kept):
            explaining = True
        elif token.cue in (Cue.CORRECTION, Cue.WISH) or token.term == NO:
            explaining = False
        if not explaining:
            kept.append(token)
    return kept


def _apart_from_stop(tokens: list[Token]) -> list[Token]:
    """What is to be stopped is no answer: "stop flying"."""
    kept, stopping = [], False
    for token in tokens:
        stopping = requests.is_stop(token) or (stopping and token.cue is not Cue.AND)
        if not requests.is_stop(token) and not (stopping and token.cue is Cue.TERM):
            kept.append(token)
    return kept


def _requests(tokens: list[Token], vocabulary: Vocabulary, polite: bool) -> list[Intent]:
    commands: list[Intent] = []
    rest: list[Token] = []
    for _, run in groupby(tokens, key=lambda token: token.cue is Cue.AND):
        clause = list(run)
        if (found := requests.commands(clause, vocabulary, polite)) is None:
            return [Intent(Kind.ASIDE)]
        commands += found
        if not found:
            rest += clause
        elif not any(map(requests.takes_terms, found)) and _names_an_option(clause, vocabulary):
            rest += [token for token in clause if token.cue is not Cue.COMMAND]
    answered = _answer(rest, vocabulary)
    if not commands:
        return [answered]
    leaving = any(intent.command is Command.CHANGE_GAME for intent in commands)
    if answered.kind is Kind.ANSWER and answered.sure and not leaving:
        return [answered, *commands]
    return list(dict.fromkeys(commands))


def _names_an_option(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    return any(t.cue is Cue.TERM and t.is_content and vocabulary.find(t.term) for t in tokens)


def _answer(tokens: list[Token], vocabulary: Vocabulary) -> Intent:
    if going_on := _going_on(tokens, vocabulary):
        return going_on
    tokens = tokens if vocabulary.counting else _without_kinship(_without_listener(tokens))
    tokens = _without_elaboration(_without_subject(tokens), vocabulary)
    if remarks.is_remark(tokens, vocabulary):
        return Intent(Kind.ASIDE)
    counted = head_count(tokens, vocabulary) if vocabulary.counting else None
    intent = counted or answer(tokens, vocabulary)
    if intent and not intent.sure and remarks.is_about_something_else(tokens, vocabulary):
        return Intent(Kind.ASIDE)
    return intent or remarks.not_understood(tokens, vocabulary)


def _going_on(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """Where one answer only goes on with the game, it needs less proof than a move does."""
    option = vocabulary.find(Command.RESUME)
    if not option or option.term != Command.RESUME or Cue.ASIDE in cues_of(tokens):
        return None
    named = [token for token in tokens if token.is_content and vocabulary.find(token.term)]
    if remarks.is_question(tokens, vocabulary) or any(
        vocabulary.find(t.term) != option for t in named
    ):
        return None
    if (
        tokens
        and tokens[0].term == NO
        and Cue.NOT not in cues_of(tokens[1:3] if named else ())
        and (declining := vocabulary.find(NO))
    ):
        return Intent(Kind.ANSWER, option) if declining == option else None
    if not named:
        return None
    at = tokens.index(named[0])
    denied = cues_of(tokens[:at]) & {Cue.NOT, Cue.EXCEPT} or any(
        t.term == NO or t.cue is Cue.CORRECTION for t in tokens
    )
    elsewhere = cues_of(tokens[at + 1 : at + 2]) & {Cue.UNKNOWN, Cue.TOWARD}
    awaited = named[0].term in option.ahead
    return None if denied or elsewhere or awaited else Intent(Kind.ANSWER, option)


def _without_listener(tokens: list[Token]) -> list[Token]:
    """A small child says an answer to a parent: "seaside, Mummy"."""
    if len(tokens) < 2 or tokens[-1].cue is not Cue.PERSON or tokens[-1].player:
        return tokens
    answered = tokens[-2].is_content and Cue.INDEFINITE not in cues_of(tokens)
    return tokens[:-1] if answered else tokens


def _without_kinship(tokens: list[Token]) -> list[Token]:
    """Nobody is spoken of in "the tiny baby cat"."""
    edge = Token(Cue.FILLER)
    return [
        token
        for before, token, after in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False)
        if not (token.cue is Cue.PERSON and before.cue is Cue.ADJECTIVE and after.is_content)
    ]


def _without_subject(tokens: list[Token]) -> list[Token]:
    """Who wants it is no part of the answer in "Kitty wants the elephant"."""
    for index, (token, verb) in enumerate(pairwise(tokens)):
        answer_follows = any(later.is_content for later in tokens[index + 1 :])
        subject = token.player and Cue.NOT not in cues_of(tokens[:index])
        if subject and verb.cue in (Cue.WISH, Cue.INSISTING) and answer_follows:
            return tokens[:index] + tokens[index + 1 :]
    return tokens


def _without_elaboration(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Nothing after "tiger" counts in "the tiger with the big teeth"."""
    for index, (token, link) in enumerate(pairwise(tokens)):
        if token.is_content and link.words[0] in vocabulary.catalogue.listening["elaborating"]:
            rest = tokens[index + 1 :]
            matters = cues_of(rest) & {Cue.NOT, Cue.CORRECTION, Cue.ASIDE, *DISLIKES}
            stated = link.cue is Cue.TOWARD and Cue.STATEMENT in cues_of(rest)
            if not (matters or stated or any(t.is_content or t.term == NO for t in rest)):
                return tokens[: index + 1]
    return tokens


def in_order(intents: list[Intent]) -> Intent:
    return replace(intents[0], then=tuple(intents[1:]))
