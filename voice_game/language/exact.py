"""Reads an utterance that is made only of listed phrases. Any other goes to the classifier.

"Cat please, and then louder" is a term, a politeness, a joint and a command. One word that is not
listed, as in "we have a cat", could turn the whole meaning round, so it is not guessed at here.
"""

from dataclasses import replace
from itertools import groupby

from voice_game.language.answers import answer
from voice_game.language.commanding import command
from voice_game.language.counting import head_count
from voice_game.language.intent import VOICE, Command, Intent, Kind, in_order
from voice_game.language.tokens import Cue, Token, cues_of, words_of
from voice_game.language.vocabulary import Vocabulary

# Said on the way to an answer, these are no command: "I don't know, the pig", "roll faster".
_YIELDING = (
    *(Command.REPEAT, Command.HINT, Command.YOU_PICK, Command.RESUME, Command.WAIT),
    *(Command.OTHERS, Command.FASTER, Command.SLOWER),
)
_TOO_TELLING = {Cue.UNKNOWN, Cue.PERSON, Cue.REASON, Cue.DISLIKE}
_BESIDE_A_COMMAND = {Cue.COMMAND, Cue.TERM, Cue.FILLER, Cue.HESITATION, Cue.WISH, Cue.ARTICLE}
_BESIDE_A_COMMAND |= {Cue.AND, Cue.TOWARD, Cue.UTMOST, Cue.CORRECTION, Cue.INSISTING, Cue.ONLY}


def exactly(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    cues = cues_of(tokens)
    if vocabulary.counting and (counted := head_count(tokens, vocabulary, strictly=True)):
        return counted
    telling = vocabulary.catalogue.listening["telling"]
    said = f" {' '.join(words_of(tokens))} "
    if cues & _TOO_TELLING or any(f" {phrase} " in said for phrase in telling):
        return None
    if Cue.GAME in cues:
        by_name = vocabulary.catalogue.term(tokens[0].term).name.lower() == said.strip()
        return command(Command.CHANGE_GAME, tokens, vocabulary) if by_name else None
    if Cue.COMMAND not in cues:
        return answer(tokens, vocabulary)
    if cues - _BESIDE_A_COMMAND:
        return None
    runs = groupby(_after_any_change_of_mind(tokens), key=lambda token: token.cue is Cue.AND)
    clauses = [_clause(list(run), vocabulary) for joint, run in runs if not joint]
    found = [intent for clause in clauses for intent in clause]
    return in_order(found) if all(clauses) else None


def _after_any_change_of_mind(tokens: list[Token]) -> list[Token]:
    """Gives "quieter" for "louder, no, quieter"."""
    last = max(at for at, token in enumerate(tokens) if token.cue is Cue.COMMAND)
    turns = [at for at, t in enumerate(tokens[:last]) if t.takes_back]
    return tokens[turns[-1] + 1 :] if turns else tokens


def _clause(tokens: list[Token], vocabulary: Vocabulary) -> list[Intent]:
    """Empty if it is not plain what the clause asks for."""
    orders = [token for token in tokens if token.cue is Cue.COMMAND]
    rest = [token for token in tokens if token.cue is not Cue.COMMAND]
    others = [t for t in rest if t.cue is Cue.TERM and t.is_content and not t.player]
    chosen = [token for token in others if vocabulary.find(token.term)]
    if any(t.term in (Command.UNDO, Command.SET_VOLUME, Command.SET_SPEED) for t in orders):
        chosen = others = []
    # What is to be stopped is no answer: "stop flying".
    if chosen and orders and tokens[0].term == Command.PAUSE and not tokens[0].weak:
        return []
    # "Talk slower, Maya" may well be said to Maya.
    if any(t.player for t in rest) and any(
        order.term in (*VOICE, Command.BEDTIME) for order in orders
    ):
        return []
    if chosen:
        orders = [token for token in orders if not (token.weak or token.term in _YIELDING)]
    # Only something that stands alone is sure enough to end a game, or to rest on a weak phrase.
    alone = all(token.cue is Cue.HESITATION or token.weak for token in rest)
    if others != chosen or (not alone and any(token.weak for token in orders)):
        return []
    orders = [token for token in orders if not token.weak] or orders[-1:]
    found = [answer(rest, vocabulary)] if chosen or not orders else []
    found += (command(order.term, tokens, vocabulary) for order in orders)
    if not all(intent and intent.kind in (Kind.ANSWER, Kind.COMMAND) for intent in found):
        return []
    weak = any(token.weak for token in orders)
    return [
        replace(intent, hinted=weak or (intent.command is Command.QUIT and not alone))
        for intent in filter(None, found)
    ]
