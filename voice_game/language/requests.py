"""Finds the commands in an utterance."""

from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.remarks import is_question
from voice_game.language.text import value_of
from voice_game.language.tokens import DETERMINERS, NO, Cue, Token, count, cues_of
from voice_game.language.vocabulary import Vocabulary

FEELINGS = (Command.NEEDS_GROWN_UP, Command.UPSET, Command.BORED)
# Said on the way to an answer, these are no command: "I don't know, the pig", "roll faster".
_YIELDING = (
    *(Command.REPEAT, Command.HINT, Command.YOU_PICK, Command.RESUME, Command.WAIT),
    *(Command.OTHERS, Command.FASTER, Command.SLOWER),
)
# These may be put as a question: "do you know whose turn it is?"
_ENQUIRIES = (Command.STATUS, Command.WHOSE_TURN, Command.HELP, Command.RULES, Command.REPEAT)
# These must be said with nothing strange beside them: not "bye bye, cow".
_STRICT = (Command.QUIT, Command.SIT_OUT, Command.LAST_ROUND, Command.SKIP, Command.START_OVER)
_ABOUT_A_PLAYER = (Command.SKIP, Command.BRING_BACK, Command.SIT_OUT, Command.JOIN, Command.STATUS)
_SETTERS = (Command.SET_VOLUME, Command.SET_SPEED)
_STEPPERS = (Command.LOUDER, Command.QUIETER, Command.FASTER, Command.SLOWER)
_OPPOSITES = {
    Command.SKIP: Command.BRING_BACK,
    Command.LAST_ROUND: Command.MORE_ROUNDS,
    Command.PAUSE: Command.RESUME,
    Command.QUIT: Command.RESUME,
}


def feeling(tokens: list[Token]) -> Intent | None:
    """A word of distress counts in any sentence, unless it is denied or is about an outsider."""
    if is_question(tokens):
        return None
    alone = all(token.cue is not Cue.UNKNOWN for token in tokens)
    felt = [
        Command(token.term)
        for index, token in enumerate(tokens)
        if token.cue is Cue.COMMAND and token.term in FEELINGS and (alone or not token.loose)
        if Cue.NOT not in cues_of(tokens[max(0, index - 2) : index])
        if not _about_an_outsider(tokens[:index])
    ]
    cues = cues_of(tokens)
    if not any(token.is_content and not token.player for token in tokens) and Cue.NOT not in cues:
        felt += [Command.NEEDS_GROWN_UP] * (Cue.FRIGHT in cues)
        felt += [Command.UPSET] * (Cue.DISLIKE in cues and alone)
    players = tuple(token.player for token in tokens if token.player)
    return Intent(Kind.COMMAND, None, min(felt, key=FEELINGS.index), players) if felt else None


def _about_an_outsider(before: list[Token]) -> bool:
    """As in "the baby is crying", but not "mummy, I feel sick" or "my sister feels sick"."""
    for index, token in enumerate(before):
        if token.cue in (Cue.PERSON, Cue.CHARACTER, Cue.TERM) and not token.player:
            ahead, after = cues_of(before[max(0, index - 1) : index]), before[index + 1 :]
            stated = not after or cues_of(after[:1]) == {Cue.STATEMENT}
            if Cue.POSSESSIVE not in ahead and stated and (after or Cue.ARTICLE in ahead):
                return True
    return False


def is_stop(token: Token) -> bool:
    return token.cue is Cue.COMMAND and token.term == Command.PAUSE and not token.loose


def wants_quiet(tokens: list[Token]) -> bool:
    """A "stop" counts whatever is said around it, except in "the bus stop" or "stop kicking"."""
    edge = Token(Cue.AND)
    for index, token in enumerate(tokens):
        if not is_stop(token):
            continue
        *earlier, before = edge, *tokens[:index]
        after = next((later for later in tokens[index:] if not is_stop(later)), edge)
        leading = cues_of([*earlier[-1:], before])
        noun = before.cue not in (Cue.TERM, Cue.AND) and bool(leading & set(DETERMINERS))
        denied = bool(leading & {Cue.NOT, Cue.STATEMENT, Cue.REASON})
        scolding = after.cue in (Cue.UNKNOWN, Cue.ASIDE) and after.words[0].endswith("ing")
        buried = before.cue is Cue.UNKNOWN and after is not edge
        if not (noun or denied or scolding or buried or is_question(tokens[:index])):
            return True
    return False


