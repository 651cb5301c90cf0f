"""One question's phrases. They feed both the recogniser and the matcher, so they cannot drift."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

from voice_game.core import COLOURS, Option
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command, Intent
from voice_game.language.text import Words, child_sound, phrase_words, respellings
from voice_game.language.tokens import NO, YES, Cue, Token

_PICKING = (Cue.ARTICLE, Cue.WISH, Cue.NOT, Cue.FILLER)


@dataclass(frozen=True)
class Vocabulary:
    catalogue: Catalogue
    options: tuple[Option, ...]
    """Every legal answer, best first."""
    offered: tuple[Option, ...]
    """Those said aloud, in spoken order."""
    refused: tuple[str, ...] = ()
    previous: tuple[str, ...] = ()
    """The answers to the last choice, for "no, I said beach"."""
    names: Mapping[str, str] = field(default_factory=dict)
    takes: int = 1
    counting: bool = False
    """Children count up to a number: "one, two, three"."""
    games: tuple[str, ...] = ()
    """Those that the family could ask to change to."""
    latest: Intent | None = None
    """The request that the host has just answered, which "another one" or "no, Mia" builds on."""
    remembered: frozenset[str] = frozenset()
    """The words in the names of those who have played before."""
    in_a_house: bool = False

    @property
    def just_named(self) -> str:
        """The seat whose name may be about to be put right."""
        naming = self.latest and self.latest.command is Command.NAME_SEAT
        return "".join(self.latest.terms) if self.latest and naming else ""

    def find(self, term: str) -> Option | None:
        """The option that a term picks; one that was offered wins a shared alias."""
        options = sorted(self.options, key=lambda option: option not in self.offered)
        picks = chain(
            (option for option in options if term == option.term),
            (option for option in options if term in option.also),
            (option for option in options if term in option.ahead),
        )
        return next(picks, None)

    def only(self, term: str) -> Option | None:
        """The option that a term picks, unless it could as well be another."""
        named = [option for option in self.options if term == option.term]
        fitting = named or [o for o in self.options if term in (*o.also, *o.ahead)]
        return fitting[0] if len(fitting) == 1 else None

    def concerns(self, term: str) -> bool:
        return bool(self.find(term)) or term in self.refused or term in self.previous

    def is_english(self, word: str) -> bool:
        return self.catalogue.classifier.knows(word)

    def is_a_stranger(self, token: Token) -> bool:
        """Whether the word is the name of somebody who has no seat."""
        return token.cue is Cue.UNKNOWN and self._is_a_name(token.words[0])

    def _is_a_name(self, word: str) -> bool:
        return word in self.catalogue.first_names or word in self.remembered

    def seat_of(self, name: Words) -> str:
        return self._players.get(name, "")

    def clue(self, said: Words) -> str | None:
        """The term of the one option that these words describe."""
        forms = {word.removesuffix(end) for word in said for end in ("", "ing", "es", "s", "y")}
        terms = {term for o in self.options for term in (o.term, *o.also, *o.ahead)}
        fitting = [term for term in terms if forms & {*self.catalogue.term(term).clues}]
        return fitting[0] if len(fitting) == 1 else None

    def spot(self, said: Words) -> list[Token]:
        """Cut an utterance into known phrases. Long ones win, and then those that mean most."""
        said = tuple(self._spelt_out(said))
        best: dict[int, tuple[float, tuple[Token, ...]]] = {len(said): (0, ())}
        for start in reversed(range(len(said))):
            ends = range(min(len(said), start + self._longest), start, -1)
            known = filter(None, (self._tokens.get(said[start:end]) for end in ends))
            cuts = (
                (_weight(token) + score, (token, *rest))
                for token in (*known, self.word(said[start]))
                for score, rest in [best[start + len(token.words)]]
            )
            best[start] = max(cuts, key=lambda cut: cut[0])
        tokens = best[0][1]
        return [
            self._as_a_name(token, tokens[:at], tokens[at + 1 :]) for at, token in enumerate(tokens)
        ]

    def _as_a_name(self, token: Token, before: Sequence[Token], after: Sequence[Token]) -> Token:
        """A child may be called Kitty, Skip or Will. The word is her name unless it is picked."""
        if not (seat := self.seat_of(token.words)) or token.term == seat:
            return token._replace(player=seat)
        others = [t for t in (*before, *after) if t.cue not in (Cue.POLITE, Cue.HESITATION)]
        picked = bool(before) and before[-1].cue in _PICKING and others[-1:] == [before[-1]]
        ordering = token.cue is Cue.COMMAND and bool(after) and bool(self.seat_of(after[0].words))
        if picked or ordering or all(t.words == token.words for t in others):
            return token
        return Token(Cue.TERM, seat, not token.is_content, token.words, seat)

    def entries(self) -> Iterator[tuple[str, Token]]:
        """This question's own phrases. Where two are alike, the later one counts."""
        distant = (*self.previous, *self.refused, *(t for o in self.options for t in o.ahead))
        near = (*(t for o in self.options for t in o.also), *(o.term for o in self.options))
        for key in near:
            yield from _entries(self.catalogue.term(key).weak, Cue.TERM, key, weak=True)
        for key in dict.fromkeys(distant):
            if key not in self.catalogue.commands:
                yield from _entries(self.catalogue.term(key).heard, Cue.TERM, key)
        for key in near:
            yield from _entries(self.catalogue.term(key).heard, Cue.TERM, key)
        for option in self.options:
            if term := self.catalogue.term(option.term).heard:
                yield from _entries(term[:1], Cue.TERM, option.term)

    @cached_property
    def _players(self) -> dict[Words, str]:
        """Tom Reed answers to Tom, unless another player does, and A.J. to AJ."""
        whole = {phrase_words(name): colour for colour, name in self.names.items()}
        parts = Counter(part for name in whole for part in name)
        short = {
            (part,): colour
            for name, colour in whole.items()
            for part in ("".join(name), *(p for p in name if parts[p] == 1 and len(p) > 2))
        }
        return short | {(colour,): colour for colour in COLOURS} | whole

    @cached_property
    def _tokens(self) -> dict[Words, Token]:
        names = {name: Token(Cue.TERM, seat, False, name) for name, seat in self._players.items()}
        titles = _index(
            entry
            for game in self.games
            for entry in _entries(self.catalogue.term(game).heard, Cue.GAME, game)
        )
        names.pop((), None)
        return titles | names | _shared_index(self.catalogue) | _index(self.entries())

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._tokens))

    def _spelt_out(self, said: Words) -> Iterator[str]:
        """Gives "Leo is" for "Leo's"."""
        for word in said:
            bare = word.removesuffix("s")
            named = self.seat_of((bare,)) or (self._is_a_name(bare) and not self._is_a_name(word))
            shortened = word != bare and named and (word,) not in self._tokens
            yield from (bare, "is") if shortened else (word,)

    def word(self, word: str) -> Token:
        for spelling in (word, *respellings(word)):
            token = self._tokens.get((spelling,))
            # "Is" is no plural of "I".
            a_thing = token and token.cue is Cue.TERM and len(spelling) > 1
            if token and (spelling == word or a_thing or len(spelling) + 1 < len(word)):
                return token._replace(words=(word,), player=self.seat_of((spelling,)))
        term = self._as_a_child_says.get(child_sound(word))
        return Token(Cue.TERM, term, True, (word,)) if term else Token(Cue.UNKNOWN, words=(word,))

    @cached_property
    def _as_a_child_says(self) -> dict[str, str]:
        return {
            child_sound(phrase.replace(" ", "")): option.term
            for option in reversed(self.options)
            for phrase in self.catalogue.term(option.term).heard
        }


