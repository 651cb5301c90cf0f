"""Finds the answer in a run of terms, some of them wanted and some of them not."""

from dataclasses import dataclass, field

from voice_game.core import Option
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import NO, YES, Cue, Token, cues_of
from voice_game.language.vocabulary import Vocabulary

# "The other one" is the one that was not said last.
_PLACES = {Cue.FIRST: 0, Cue.SECOND: 1, Cue.THIRD: 2, Cue.FOURTH: 3, Cue.LAST: -1, Cue.OTHER: -2}
_POINTERS = (*_PLACES, Cue.BOTH)
_LEADING_ON = (
    *(Cue.HESITATION, Cue.ARTICLE, Cue.WISH, Cue.NOT, Cue.EXCEPT, Cue.AND, Cue.OR, Cue.TOWARD),
    *(Cue.CORRECTION, Cue.INSISTING),
)


@dataclass
class _Mentions:
    wanted: list[Token] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)
    pointer: Cue | None = None
    said_no: bool = False
    """A "no" or "don't" with nothing after it."""
    after_no: bool = False
    """The first term came straight after "no", which could mean either."""


def _mentions(tokens: list[Token]) -> _Mentions:
    found = _Mentions()
    negating = carried = describing = False
    before, opening = Token(Cue.FILLER), True
    for token in tokens:
        if token.term == NO:
            found.said_no, negating = True, False
        elif token.cue in (Cue.NOT, Cue.EXCEPT):
            found.said_no = negating = True
        elif token.cue in (Cue.AND, Cue.OR, Cue.TOWARD):
            negating = negating or carried
        elif token.cue is Cue.DESCRIBING:
            describing, negating = True, negating or carried
        elif token.cue in (Cue.DISLIKE, Cue.SHOOING) and found.wanted and not negating:
            found.unwanted.append(found.wanted.pop().term)
        elif token.cue is Cue.SHOOING:
            negating = True
        elif token.cue is Cue.CORRECTION:
            found.wanted, found.pointer, negating = [], None, False
        elif token.cue in _POINTERS:
            pointer_negated = negating and token.cue is not Cue.OTHER
            found.pointer = Cue.OTHER if pointer_negated else token.cue
            found.unwanted += [token.cue.name] if pointer_negated else []
            found.said_no = negating = False
        elif token.cue is Cue.TERM and token.term == YES:
            found.wanted += [] if negating else [token._replace(weak=True)]
            found.said_no = negating
        elif token.cue is Cue.TERM and negating:
            found.unwanted.append(token.term)
            # A weak word, as in "don't go to the beach", must not use up the "don't".
            found.said_no, negating, carried = False, token.weak, True
        elif token.cue is Cue.TERM:
            if found.said_no:
                found.after_no = before.term == NO and opening
                found.wanted = []
            elif found.after_no and before.cue in (Cue.WISH, Cue.ARTICLE, Cue.TOWARD):
                # "No flying, I want to load" settles which was meant.
                found.after_no, found.wanted = False, []
            found.wanted.append(token._replace(weak=token.weak or describing))
            found.said_no = carried = describing = False
        if token.cue is Cue.WISH and not negating:
            carried = False
        before = token
        opening &= token.term == NO or token.cue not in (Cue.TERM, Cue.UNKNOWN)
    return found


