"""Fills in a command's details: which player, what level, which game, what to play instead."""

from voice_game.language import details
from voice_game.language.answers import wanted
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import Cue, Token
from voice_game.language.vocabulary import Vocabulary

_LEVELLED = (*details.SETTERS, *details.DOWNWARD, Command.LOUDER, Command.FASTER)
# These may name a child who has no seat, so the host is given the words to look through.
_OF_A_CHILD = (Command.MAKE_EASIER, Command.KEEPSAKES, Command.FORGET)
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
    if named is Command.SET_AGE:
        return details.ages(tokens, vocabulary)
    if named is Command.SET_TIMER:
        minutes = details.minutes(said)
        more = details.MORE * bool({details.MORE, "another", "extra"} & {*said})
        return Intent(Kind.COMMAND, None, named, topic=more, level=minutes) if minutes else None
    if named in _OF_A_CHILD:
        return Intent(Kind.COMMAND, None, named, players[:1], name=" ".join(said))
    if named not in _LEVELLED:
        return Intent(Kind.COMMAND, None, named, players)
    level, out_of = details.level(named, tokens, said, vocabulary)
    if level is None and named in details.SETTERS and details.USUAL.isdisjoint(said):
        return None
    return Intent(Kind.COMMAND, None, named, level=level, out_of=out_of)