def shared_entries(catalogue: Catalogue) -> Iterator[tuple[str, Token]]:
    """The phrases that are listened for at every question."""
    for cue, phrases in catalogue.cues.items():
        yield from _entries(phrases, Cue[cue.upper()])
    for key in (YES, NO, *COLOURS):
        yield from _entries(catalogue.term(key).heard, Cue.TERM, key)
    for key in catalogue.commands:
        yield from _entries(catalogue.term(key).weak, Cue.COMMAND, key, weak=True)
        yield from _entries(catalogue.term(key).heard, Cue.COMMAND, key)


@lru_cache(maxsize=16)
def _shared_index(catalogue: Catalogue) -> dict[Words, Token]:
    return _index(shared_entries(catalogue))


def _index(entries: Iterable[tuple[str, Token]]) -> dict[Words, Token]:
    return {phrase_words(phrase): token for phrase, token in entries if token.words}


def _entries(
    phrases: Iterable[str], cue: Cue, term: str = "", weak: bool = False
) -> Iterator[tuple[str, Token]]:
    return ((p, Token(cue, term, weak, phrase_words(p))) for p in phrases)


def _weight(token: Token) -> float:
    """A refusal keeps its words, or "no more jokes" would be "no", and then "more jokes"."""
    return len(token.words) ** 2 + (0.6 if token.cue is Cue.NOT else token.is_content / 2)
