"""One question's phrases. They feed both the recogniser and the matcher, so they cannot drift."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain

from voice_game.core import COLOURS, Option
from voice_game.language.catalogue import Catalogue
from voice_game.language.text import Words, child_sound, phrase_words, respellings, stems
from voice_game.language.tokens import NO, YES, Cue, Token

_MOST_WORDS_BETWEEN = 3
_LIGHT = (Cue.FILLER, Cue.POLITE, Cue.ARTICLE, Cue.POSSESSIVE, Cue.ADJECTIVE, Cue.LAST)
_MAY_BE_A_NAME = (Cue.FILLER, Cue.POLITE, Cue.EXCLAMATION, Cue.ADJECTIVE, Cue.PERSON, Cue.ASIDE)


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
    just_named: str = ""
    """The seat whose name may be about to be put right."""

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

    def is_everyday(self, word: str) -> bool:
        return any(form in self.catalogue.everyday for form in (word, *stems(word)))

    def knows(self, word: str) -> bool:
        """Whether it is part of any phrase."""
        return word in self._words

    def spot(self, said: Words) -> list[Token]:
        """Cut an utterance into known phrases. Long ones win, and then those that mean most."""
        said = self._rejoined(tuple(self._spelt_out(said)))
        best: dict[int, tuple[float, tuple[Token, ...]]] = {len(said): (0, ())}
        for start in reversed(range(len(said))):
            ends = range(min(len(said), start + self._longest), start, -1)
            known = filter(None, (self._tokens.get(said[start:end]) for end in ends))
            cuts = (
                (len(token.words) ** 2 + token.is_content / 2 + score, (token, *rest))
                for token in (*known, self.word(said[start]))
                for score, rest in [best[start + len(token.words)]]
            )
            best[start] = max(cuts, key=lambda cut: cut[0])
        return [t._replace(player=self._players.get(t.words, t.player)) for t in best[0][1]]

    def entries(self) -> Iterator[tuple[str, Token]]:
        """This question's own phrases. Where two are alike, the later one counts."""
        distant = (*self.previous, *self.refused, *(t for o in self.options for t in o.ahead))
        near = (*(t for o in self.options for t in o.also), *(o.term for o in self.options))
        for key in near:
            yield from _entries(self.catalogue.term(key).loose, Cue.TERM, key, loose=True)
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
        named = {phrase_words(name): colour for colour, name in self.names.items()}
        return {(colour,): colour for colour in COLOURS} | named

    @cached_property
    def _tokens(self) -> dict[Words, Token]:
        shared = _shared_index(self.catalogue)
        # A name such as Will is an everyday word too.
        names = {
            name: Token(Cue.TERM, colour, known is not None and known.cue is not Cue.PERSON, name)
            for name, colour in self._players.items()
            if name and ((known := shared.get(name)) is None or known.cue in _MAY_BE_A_NAME)
        }
        titles = _index(
            entry
            for game in self.games
            for entry in _entries(self.catalogue.term(game).heard, Cue.GAME, game)
        )
        return titles | shared | names | _index(self.entries())

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._tokens))

    def _spelt_out(self, said: Words) -> Iterator[str]:
        """Gives "Leo is" for "Leo's", and "mind stop" for "mind stopping"."""
        for at, word in enumerate(said):
            bare = word.removesuffix("s")
            known = self._tokens.get((bare,))
            someone = any(name[-1:] == (bare,) for name in self._players)
            someone |= bool(known and known.cue is Cue.PERSON and not self.counting)
            if someone and word != bare and (word,) not in self._tokens:
                yield from (bare, "is")
                continue
            verbs = stems(word) if word.endswith("ing") and "mind" in said[:at][-2:] else ()
            yield next((verb for verb in verbs if self.knows(verb)), word)

    def _rejoined(self, said: Words) -> Words:
        """Gives "take back that move" for "take that move back"."""
        for end, particle in enumerate(said):
            if particle not in self.catalogue.listening["particles"]:
                continue
            for start in reversed(range(max(0, end - 1 - _MOST_WORDS_BETWEEN), end)):
                whole = self._tokens.get((said[start], particle))
                if whole and whole.cue is Cue.COMMAND and not whole.loose:
                    said = (*said[:start], *whole.words, *said[start + 1 : end], *said[end + 1 :])
                    break
                between = self.word(said[start])
                if between.cue not in _LIGHT and not between.player:
                    break
        return said

    @cached_property
    def _words(self) -> set[str]:
        return {word for phrase in self._tokens for word in phrase}

    def word(self, word: str) -> Token:
        for spelling in (word, *respellings(word)):
            if token := self._tokens.get((spelling,)):
                return token._replace(words=(word,), player=self._players.get((spelling,), ""))
        if (undone := self._tokens.get((word.removeprefix("un"),))) and undone.term == "pause":
            return self._tokens[phrase_words(self.catalogue.term("resume").name)]._replace(
                words=(word,)
            )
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
        yield from _entries(phrases, Cue(cue))
    for key in (YES, NO, *COLOURS):
        yield from _entries(catalogue.term(key).heard, Cue.TERM, key)
    for key in catalogue.commands:
        yield from _entries(catalogue.term(key).loose, Cue.COMMAND, key, loose=True)
        yield from _entries(catalogue.term(key).heard, Cue.COMMAND, key)


@lru_cache(maxsize=16)
def _shared_index(catalogue: Catalogue) -> dict[Words, Token]:
    return _index(shared_entries(catalogue))


def _index(entries: Iterable[tuple[str, Token]]) -> dict[Words, Token]:
    return {phrase_words(phrase): token for phrase, token in entries if token.words}


def _entries(
    phrases: Iterable[str], cue: Cue, term: str = "", loose: bool = False
) -> Iterator[tuple[str, Token]]:
    return ((p, Token(cue, term, loose, phrase_words(p))) for p in phrases)
