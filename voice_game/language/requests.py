"""Finds the commands in an utterance."""

from voice_game.language.intent import HIGHEST, LOWEST, Command, Intent, Kind
from voice_game.language.remarks import is_question
from voice_game.language.text import value_of
from voice_game.language.tokens import DETERMINERS, NO, Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

FEELINGS = (Command.NEEDS_GROWN_UP, Command.UPSET, Command.BORED)
# Said on the way to an answer, these are no command: "I don't know, the pig", "roll faster".
_YIELDING = (
    *(Command.REPEAT, Command.HINT, Command.YOU_PICK, Command.RESUME, Command.WAIT),
    *(Command.OTHERS, Command.FASTER, Command.SLOWER),
)
# These may be put as a question: "do you know whose turn it is?"
_ENQUIRIES = (Command.STATUS, Command.WHOSE_TURN, Command.HELP, Command.RULES, Command.REPEAT)
# These are often said about the driving, so little else may be said with them.
_PACE = (Command.FASTER, Command.SLOWER)
_MOST_STRANGE_WORDS = _REACH_OF_NOT = 4
_STRANGE = (Cue.UNKNOWN, Cue.ASIDE)
_NO_NOUNS = (Cue.STATEMENT, Cue.DESCRIBING, Cue.FILLER, Cue.ADJECTIVE, Cue.REASON)
_OUTSIDERS = (Cue.PERSON, Cue.CHARACTER)
_ORDINALS = (Cue.FIRST, Cue.SECOND, Cue.THIRD, Cue.FOURTH, Cue.LAST)
_SEATING = (Command.SKIP, Command.BRING_BACK)
_ABOUT_A_PLAYER = (Command.SKIP, Command.BRING_BACK, Command.SIT_OUT, Command.JOIN, Command.STATUS)
_SETTERS = (Command.SET_VOLUME, Command.SET_SPEED)
_STEPPERS = (Command.LOUDER, Command.QUIETER, Command.FASTER, Command.SLOWER)
_UTMOST = dict.fromkeys((*_SETTERS, Command.LOUDER, Command.FASTER), HIGHEST) | dict.fromkeys(
    (Command.QUIETER, Command.SLOWER), LOWEST
)
_OPPOSITES = {
    Command.SKIP: Command.BRING_BACK,
    Command.LAST_ROUND: Command.MORE_ROUNDS,
    Command.PAUSE: Command.RESUME,
    Command.QUIT: Command.RESUME,
}


