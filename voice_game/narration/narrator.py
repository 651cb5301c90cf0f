"""Turns events and prompt keys into lines to say.

A template is cut into sounds and sentences *before* any value goes in, so a player's name is
only ever text.
"""

import re
import string
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, Literal

from voice_game.core import Event, Option
from voice_game.language.catalogue import Catalogue, Wording
from voice_game.language.catalogue import Moment as Moment
from voice_game.language.text import number
from voice_game.narration import deck

# A line is familiar, and its brief form is used, after this many hearings.
FAMILIAR = 2
# Extras are left out of a speech that would be longer than this.
WORDS_IN_A_SPEECH = 35
# A part of a template that starts so refers to other lines, to them as an extra, or to a moment.
MARKS = "+~?"
# One count holds both which tale is being told, and how many of its steps have been.
_STEPS_IN_A_TALE = 100

Fields = Mapping[str, Any]


@dataclass(frozen=True)
class Line:
    """One sentence, one sound, or the mark of a moment at which children could join in."""

    text: str = ""
    sound: str = ""
    speaker: Literal["host", "character"] = "host"
    role: Literal["news", "extra", "question"] = "news"
    """An early answer cuts off everything but the news."""
    moment: Moment | None = None
    dealt: tuple[str, ...] | None = field(default=None, compare=False, repr=False)
    """On the first line of an extra: the decks to give cards back to, should it go unsaid."""


class Spoken(str):
    """Words that go into a template as they are."""


