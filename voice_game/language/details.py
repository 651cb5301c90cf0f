"""Fills a request's amounts into its intent: a level, a length of time, or children's ages."""

from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate, pairwise

from voice_game.core import COLOURS
from voice_game.language import amounts
from voice_game.language.amounts import DAY, UNTIL, Amount
from voice_game.language.intent import Command, Intent, Kind, in_order
from voice_game.language.text import phrase_words
from voice_game.language.tokens import Cue, Token, cues_of, words_of
from voice_game.language.vocabulary import Vocabulary

SETTERS = (Command.SET_VOLUME, Command.SET_SPEED)
DOWNWARD = (Command.QUIETER, Command.SLOWER)
USUAL = {"normal", "usual", "regular", "ordinary", "everyday", "standard", "default", "reset"}
_HALVES = {"minimum": 0, "lowest": 0, "medium": 1, "middle": 1, "middling": 1, "halfway": 1}


def level(
    named: Command, tokens: list[Token], vocabulary: Vocabulary
) -> tuple[int | None, int | None]:
    """The three in "down to three" or "three out of ten", and not in "three times louder"."""
    if Cue.UTMOST in cues_of(tokens):
        return int(named not in DOWNWARD), 1
    said = words_of(tokens)
    found = [
        (a.start, round(a.size)) for a in amounts.amounts(said) if not (a.unit or 0 < a.size < 1)
    ]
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


def timer(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    said, lists = words_of(tokens), vocabulary.catalogue.listening
    intent = Intent(Kind.COMMAND, command=Command.SET_TIMER)
    # A bare fraction, as in "cut it in half", is no number of minutes.
    found = [a for a in _numbers(said, vocabulary) if a.unit < DAY and (a.unit or a.size >= 1)]
    amount, certain = amounts.meant(found, said)
    if not amount:
        return intent if any(token.term == Command.SET_TIMER for token in tokens) else None
    way = amounts.direction(amount, said, {*lists["more_time"]}, {*lists["less_time"]})
    # In "her lesson is at four, so we have twenty minutes", the length is what counts.
    length = amount.unit and said[amount.end : amount.end + 1] not in (["past"], ["after"])
    if not (way or length) and (time := amounts.clock_time(said)) is not None:
        return replace(intent, topic=UNTIL, level=time)
    return replace(intent, topic=way, level=max(1, round(amount.size)), guessed=not certain)


def ages(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """Each child has the age after her name, unless all come first: "Leo and Maya are 3 and 6"."""
    said, starts = words_of(tokens), [0, *accumulate(len(token.words) for token in tokens)]
    dating = vocabulary.catalogue.listening["other_times"]
    named = [
        (start, token)
        for start, token, before in zip(starts, tokens, [None, *tokens], strict=False)
        if token.player
        or (vocabulary.is_a_stranger(token) and not (before and _leads_to_no_name(before, dating)))
    ]
    children = [*{token.player or token.words: (at, token) for at, token in named[::-1]}.values()][
        ::-1
    ]
    children.sort(key=lambda child: child[0])
    found = [amount for amount in _numbers(said, vocabulary) if _is_an_age(amount, said, dating)]
    ends = [*(at for at, _ in children[1:]), len(said)]
    own = [
        [a for a in found if at < a.start < end]
        for (at, _), end in zip(children, ends, strict=False)
    ]
    if not all(own) and len(found) in (1, len(children)):
        own = [[found[at % len(found)]] for at in range(len(children))]
    intents = []
    for (_, child), hers in zip(children, own, strict=True):
        in_years = [a._replace(size=amounts.in_years(a, said) or 0, unit=0) for a in hers]
        amount, certain = amounts.meant(in_years, said)
        if amount:
            seat = (child.player,) if child.player in COLOURS else ()
            age = int((amount if certain else in_years[0]).size)
            intent = Intent(Kind.COMMAND, None, Command.SET_AGE, seat, name=" ".join(child.words))
            intents.append(replace(intent, level=age, guessed=not certain))
    return in_order(intents) if intents else None


def _leads_to_no_name(token: Token, dating: Collection[str]) -> bool:
    """The June of "in June" is no child, nor the Will of "Leo will"."""
    return bool(token.player) or token.words[-1] in dating


def _numbers(said: list[str], vocabulary: Vocabulary) -> list[Amount]:
    """Without the one of "the little one" or "a quick one"."""
    kinds = vocabulary.catalogue.listening["before_one"]
    return [
        amount
        for amount in amounts.amounts(said)
        if said[amount.start : amount.end] != ["one"]
        or amounts.word_before(amount, said) not in kinds
    ]


def _is_an_age(amount: Amount, said: list[str], dating: Collection[str]) -> bool:
    """As it is today: not "will be seven", nor "two years ago"."""
    dated = amounts.word_before(amount, said) in dating and not amounts.nearly(amount, said)
    dated |= "ago" in said[amount.end :][:1]
    return not dated and amounts.in_years(amount, said) is not None


def plainly(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """An age or a timer, in a sentence that has no word but those listed for it."""
    said = words_of(tokens)
    found = [*amounts.amounts(said)]
    rest = {word for at, word in enumerate(said) if not any(a.start <= at < a.end for a in found)}
    names = {word for t in tokens if t.player or vocabulary.is_a_stranger(t) for word in t.words}
    if found and names and rest - names <= _listed(vocabulary, "age_words"):
        return ages(tokens, vocabulary)
    if not found or not rest <= _listed(vocabulary, "timer_words", "more_time", "less_time"):
        return None
    latest = vocabulary.latest
    asked = latest and latest.command is Command.SET_TIMER and not vocabulary.counting
    timed = asked or "timer" in rest or any(amount.unit for amount in found)
    return timer(tokens, vocabulary) if timed or {"until", "till"} & rest else None


def _listed(vocabulary: Vocabulary, *lists: str) -> set[str]:
    listening = vocabulary.catalogue.listening
    return {word for name in lists for entry in listening[name] for word in phrase_words(entry)}
