"""The prompt files, parsed: everything the host says or listens for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

# The entries of a moment that are not wordings.
_TRAITS = {"say", "big", "spare"}


@dataclass(frozen=True)
class Term:
    name: str
    """Spoken by the host, and understood when said back."""
    heard: tuple[str, ...] = ()
    """Every phrase that means it, the name first."""
    loose: tuple[str, ...] = ()
    """Phrases that mean it only when nothing else in the utterance means anything."""
    plural: str = ""

    @classmethod
    def parse(cls, key: str, entry: Mapping[str, Any]) -> Self:
        name = entry.get("name", key.replace("_", " "))
        loose = tuple(entry.get("loose", ()))
        heard = dict.fromkeys(p for p in (name.lower(), *entry.get("heard", ())) if p not in loose)
        return cls(name, tuple(heard), loose, entry.get("plural", f"{name}s"))


@dataclass(frozen=True)
class Clue:
    words: tuple[frozenset[str], ...]
    """One of each, in this order."""
    may_be_asked: bool

    @classmethod
    def parse(cls, text: str, sets: Mapping[str, str]) -> Self:
        """From "wrap|end {game}", where `game` is a set. A final "?" lets it be a question."""
        spelt_out = re.sub(r"{(\w+)}", lambda name: sets.get(name[1], name[0]), text)
        groups = spelt_out.removesuffix("?").replace("'", "").split()
        return cls(tuple(frozenset(group.split("|")) for group in groups), text.endswith("?"))


@dataclass(frozen=True)
class Wording:
    say: tuple[str, ...] = ()
    """Variants, dealt like a deck."""
    brief: tuple[str, ...] = ()
    """Replaces `say` once the family knows it."""
    teach: tuple[str, ...] = ()
    """Follows `say` the first time only."""
    extra: tuple[str, ...] = ()
    """Jokes and colour: said now and then, when there is room."""
    every: int = 2
    """How often an extra comes."""

    @classmethod
    def parse(cls, entry: Any) -> Self:
        table = entry if isinstance(entry, Mapping) else {"say": entry}
        decks = {
            k: (v,) if isinstance(v, str) else tuple(v) for k, v in table.items() if k != "every"
        }
        return cls(**decks, every=table.get("every", cls.every))


@dataclass(frozen=True)
class Moment:
    """A chance for the children to join in."""

    name: str
    say: str
    """Something to shout."""
    big: bool = False
    """A high point, which is never passed over."""
    spare: bool = False
    """It breaks into a turn, so it is taken only for a child who has waited too long."""
    fields: tuple[tuple[str, Any], ...] = ()
    """Those of the event that it came with."""


class Catalogue:
    """The host's prompts, with one game's laid over them."""

    def __init__(self, *files: Mapping[str, Any]) -> None:
        self.wordings: dict[str, Wording] = {}
        self.tales: dict[str, tuple[tuple[str, ...], ...]] = {}
        self.moments: dict[str, Moment] = {}
        self.terms: dict[str, Term] = {}
        self.styles: dict[str, str] = {}
        self.cues: dict[str, tuple[str, ...]] = {}
        self.listening: dict[str, tuple[str, ...]] = {}
        self.clues: dict[str, tuple[Clue, ...]] = {}
        self._word_sets: dict[str, str] = {}
        self.commands: list[str] = []
        self.topics: list[str] = []
        self.everyday = frozenset(word for file in files for word in file.get("everyday", ()))
        self.first_names = frozenset(name for file in files for name in file.get("names", ()))
        for file in files:
            self._add(file)

    def term(self, key: str) -> Term:
        return self.terms.get(key) or Term.parse(key, {})

    def _add(self, file: Mapping[str, Any]) -> None:
        for section in ("say", "events", "lines"):
            for key, entry in file.get(section, {}).items():
                self.wordings[f"{section}.{key}"] = Wording.parse(entry)
        for kind, parts in file.get("questions", {}).items():
            for part, entry in parts.items():
                self.wordings[f"questions.{kind}.{part}"] = Wording.parse(entry)
        for name, entry in file.get("moments", {}).items():
            self.moments[name] = Moment(name, **{k: entry[k] for k in _TRAITS if k in entry})
            for part in entry.keys() - _TRAITS:
                self.wordings[f"moments.{name}.{part}"] = Wording.parse(entry[part])
        self.tales |= {key: tuple(map(tuple, t)) for key, t in file.get("tales", {}).items()}
        for section in ("terms", "commands", "topics"):
            self.terms |= {key: Term.parse(key, e) for key, e in file.get(section, {}).items()}
        self.commands += [*file.get("commands", ()), *file.get("topics", ())]
        self.topics += file.get("topics", ())
        self._word_sets |= file.get("word_sets", {})
        for key, clues in file.get("clues", {}).items():
            parsed = (Clue.parse(clue, self._word_sets) for clue in clues)
            self.clues[key] = (*self.clues.get(key, ()), *parsed)
        self.styles |= file.get("options", {})
        for section, lists in (("cues", self.cues), ("listening", self.listening)):
            for key, phrases in file.get(section, {}).items():
                lists[key] = (*lists.get(key, ()), *phrases)