class Narrator:
    def __init__(
        self, catalogue: Catalogue, told: Counter[str], names: Mapping[str, str], scope: str = ""
    ) -> None:
        self.catalogue = catalogue
        self.names = names
        self.terse, self.contest, self.in_a_house = False, True, False
        self.young: Collection[str] = ()
        self.older: Collection[str] = ()
        self.asleep: Collection[str] = ()
        self._told = told
        self._scope = scope
        self._counted: list[str] = []

    def say(self, key: str, /, **fields: Any) -> list[Line]:
        return self.tell(f"say.{key}", fields)

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        unsaid = () if self.contest else self.catalogue.lists["contest"]
        told = (event for event in events if event.key() not in unsaid)
        return [line for e in told for line in self.tell(f"events.{e.key()}", vars(e))]

    def tell(self, key: str, fields: Fields) -> list[Line]:
        wording = self.catalogue.wordings[key]
        if self.in_a_house and wording.house:
            wording = Wording(wording.house)
        times = self._count(key)
        variants = wording.say
        if wording.brief and (self.terse or times >= FAMILIAR):
            variants = wording.brief
        about = {x for v in fields.values() for x in (v if isinstance(v, tuple) else [v])}
        variants = (about & {*self.young} and wording.young) or variants
        variants = (about & {*self.asleep} and wording.asleep) or variants
        template = variants[deck.card(key, len(variants), times)] if variants else ""
        lines = self.render(template, fields)
        if wording.teach and not times:
            return lines + self.render(wording.teach[0], fields)
        if wording.extra and (times + 1) % wording.every == 0:
            lines += self._as_extra(lambda: self._deal(f"{key}.extra", wording.extra, fields))
        return lines

    def invite(self, moment: Moment, leader: str, everyone: bool, by: str = "setup") -> list[Line]:
        """Set a moment up, or give its clue, and ask for the shout."""
        lines = self._part(moment, by)
        who = self.tell(f"lines.{'everyone' if everyone else 'leader'}", {"player": leader})
        asking = self._part(moment, "ask", who=Spoken(who[0].text))
        return lines + [replace(line, role="question") for line in asking]

    def respond(self, moment: Moment, how: str) -> list[Line]:
        """`how` is shout, yes, right, silence or next_clue."""
        if how == "yes" and f"moments.{moment.name}.yes" not in self.catalogue.wordings:
            how = "shout"
        return self._part(moment, how)

    def without(self, moment: Moment) -> list[Line]:
        """What is said in place of a moment that is not taken."""
        return self._part(moment, "without")

    def chapter(self, tale: str) -> int:
        """Which of these tales is being told."""
        key = f"tales.{tale}"
        dealt = max(0, self._told[self._scoped(key)] - 1)
        return deck.card(key, len(self.catalogue.tales[tale]), dealt)

    def postcard(self, player: str, writer: str, chapter: int) -> list[Line]:
        """The last part of a tale, told in a later game."""
        tales = self.catalogue.tales.get(writer, ())
        if chapter >= len(tales):
            return []
        arrival = self.say("postcard", player=player, writer=writer)
        return arrival + self.render(tales[chapter][-1], {})

    def offer(self, options: Sequence[Option], manner: str = "") -> Spoken:
        """The options as "a, or b". A style may have a `short` manner, and one for the `older`."""
        styles = self.catalogue.styles
        usual = (styles["plain"] if manner == "short" else styles[o.style] for o in options)
        said = [
            self._fill(styles.get(f"{option.style}_{manner}", style), {"it": option.term})
            for option, style in zip(options, usual, strict=True)
        ]
        return Spoken(", or ".join(filter(None, [", ".join(said[:-1]), said[-1]])))

    def render(self, template: str, fields: Fields) -> list[Line]:
        lines = []
        for part in parts(template):
            if part[0] in MARKS:
                lines += self._refer(part[0], part[1:].format_map(fields), fields)
                continue
            for line in parse(part):
                text = self._fill(line.text, fields)
                lines.append(replace(line, text=text[:1].upper() + text[1:]))
        return lines

    def _refer(self, mark: str, name: str, fields: Fields) -> list[Line]:
        if mark == "?":
            moment = replace(self.catalogue.moments[name], fields=tuple(fields.items()))
            return [Line(moment=moment)]
        if mark == "~":
            return self._as_extra(lambda: self._refer("+", name, fields))
        name, _, part = name.partition(":")
        return self._tale(name, part, fields) if part else self.tell(f"lines.{name}", fields)

    def _tale(self, name: str, part: str, fields: Fields) -> list[Line]:
        """Part 1 deals a tale, and the others go on with it, each once.

        `last` is its ending, and `next` is whichever step between the two is due.
        """
        key, tales = f"tales.{name}", self.catalogue.tales[name]
        if part == "1":
            return self._deal(key, [tale[0] for tale in tales], fields)
        begun, latest = self._told[self._scoped(key)], self._scoped(f"{key}:{part}")
        tale = tales[self.chapter(name)]
        if part == "next":
            self._told[latest] = max(self._told[latest], begun * _STEPS_IN_A_TALE)
            step = 1 + self._told[latest] % _STEPS_IN_A_TALE
            if not begun or step >= len(tale) - 1:
                return []
            self._count(f"{key}:{part}")
            return self.render(tale[step], fields)
        if self._told[latest] >= begun:
            return []
        self._told[latest] = begun
        return self.render(tale[-1 if part == "last" else int(part) - 1], fields)

    def _part(self, moment: Moment, part: str, **more: Any) -> list[Line]:
        key = f"moments.{moment.name}.{part}"
        return self.tell(key, dict(moment.fields) | more) if key in self.catalogue.wordings else []

    def _count(self, key: str) -> int:
        """Notes one more telling, and returns how many came before."""
        self._counted.append(scoped := self._scoped(key))
        self._told[scoped] += 1
        return self._told[scoped] - 1

    def _scoped(self, key: str) -> str:
        return key if key.partition(":")[0] in self.catalogue.shared_tales else self._scope + key

    def _deal(self, key: str, cards: Sequence[str], fields: Fields) -> list[Line]:
        return self.render(cards[deck.card(key, len(cards), self._count(key))], fields)

    def _as_extra(self, telling: Callable[[], list[Line]]) -> list[Line]:
        if self.terse:
            return []
        before = len(self._counted)
        lines = [replace(line, role="extra", dealt=None) for line in telling()]
        return [replace(line, dealt=tuple(self._counted[before:])) for line in lines[:1]] + lines[
            1:
        ]

    def _fill(self, template: str, fields: Fields) -> str:
        return "".join(
            literal + (self._word(fields[name], form or "", fields) if name else "")
            for literal, name, form, _ in string.Formatter().parse(template)
        )

    def _word(self, value: Any, form: str, fields: Fields) -> str:
        """Forms: `the` adds the article, `many` is plural, `of=x` counts x."""
        if isinstance(value, tuple):
            said = [self._word(item, form, fields) for item in value]
            return " and ".join(filter(None, [", ".join(said[:-1]), said[-1]]))
        if isinstance(value, int):
            if not form.startswith("of="):
                return number(value)
            thing = self.catalogue.term(fields.get(form[3:], form[3:]))
            return (
                f"{number(value) if value else 'no'} {thing.name if value == 1 else thing.plural}"
            )
        if isinstance(value, Spoken):
            return value
        if form == "colour":
            return self.catalogue.term(value).name
        if form == "many":
            return self.catalogue.term(value).plural
        name = self.names.get(value) or self.catalogue.term(value).name
        return f"the {name}" if form == "the" else name


def parts(template: str) -> list[str]:
    return list(filter(None, map(str.strip, template.split("|"))))


def parse(template: str) -> Iterator[Line]:
    """A template's own sounds and sentences. `*name*` is a sound; `> words` are the character's."""
    for part in parts(template):
        if part.startswith("*"):
            yield Line(sound=part.strip("*"))
        elif part[0] not in MARKS:
            for sentence in re.split(r"(?<=[.!?])\s+", part.removeprefix(">").strip()):
                yield Line(sentence, speaker="character" if part.startswith(">") else "host")


def within_attention_span(lines: Sequence[Line], told: Counter[str] | None = None) -> list[Line]:
    """Leaves out extras, the last first, until the speech fits. Their cards go back in `told`."""
    kept = [line for line in lines if not line.moment]
    for start in reversed(range(len(kept))):
        if sum(len(line.text.split()) for line in kept) <= WORDS_IN_A_SPEECH:
            break
        if kept[start].role == "extra" and (dealt := kept[start].dealt) is not None:
            rest = dropwhile(lambda x: x.role == "extra" and x.dealt is None, kept[start + 1 :])
            kept[start:] = rest
            if told is not None:
                told.subtract(dealt)
    return kept