def feeling(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """A word of distress counts in any sentence, unless it is denied or is about an outsider."""
    if is_question(tokens, vocabulary):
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
        if token.cue in (Cue.PERSON, Cue.TERM) and not token.player:
            ahead, after = cues_of(before[max(0, index - 1) : index]), before[index + 1 :]
            stated = not after or cues_of(after[:1]) == {Cue.STATEMENT}
            if Cue.POSSESSIVE not in ahead and stated and (after or Cue.ARTICLE in ahead):
                return True
    return False


def is_stop(token: Token) -> bool:
    return token.cue is Cue.COMMAND and token.term == Command.PAUSE and not token.loose


def wants_quiet(tokens: list[Token], vocabulary: Vocabulary) -> bool:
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
        if not (noun or denied or scolding or buried or is_question(tokens[:index], vocabulary)):
            return True
    return False


def commands(tokens: list[Token], vocabulary: Vocabulary, polite: bool) -> list[Intent] | None:
    """The commands in one clause. Empty if it is an answer instead, and None if it is only talk."""
    found = _command_tokens(tokens, vocabulary)
    answers = [t for t in tokens if t.cue is Cue.TERM and t.term != NO and vocabulary.find(t.term)]
    if answers:
        firm = any(token.is_content for token in answers)
        found = [t for t in found if not (t.loose or (firm and t.term in _YIELDING))]
    intents = [_command(token, tokens, vocabulary, polite) for token in found]
    if intents and not any(intents):
        return [] if all(token.loose for token in found) else None
    return list(dict.fromkeys(filter(None, intents)))


def takes_terms(intent: Intent) -> bool:
    return intent.command in (*_ABOUT_A_PLAYER, Command.UNDO)


def _command_tokens(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Those after the last change of mind; a loose one only if there is no other."""
    found: list[Token] = []
    corrected = False
    for token in tokens:
        commanding = token.cue is Cue.COMMAND and token.term not in FEELINGS
        if commanding or (token.cue is Cue.GAME and _asks_for(token, tokens, vocabulary)):
            found, corrected = [token] if corrected else [*found, token], False
        corrected |= token.cue is Cue.CORRECTION or token.term == NO
    if any(token.cue is Cue.GAME for token in found):
        found = [token for token in found if token.term != Command.START_OVER]
    if any(token.term in _STEPPERS for token in found):
        found = [token for token in found if token.term not in _SETTERS]
    longest = sorted(found, key=lambda token: len(token.words))[-1:]
    return [token for token in found if not token.loose] or longest


def _asks_for(title: Token, tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """As "let's play the bus one" does, and "I saw a bus" does not."""
    said = {word for token in tokens if token is not title for word in token.words}
    by_name = " ".join(title.words) == vocabulary.catalogue.term(title.term).name.lower()
    wished = Cue.WISH in cues_of(tokens) or not said
    if Cue.STATEMENT in cues_of(tokens) and not wished:
        return False
    return bool(said & set(vocabulary.catalogue.listening["changing"])) or (by_name and wished)


def _command(token: Token, tokens: list[Token], menu: Vocabulary, polite: bool) -> Intent | None:
    command, topic = _named(token, menu)
    at = tokens.index(token)
    rest = [other for other in tokens if other.cue not in (Cue.COMMAND, Cue.GAME)]
    if not _stands(command, token, tokens[:at], tokens[at + 1 :], polite):
        return None
    asked = is_question(tokens, menu) or Cue.ASKING in cues_of(tokens[:at])
    if asked and command not in _ENQUIRIES:
        return None
    denied = Cue.NOT in cues_of(tokens[max(0, at - _REACH_OF_NOT) : at])
    complaint = token.words[0] in menu.catalogue.listening["complaints"]
    if denied and not complaint and command not in _ENQUIRIES:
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
        # Of several players, the one meant is the one named just before, or else just after.
        before = [other.player for other in tokens[:at] if other.player]
        terms = tuple(before[-1:] or [other.player for other in tokens[at:] if other.player][:1])
    elif command is Command.UNDO:
        terms = tuple(other.term for other in rest if other.is_content)
    # A drastic command is named outright, or else it is only a loose sentence.
    wordy = len(rest) > 2 or bool(cues_of(rest) & {*_STRANGE, Cue.TERM})
    loose = token.loose or (wordy and command is not Command.JOIN)
    return Intent(Kind.COMMAND, None, command, terms, topic=topic, level=level, loose=loose)


def _named(token: Token, vocabulary: Vocabulary) -> tuple[Command, str]:
    if token.cue is Cue.GAME:
        return Command.CHANGE_GAME, ""
    if token.term in vocabulary.catalogue.topics:
        return Command.STATUS, token.term
    return Command(token.term), ""


def _stands(
    command: Command, token: Token, before: list[Token], after: list[Token], polite: bool
) -> bool:
    """Whether the words around it leave it a command, and meant for the host."""
    strange = sum(other.cue in _STRANGE for other in (*before, *after))
    if token.cue is Cue.GAME:
        return not cues_of(before[-1:]) & {Cue.INDEFINITE, Cue.POSSESSIVE}
    if command is Command.JOIN:
        return not strange and Cue.CHARACTER not in cues_of(before)
    if command is Command.QUIT and cues_of(before[-1:]) & {*DETERMINERS, *_ORDINALS}:
        return False  # "Take the second exit."
    if _has_another_subject(command, before) or _has_another_object(command, after):
        return False
    if token.loose:
        opening = not before and command is Command.PAUSE
        harmless = len(token.words) > 1 and command is not Command.YOU_PICK
        return not strange or opening or (harmless and strange <= 1)
    if command in _PACE:
        return strange <= polite
    bare = len(token.words) == 1 and not polite
    if bare and cues_of([*before[-1:], *after[:1]]) & set(_STRANGE):
        return False
    return strange <= _MOST_STRANGE_WORDS // (2 if bare else 1)


def _has_another_subject(command: Command, before: list[Token]) -> bool:
    """As in "that lorry is too loud", "Mum is asleep" or "Daddy, slow down"."""
    nouns = [token for token in before if token.cue not in _NO_NOUNS]
    if not nouns or nouns[-1].player:
        return False
    last, seated = nouns[-1], command in _SEATING
    if last.cue in _STRANGE:
        stated = Cue.STATEMENT in cues_of(before[before.index(last) :][:2])
        return seated or stated or bool(cues_of(nouns[-2:-1]) & set(DETERMINERS))
    return last.cue in _OUTSIDERS or (seated and last.is_content and last.cue is Cue.TERM)


def _has_another_object(command: Command, after: list[Token]) -> bool:
    """As in "turn down the heating", "bye bye, cow" or "slow down, Daddy"."""
    if not after or after[0].player:
        return False
    if len(after) == 1 and command not in _ENQUIRIES:
        leaving = command is Command.QUIT and after[0].cue in (Cue.UNKNOWN, Cue.TERM)
        return leaving or after[0].cue in _OUTSIDERS
    thing = next((t for t in after if t.cue not in (*DETERMINERS, Cue.TOWARD)), None)
    if command is Command.SKIP and thing and not thing.player and thing.cue is Cue.TERM:
        return True
    governed = after[0].cue in DETERMINERS or (
        after[0].cue is Cue.TOWARD and command in (*_SEATING, Command.QUIT)
    )
    stated = Cue.STATEMENT in cues_of(after) or Cue.COMMAND in cues_of(after)
    return governed and not stated and thing is not None and thing.cue in (*_STRANGE, Cue.PERSON)


def _level(command: Command, tokens: list[Token]) -> int | None:
    """The three in "turn it down to three", and not in "three times louder"."""
    if Cue.UTMOST in cues_of(tokens) and command in _UTMOST:
        return _UTMOST[command]
    aimed = Cue.TOWARD in cues_of(tokens) or any(token.term in _SETTERS for token in tokens)
    if command not in (*_SETTERS, *_STEPPERS) or not aimed:
        return None
    values = (value_of(word) for token in reversed(tokens) for word in token.words)
    return next((value for value in values if value is not None), None)
