"""Fills in a command's details: which player, what level, which game, what to play instead."""

from itertools import pairwise

from voice_game.language.answers import wanted
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.text import numbers_in
from voice_game.language.tokens import Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

_SETTERS = (Command.SET_VOLUME, Command.SET_SPEED)
_DOWNWARD = (Command.QUIETER, Command.SLOWER)
_LEVELLED = (*_SETTERS, *_DOWNWARD, Command.LOUDER, Command.FASTER)
# These are about somebody, so "the dog is asleep" is none of them.
_OF_A_PLAYER = (Command.SKIP, Command.BRING_BACK)


def command(key: str, tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """`key` is a command, a topic or a kind of chat. None if a detail that it needs is missing."""
    catalogue = vocabulary.catalogue
    said = [word for token in tokens for word in token.words]
    players = tuple(dict.fromkeys(token.player for token in tokens if token.player))
    if key in catalogue.topics:
        return Intent(Kind.COMMAND, None, Command.STATUS, players[:1], topic=key)
    if f"chat.{key}" in catalogue.wordings:
        return Intent(Kind.COMMAND, None, Command.CHAT, catalogue.things_in(said)[:1], topic=key)
    if key not in catalogue.commands:
        return None
    named = Command(key)
    if named in _OF_A_PLAYER and not players and not {*said} & {*catalogue.listening["pronouns"]}:
        return None
    if named is Command.UNDO:
        return Intent(Kind.COMMAND, None, named, wanted(tokens))
    if named is Command.CHANGE_GAME:
        games = (*(token.term for token in tokens if token.cue is Cue.GAME), *vocabulary.games)
        return Intent(Kind.COMMAND, None, named, games[:1]) if games else None
    if named not in _LEVELLED:
        return Intent(Kind.COMMAND, None, named, players)
    level, out_of = _level(named, tokens, said, vocabulary)
    if level is None and named in _SETTERS:
        return None
    return Intent(Kind.COMMAND, None, named, level=level, out_of=out_of)


def _level(
    named: Command, tokens: list[Token], said: list[str], vocabulary: Vocabulary
) -> tuple[int | None, int | None]:
    """The three in "down to three" or "three out of ten", and not in "three times louder"."""
    if Cue.UTMOST in cues_of(tokens):
        return int(named not in _DOWNWARD), 1
    found = numbers_in(said)
    if found and "percent" in said:
        return found[-1][1], 100
    for (_, part), (at, whole) in pairwise(found):
        if said[at - 1] == "of" and whole:
            return part, whole
    aiming = vocabulary.catalogue.listening["aiming"]
    aimed = [n for at, n in found if named in _SETTERS or {*said[:at][-2:]} & {*aiming}]
    return (aimed[-1] if aimed else 5 if "half" in said else None), None