def commands(tokens: list[Token], vocabulary: Vocabulary, polite: bool) -> list[Intent] | None:
    """The commands in one clause. Empty if it is an answer instead, and None if it is only talk."""
    found = _command_tokens(tokens)
    answers = [t for t in tokens if t.cue is Cue.TERM and t.term != NO and vocabulary.find(t.term)]
    if answers:
        firm = any(token.is_content for token in answers)
        found = [t for t in found if not (t.loose or (firm and t.term in _YIELDING))]
    intents = [_command(token, tokens, vocabulary, polite) for token in found]
    if intents and not any(intents):
        return [] if all(token.loose for token in found) and len(tokens) <= 2 else None
    return list(dict.fromkeys(filter(None, intents)))


def takes_terms(intent: Intent) -> bool:
    return intent.command in (*_ABOUT_A_PLAYER, Command.UNDO)


def _command_tokens(tokens: list[Token]) -> list[Token]:
    """Those after the last change of mind; a loose one only if there is no other."""
    found: list[Token] = []
    corrected = False
    for token in tokens:
        if token.cue in (Cue.COMMAND, Cue.GAME) and token.term not in FEELINGS:
            found, corrected = [token] if corrected else [*found, token], False
        corrected |= token.cue is Cue.CORRECTION or token.term == NO
    if any(token.term in _STEPPERS for token in found):
        found = [token for token in found if token.term not in _SETTERS]
    longest = sorted(found, key=lambda token: len(token.words))[-1:]
    return [token for token in found if not token.loose] or longest


def _command(token: Token, tokens: list[Token], menu: Vocabulary, polite: bool) -> Intent | None:
    command, topic = _named(token, menu)
    rest = [other for other in tokens if other.cue not in (Cue.COMMAND, Cue.GAME)]
    if not _stands(command, token, rest, polite):
        return None
    if (is_question(tokens) or Cue.ASKING in cues_of(rest)) and command not in _ENQUIRIES:
        return None
    if Cue.NOT in cues_of(tokens[: tokens.index(token)]) and command not in _ENQUIRIES:
        if command not in _OPPOSITES:
            return None
        command = _OPPOSITES[command]
    if command is Command.SKIP and Cue.BOTH in cues_of(rest):
        command = Command.PAUSE
    level = _level(command, tokens)
    if command in _SETTERS and level is None:
        return None
    terms: tuple[str, ...] = (token.term,) if token.cue is Cue.GAME else ()
    if command in _ABOUT_A_PLAYER:
        terms = tuple(other.player for other in rest if other.player)
    elif command is Command.UNDO:
        terms = tuple(other.term for other in rest if other.is_content)
    # A drastic command is named outright, or else it is only a loose sentence.
    loose = token.loose or (len(rest) > 2 and command is not Command.JOIN)
    return Intent(Kind.COMMAND, None, command, terms, topic=topic, level=level, loose=loose)


def _named(token: Token, vocabulary: Vocabulary) -> tuple[Command, str]:
    if token.cue is Cue.GAME:
        return Command.CHANGE_GAME, ""
    if token.term in vocabulary.catalogue.topics:
        return Command.STATUS, token.term
    return Command(token.term), ""


def _stands(command: Command, token: Token, rest: list[Token], polite: bool) -> bool:
    """Whether the words around it leave it a command, and meant for the host."""
    others = {other.cue for other in rest if not other.player}
    if command in (*_STRICT, Command.BRING_BACK):
        named = any(other.is_content and not other.player for other in rest)
        return not (named or others & {Cue.UNKNOWN, Cue.PERSON, Cue.CHARACTER})
    if command is Command.JOIN:
        return not others & {Cue.UNKNOWN, Cue.CHARACTER, Cue.TERM}
    if Cue.PERSON in others or (Cue.CHARACTER in others and command not in _ENQUIRIES):
        return False
    forgiven = 0 if token.loose else min(len(token.words) - 1 + polite, 2)
    return count(rest, Cue.UNKNOWN) <= forgiven


def _level(command: Command, tokens: list[Token]) -> int | None:
    """The three in "turn it down to three", and not in "three times louder"."""
    aimed = Cue.TOWARD in cues_of(tokens) or any(token.term in _SETTERS for token in tokens)
    if command not in (*_SETTERS, *_STEPPERS) or not aimed:
        return None
    values = (value_of(word) for token in reversed(tokens) for word in token.words)
    return next((value for value in values if value is not None), None)