def answer(spoken: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """Words that it does not know are passed over."""
    tokens = _to_the_point(spoken, vocabulary)
    found = _mentions(tokens)
    if correction := _correction(tokens, found, vocabulary):
        return correction
    relevant = [t for t in found.wanted if vocabulary.find(t.term) or t.term in vocabulary.refused]
    firm = [token.term for token in relevant if not token.weak]
    if not firm and any(token.is_content for token in found.wanted):
        return None
    terms = firm or [token.term for token in relevant]
    return _resolve(list(dict.fromkeys(terms[::-1]))[::-1], found, cues_of(tokens), vocabulary)


def wanted(tokens: list[Token]) -> tuple[str, ...]:
    """The terms that are named, and not turned down."""
    return tuple(t.term for t in _mentions(tokens).wanted if t.is_content and not t.player)


def leads_on(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    if tokens and tokens[-1].term == NO:
        return len(tokens) > 1 or not vocabulary.find(NO)
    return bool(tokens) and tokens[-1].cue in _LEADING_ON


def refusals(tokens: list[Token], vocabulary: Vocabulary) -> frozenset[str]:
    found = _mentions(_to_the_point(tokens, vocabulary))
    if found.after_no:
        found.unwanted += [token.term for token in found.wanted[:1]]
    return frozenset(option.value for option in _banned(found, vocabulary))


def _to_the_point(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Without a reason that follows the answer, or the name of who wants it or is spoken to."""
    kept: list[Token] = []
    explaining = False
    for token in tokens:
        if token.cue is Cue.REASON and any(t.is_content for t in kept):
            explaining = True
        elif token.takes_back or token.cue is Cue.WISH:
            explaining = False
        bystander = token.player and not vocabulary.concerns(token.term)
        if (not explaining or token.cue is Cue.DISLIKE) and not bystander:
            kept.append(token)
    return kept


def _correction(tokens: list[Token], found: _Mentions, vocabulary: Vocabulary) -> Intent | None:
    terms = tuple(t.term for t in found.wanted if not t.weak)
    if any(token.cue is Cue.UNKNOWN for token in tokens):
        return None
    if not terms:
        disowned = [
            t for t in found.unwanted if t in vocabulary.previous and not vocabulary.find(t)
        ]
        return Intent(Kind.COMMAND, command=Command.UNDO) if disowned and not found.wanted else None
    if terms[0] not in vocabulary.previous:
        return None
    opening = tokens[: [token.term for token in tokens].index(terms[0])]
    objecting = any(token.term == NO for token in opening)
    objecting |= any(t in vocabulary.previous and not vocabulary.find(t) for t in found.unwanted)
    insisting = any(token.cue in (Cue.INSISTING, Cue.CORRECTION) for token in opening)
    if vocabulary.find(terms[0]):
        correcting = objecting and insisting and not any(t.is_content for t in opening)
    else:
        correcting = objecting or insisting
    return Intent(Kind.COMMAND, command=Command.UNDO, terms=terms) if correcting else None


def _resolve(
    terms: list[str], found: _Mentions, cues: set[Cue], vocabulary: Vocabulary
) -> Intent | None:
    declining = vocabulary.find(NO)
    if found.said_no:
        if declining and not (Cue.NOT in cues and terms and terms != [YES]):
            return Intent(Kind.ANSWER, declining)
        if Cue.NOT not in cues or len(terms) < 2:
            return None
    banned = _banned(found, vocabulary)
    if found.after_no and terms and (named := vocabulary.find(terms[0])) is not declining:
        if declining and named and YES in (named.term, *named.also):
            return Intent(Kind.ANSWER, declining)
        if not declining or declining.term != NO:
            return Intent(Kind.AMONG, terms=(terms[0],), options=vocabulary.offered)
    if refused := [term for term in terms if not vocabulary.find(term)]:
        return Intent(Kind.REFUSED, terms=(refused[0],))
    terms = [term for term in terms if vocabulary.find(term) not in banned]
    if terms and (terms != [YES] or not found.pointer):
        return _pick(terms, cues, found, vocabulary)
    if banned:
        return _the_rest(banned, found, Cue.EXCEPT in cues, vocabulary)
    return _point(found.pointer, vocabulary) if found.pointer else None


def _banned(found: _Mentions, vocabulary: Vocabulary) -> list[Option]:
    banned = [o for o in vocabulary.options if {o.term, *o.also} & set(found.unwanted)]
    for cue in _POINTERS:
        if cue.name in found.unwanted and (pointed := _point(cue, vocabulary)):
            banned += [pointed.option] if pointed.option else pointed.options
    named = [option for option in banned if option.term in found.unwanted]
    if named and any(token.term != YES for token in found.wanted):
        # "Not Red, switch with Blue" bans Red, and nothing else that "switch" could mean.
        return named
    if not banned and not found.wanted:
        return [o for o in vocabulary.options if set(o.ahead) & set(found.unwanted)]
    return banned


def _pick(terms: list[str], cues: set[Cue], found: _Mentions, vocabulary: Vocabulary) -> Intent:
    either = Cue.OR in cues
    if vocabulary.counting and not either:
        terms = terms[-1:]
    named = [o for term in terms for o in vocabulary.options if o.term == term]
    picked = named or list(dict.fromkeys(filter(None, map(vocabulary.find, terms))))
    if len(picked) > 1 and (either or vocabulary.takes == 1):
        return Intent(Kind.AMONG, options=tuple(picked[:3]))
    option = picked[0]
    if set(option.ahead) & set(found.unwanted) and not set(option.ahead) & set(terms):
        # "Fly, but not to the beach": the next question might be skipped, and go there.
        return Intent(Kind.AMONG, options=vocabulary.offered)
    rest = tuple(t for t in terms if t in option.ahead or t not in (option.term, *option.also))
    if Cue.ONLY in cues and vocabulary.takes > 1 and not rest:
        rest = (NO,)
    return Intent(Kind.ANSWER, option, terms=rest)


def _the_rest(
    banned: list[Option], found: _Mentions, anything: bool, vocabulary: Vocabulary
) -> Intent:
    rest = [option for option in vocabulary.options if option not in banned]
    offered = [option for option in rest if option in vocabulary.offered]
    if not rest:
        return Intent(Kind.COMMAND, command=Command.WAIT if len(banned) == 1 else Command.HINT)
    if not any({o.term, *o.also} & set(found.unwanted) for o in banned) and not found.pointer:
        return Intent(Kind.AMONG, options=vocabulary.offered)
    if len(rest) == 1 or anything:
        return Intent(Kind.ANSWER, rest[0])
    if len(offered) == 1 and len(vocabulary.offered) > 1:
        return Intent(Kind.ANSWER, offered[0])
    return Intent(Kind.AMONG, options=tuple(reversed(rest[:2])))


def _point(pointer: Cue, vocabulary: Vocabulary) -> Intent | None:
    offered = vocabulary.offered
    if len(offered) < 2:
        return None
    if pointer is Cue.BOTH:
        if vocabulary.takes == 1:
            return Intent(Kind.AMONG, options=offered)
        return Intent(Kind.ANSWER, offered[0], terms=(offered[1].term,))
    place = _PLACES[pointer]
    return Intent(Kind.ANSWER, offered[place]) if place < len(offered) else None
