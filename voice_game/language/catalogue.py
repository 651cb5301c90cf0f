"""The prompt files, parsed: everything the host says or listens for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from voice_game.language.classifier import Classifier
from voice_game.language.text import number, phrase_words

# The entries of a moment that are not wordings.
_TRAITS = {
    "say",
    "big",
    "spare",
    "asked_for",
    "for_older",
    "unhurried",
    "answer",
    "among",
    "learns",
}


@dataclass(frozen=True)
class Term:
    name: str
    """Spoken by the host, and understood when said back."""
    heard: tuple[str, ...] = ()
    """Every phrase that means it, the name first."""
    weak: tuple[str, ...] = ()
    """Phrases that mean it only when nothing else in the utterance means anything."""
    plural: str = ""
    clues: tuple[str, ...] = ()
    """Words that describe it, as "curly" does the pig."""

    @classmethod
    def parse(cls, key: str, entry: Mapping[str, Any]) -> Self:
        name = entry.get("name", key.replace("_", " "))
        weak, clues = tuple(entry.get("weak", ())), tuple(entry.get("clues", "").split())
        heard = dict.fromkeys(
            p for p in (name.lower(), *entry.get("heard", ())) if p and p not in weak
        )
        return cls(name, tuple(heard), weak, entry.get("plural", f"{name}s"), clues)


@dataclass(frozen=True)
class Wording:
    say: tuple[str, ...] = ()
    """Variants, dealt like a deck."""
    brief: tuple[str, ...] = ()
    """Replaces `say` once the family knows it."""
    young: tuple[str, ...] = ()
    """Replaces both when it is about the youngest: smaller numbers, or none."""
    asleep: tuple[str, ...] = ()
    """Replaces them all when it is about a child who is not to be called on."""
    house: tuple[str, ...] = ()
    """Replaces all else on a smart speaker, which has a wake word and a "stop" of its own."""
    teach: tuple[str, ...] = ()
    """Follows `say` the first time only."""
    extra: tuple[str, ...] = ()
    """Jokes and colour: said now and then, when there is room."""
    every: int = 2
    """How often an extra comes."""

    @property
    def templates(self) -> tuple[str, ...]:
        special = (*self.young, *self.asleep, *self.house)
        return (*self.say, *self.brief, *special, *self.teach, *self.extra)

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
    say: str = ""
    """Something to shout."""
    big: bool = False
    """A high point, which is never passed over."""
    spare: bool = False
    """It breaks into a turn, so it is taken only for a child who has waited too long."""
    asked_for: bool = False
    """The family has requested it, so it is always taken."""
    for_older: bool = False
    """Something to work out, for the event's player if that is an older child."""
    fields: tuple[tuple[str, Any], ...] = ()
    """Those of the event that it came with."""
    unhurried: bool = False
    answer: str = ""
    """For a question with a right answer, the field that holds it."""
    among: str = ""
    """The entry of `[lists]` that the answer is one of, unless it is a number."""
    learns: bool = False
    """Whether a child's reply is kept as her way of saying the answer."""

    @property
    def right(self) -> str:
        value = dict(self.fields)[self.answer]
        return number(value) if isinstance(value, int) else str(value)


class Catalogue:
    """The host's prompts, with one game's laid over them."""

    def __init__(self, classifier: Classifier, *files: Mapping[str, Any]) -> None:
        self.classifier = classifier
        self.wordings: dict[str, Wording] = {}
        self.tales: dict[str, tuple[tuple[str, ...], ...]] = {}
        self.moments: dict[str, Moment] = {}
        self.terms: dict[str, Term] = {}
        self.styles: dict[str, str] = {}
        self.cues: dict[str, tuple[str, ...]] = {}
        self.listening: dict[str, tuple[str, ...]] = {}
        self.lists: dict[str, tuple[str, ...]] = {}
        self._things: list[str] = []
        self.commands: list[str] = []
        self.topics: list[str] = []
        self.ways: list[str] = []
        self.denials: dict[str, str] = {}
        """The commands that can be denied, each with the one that turns it off, if any does."""
        self.first_names = frozenset(name for file in files for name in file.get("names", ()))
        self.shared_tales = frozenset(f"tales.{name}" for name in files[0].get("tales", ()))
        """The host's own, which are dealt from one deck whatever the game."""
        for file in files:
            self._add(file)

    def term(self, key: str) -> Term:
        return self.terms.get(key) or Term.parse(key, {})

    def things_in(self, said: Sequence[str]) -> tuple[str, ...]:
        """Those that the host can say something about, among these words."""
        text = f" {' '.join(word.removesuffix('s') for word in said)} "
        return tuple(
            thing
            for thing in self._things
            for phrase in self.term(thing).heard
            if f" {' '.join(word.removesuffix('s') for word in phrase_words(phrase))} " in text
        )

    def _add(self, file: Mapping[str, Any]) -> None:
        for section in ("say", "events", "lines", "offers", "chat", "things", "pictures", "retold"):
            for key, entry in file.get(section, {}).items():
                self.wordings[f"{section}.{key}"] = Wording.parse(entry)
        for kind, parts in file.get("questions", {}).items():
            for part, entry in parts.items():
                self.wordings[f"questions.{kind}.{part}"] = Wording.parse(entry)
        for name, entry in file.get("moments", {}).items():
            self.moments[name] = Moment(name, **{k: entry[k] for k in _TRAITS if k in entry})
            for part in entry.keys() - _TRAITS:
                self.wordings[f"moments.{name}.{part}"] = Wording.parse(entry[part])
        for animal, clues in file.get("riddles", {}).items():
            self.lists["riddles"] = (*self.lists.get("riddles", ()), animal)
            self.terms.setdefault(animal, Term.parse(animal, {}))
            self.wordings |= {f"lines.{animal}_{n}": Wording((c,)) for n, c in enumerate(clues)}
        self.tales |= {key: tuple(map(tuple, t)) for key, t in file.get("tales", {}).items()}
        for section in ("terms", "commands", "topics", "ways"):
            self.terms |= {key: Term.parse(key, e) for key, e in file.get(section, {}).items()}
        self.commands += (
            key for part in ("commands", "topics", "ways") for key in file.get(part, ())
        )
        self.ways += file.get("ways", ())
        self.denials |= file.get("denials", {}) | dict.fromkeys(file.get("ways", ()), "")
        self.topics += file.get("topics", ())
        self._things[:0] = file.get("things", ())
        self.styles |= file.get("options", {})
        for section, lists in (
            ("cues", self.cues),
            ("listening", self.listening),
            ("lists", self.lists),
        ):
            for key, phrases in file.get(section, {}).items():
                lists[key] = (*lists.get(key, ()), *phrases)
