"""Turns events and prompt keys into lines to say.

A template is cut into sounds and sentences *before* any value goes in, so a player's name is
only ever text.
"""

import re
import string
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from voice_game.core import Event, Option
from voice_game.language.catalogue import Catalogue, Wording
from voice_game.language.text import number

# A line is familiar, and its brief form is used, after this many hearings.
FAMILIAR = 4
# Extras come every other time at first, then more rarely.
EXTRA_EVERY, RARE_EXTRA_EVERY, EXTRAS_THIN_AFTER = 2, 4, 12
# Extras are left out of a speech that would be longer than this.
WORDS_IN_A_SPEECH = 30


@dataclass(frozen=True)
class Line:
    """One sentence, or one sound."""

    text: str = ""
    sound: str = ""
    speaker: Literal["host", "character"] = "host"
    role: Literal["news", "extra", "question"] = "news"
    """An early answer cuts off everything but the news."""


class Spoken(str):
    """Words that go into a template as they are."""


class Narrator:
    def __init__(
        self, catalogue: Catalogue, told: Counter[str], names: Mapping[str, str], scope: str = ""
    ) -> None:
        self.catalogue = catalogue
        self.names = names
        self.terse = False
        self._told = told
        self._scope = scope

    def say(self, key: str, /, **fields: Any) -> list[Line]:
        return self.tell(f"say.{key}", fields)

    def narrate(self, events: Sequence[Event]) -> list[Line]:
        return [line for e in events for line in self.tell(f"events.{e.key()}", vars(e))]

    def tell(self, key: str, fields: Mapping[str, Any]) -> list[Line]:
        wording = self.catalogue.wordings[key]
        times = self._told[self._scope + key]
        self._told[self._scope + key] += 1
        variants = wording.say
        if wording.brief and (self.terse or times >= FAMILIAR):
            variants = wording.brief
        lines = self.render(variants[times % len(variants)], fields) if variants else []
        if wording.teach and not times:
            return lines + self.render(wording.teach[0], fields)
        extra = self.render(self._extra(wording, times), fields)
        return lines + [replace(line, role="extra") for line in extra]

    def offer(self, options: Sequence[Option], plainly: bool = False) -> Spoken:
        """The options as "a, or b"."""
        styles = self.catalogue.styles
        if plainly:
            styles = {style: styles.get(f"{style}_short", styles["plain"]) for style in styles}
        said = [self._fill(styles[o.style], {"it": o.term}) for o in options]
        return Spoken(", or ".join(filter(None, [", ".join(said[:-1]), said[-1]])))

    def render(self, template: str, fields: Mapping[str, Any]) -> list[Line]:
        lines = []
        for line in parse(template):
            text = self._fill(line.text, fields)
            lines.append(replace(line, text=text[:1].upper() + text[1:]))
        return lines

    def _extra(self, wording: Wording, times: int) -> str:
        every = EXTRA_EVERY if times < EXTRAS_THIN_AFTER else RARE_EXTRA_EVERY
        if self.terse or not wording.extra or times % every != 1:
            return ""
        early = min(times, EXTRAS_THIN_AFTER)
        used = early // EXTRA_EVERY + (times - early) // RARE_EXTRA_EVERY
        return wording.extra[used % len(wording.extra)]

    def _fill(self, template: str, fields: Mapping[str, Any]) -> str:
        return "".join(
            literal + (self._word(fields[field], form or "", fields) if field else "")
            for literal, field, form, _ in string.Formatter().parse(template)
        )

    def _word(self, value: Any, form: str, fields: Mapping[str, Any]) -> str:
        """Forms: `the` adds the article, `run` only commas, `of=x` counts term or field x."""
        if isinstance(value, tuple):
            said = [self._word(item, form, fields) for item in value]
            if form == "run":
                return ", ".join(said)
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
        name = self.names.get(value) or self.catalogue.term(value).name
        return f"the {name}" if form == "the" else name


def parse(template: str) -> Iterator[Line]:
    """Parts are split by `|`. `*name*` is a sound, and `> words` are the character's."""
    for part in filter(None, map(str.strip, template.split("|"))):
        if part.startswith("*"):
            yield Line(sound=part.strip("*"))
            continue
        for sentence in re.split(r"(?<=[.!?])\s+", part.removeprefix(">").strip()):
            yield Line(sentence, speaker="character" if part.startswith(">") else "host")


def within_attention_span(lines: Sequence[Line]) -> list[Line]:
    if sum(len(line.text.split()) for line in lines) <= WORDS_IN_A_SPEECH:
        return list(lines)
    return [line for line in lines if line.role != "extra"]
