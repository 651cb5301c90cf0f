"""Reads the numbers in a request: a level, a length of time, or children's ages."""

from itertools import pairwise

from voice_game.core import COLOURS
from voice_game.language.intent import Command, Intent, Kind, in_order
from voice_game.language.text import numbers_in, value_of
from voice_game.language.tokens import Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

SETTERS = (Command.SET_VOLUME, Command.SET_SPEED)
DOWNWARD = (Command.QUIETER, Command.SLOWER)
MORE = "more"
USUAL = {"normal", "usual", "regular", "ordinary", "everyday", "standard", "default", "reset"}
_HALVES = {"minimum": 0, "lowest": 0, "medium": 1, "middle": 1, "middling": 1, "halfway": 1}
_HOURS = {"half": 30, "quarter": 15}
_VAGUE = {"couple": 2, "few": 3, "minute": 1}


def level(
    named: Command, tokens: list[Token], said: list[str], vocabulary: Vocabulary
) -> tuple[int | None, int | None]:
    """The three in "down to three" or "three out of ten", and not in "three times louder"."""
    if Cue.UTMOST in cues_of(tokens):
        return int(named not in DOWNWARD), 1
    found = numbers_in(said)
    if found and "percent" in said:
        return found[-1][1], 100
    for (_, part), (at, whole) in pairwise(found):
        if said[at - 1] == "of" and whole:
            return part, whole
    if named in SETTERS and not found and (shares := _HALVES.keys() & said):
        return _HALVES[min(shares)], 2
    aiming = vocabulary.catalogue.listening["aiming"]
    aimed = [n for at, n in found if named in SETTERS or {*said[:at][-2:]} & {*aiming}]
    return (aimed[-1] if aimed else 5 if "half" in said else None), None


def minutes(said: list[str]) -> int | None:
    """The number that is nearest before "minutes", or else the last one."""
    found = numbers_in(said)
    unit = max((at for at, word in enumerate(said) if word.startswith("min")), default=len(said))
    number = next((n for at, n in reversed(found) if at < unit), None)
    if "seconds" in said and unit == len(said):
        return -(-(number or 1) // 60)
    if {"hour", "hours"} & {*said} and unit == len(said):
        return next((_HOURS[word] for word in said if word in _HOURS), 60) * (number or 1)
    return number or next((_VAGUE[word] for word in said if word in _VAGUE), None)


def ages(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """Pairs the children with the numbers, in order: "Leo and Maya are three and six"."""
    children = [token for token in tokens if token.player or vocabulary.is_a_stranger(token)]
    years = [n for token in tokens for word in token.words if (n := value_of(word))]
    corrected = any(token.cue is Cue.NOT or token.takes_back for token in tokens)
    if len(children) == 1 < len(years) and not corrected:
        # The other is the age of somebody whose name was not caught.
        later = (word for token in tokens[tokens.index(children[0]) :] for word in token.words)
        years = [*filter(None, map(value_of, later))][:1]
    elif len(children) == 1 or len(years) == 1:
        years = years[-1:] * len(children)
    if not children or len(children) != len(years):
        return None
    return in_order(
        [
            Intent(Kind.COMMAND, None, Command.SET_AGE, seat, name=" ".join(child.words), level=age)
            for child, age in zip(children, years, strict=True)
            for seat in [(child.player,) if child.player in COLOURS else ()]
        ]
    )
