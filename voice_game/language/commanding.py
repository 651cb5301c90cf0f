"""Fills in a command's details: which player, what level, which game, what to play instead."""

from dataclasses import replace

from voice_game.language import details
from voice_game.language.amounts import has_a_unit
from voice_game.language.answers import wanted
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import Cue, Token, words_of
from voice_game.language.vocabulary import Vocabulary

_LEVELLED = (*details.SETTERS, *details.DOWNWARD, Command.LOUDER, Command.FASTER)
# These may name a child who has no seat, so the host is given the words to look through.
_OF_A_CHILD = (
    Command.MAKE_EASIER,
    Command.MAKE_HARDER,
    Command.KEEPSAKES,
    Command.FORGET,
    Command.WARM_UP,
)
# These are about somebody, so "the dog is asleep" is none of them.
_OF_A_PLAYER = (
    Command.SKIP,
    Command.BRING_BACK,
    Command.SHY,
    Command.MORE_TIME,
    Command.GOES_FIRST,
)


def command(key: str, tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """`key` is a command, a topic or a kind of chat. None if a detail that it needs is missing."""
    catalogue = vocabulary.catalogue
    said = words_of(tokens)
    players = tuple(dict.fromkeys(token.player for token in tokens if token.player))
    if key in catalogue.topics:
        return Intent(Kind.COMMAND, None, Command.STATUS, players[:1], topic=key)
    if key in catalogue.ways:
        return Intent(Kind.COMMAND, None, Command.CHANGE_RULES, topic=key)
    if f"chat.{key}" in catalogue.wordings:
        return Intent(Kind.COMMAND, None, Command.CHAT, catalogue.things_in(said)[:1], topic=key)
    if key not in catalogue.commands or (key == Command.HOUSE and not vocabulary.in_a_house):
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
    # To play "seven minutes longer" is to move the timer.
    if named is Command.SET_TIMER or (named is Command.MORE_ROUNDS and has_a_unit(said)):
        return details.timer(tokens, vocabulary)
    if named is Command.TRIP:
        return replace(details.timer(tokens, vocabulary) or Intent(Kind.COMMAND), command=named)
    if named is Command.TRY_HARDER and players:
        named = Command.MAKE_HARDER  # "Too easy for Maya" is about her, and not the host's play.
    if named in _OF_A_CHILD:
        wanted_ones = _not_turned_down(tokens)
        seats = tuple(token.player for token in wanted_ones if token.player)
        return Intent(Kind.COMMAND, None, named, seats[:1], name=" ".join(words_of(wanted_ones)))
    if named not in _LEVELLED:
        return Intent(Kind.COMMAND, None, named, players)
    level, out_of = details.level(named, tokens, vocabulary)
    if level is None and named in details.SETTERS and details.USUAL.isdisjoint(said):
        return None
    return Intent(Kind.COMMAND, None, named, level=level, out_of=out_of)


def _not_turned_down(tokens: list[Token]) -> list[Token]:
    """Leaves Maya out of "forget Leo, not Maya", and of "forget Leo but keep Maya"."""
    sparing = (
        at
        for at, token in enumerate(tokens)
        if token.cue in (Cue.NOT, Cue.EXCEPT) or token.words[0] in ("keep", "leave", "remember")
        if any(earlier.player or earlier.cue is Cue.UNKNOWN for earlier in tokens[1:at])
        or (at + 1 < len(tokens) and tokens[at + 1].player)
    )
    start = next(sparing, len(tokens))
    end = next(
        (at for at in range(start + 1, len(tokens)) if tokens[at].cue is Cue.COMMAND), len(tokens)
    )
    return tokens[:start] + tokens[end:]
