"""Labelled utterances in a back seat, at a question, from speakers whom the ear has not met."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from training.clips import Clip
from training.staging import Said, Stage, stretched
from voice_game.audio.samples import LISTENING_RATE as RATE
from voice_game.audio.samples import Samples
from voice_game.dialogue.games import Registry
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.turn import Ask

_MENUS = (
    "airport,pigeon", "beach,mountain,forest,city", "bunny,hot dog,license,key", "load,fly", "roll",
    "red,blue,green,yellow", "turtle,monkey", "pig,cat,duck", "yes,no", "one,two,three,four",
)  # fmt: skip
_SHORTEST_WORD = RATE * 3 // 10


@dataclass(frozen=True)
class Case:
    kind: str
    speaker: str
    ask: Ask
    said: str
    """What was meant, or nothing if it was not for the host."""
    audio: Samples
    span: tuple[int, int]
    lesson: tuple[str, Samples] | None = None
    """A term, and another sound that is first learnt as this child's way of saying it."""


class Cases:
    """Each method that is named for a kind makes one case of it."""

    def __init__(self, stage: Stage, registry: Registry) -> None:
        self._stage, self._registry = stage, registry
        self._asks: dict[tuple[str, ...], Ask] = {}
        self._made = [*stage.clips["kokoro"], *stage.clips["flite"]]
        self._words = [
            (clip, word)
            for source in ("children", "children", "adults", "books", "commands", "digits")
            for clip in stage.clips[source]
            for word in clip.words
            if word.end - word.start > _SHORTEST_WORD
            and len(word.sounds) > 1 + (len(word.text) < 3)
        ]
        self._children = [entry for entry in self._words if entry[0].source == "children"]

    def draw(self, rounds: int) -> Iterator[Case]:
        plan: dict[Callable[[], Case], int] = {
            self.word: 26, self.stray: 16, self.answer: 7, self.toddler: 7, self.command: 11,
            self.near_miss: 7, self.stop: 3, self.stop_over: 6, self.sentence: 9, self.chatter: 6,
            self.noise: 2, self.own_word: 4, self.other_word: 4,
        }  # fmt: skip
        return (make() for _ in range(rounds) for make, count in plan.items() for _ in range(count))

    def word(self) -> Case:
        clip, said = self._word()
        return self._case("word", clip, said, self._with(said.text), drawn_out=True)

    def stray(self) -> Case:
        return self._case("stray", *self._word(), self._menu(), drawn_out=True)

    def answer(self) -> Case:
        clip, said = self._line("answer", "word")
        return self._case("answer", clip, said, self._with(said.text))

    def toddler(self) -> Case:
        clip, said = self._line("toddler")
        return self._case("toddler", clip, said, self._with(said.text))

    def command(self) -> Case:
        return self._case("command", *self._line("command"), self._menu())

    def near_miss(self) -> Case:
        return self._case("near miss", *self._line("near miss", "word", "name"), self._menu())

    def sentence(self) -> Case:
        return self._case("sentence", *self._line("sentence"), self._menu())

    def stop(self) -> Case:
        clip = self._stage.pick(self._stage.stops)
        return self._case("stop", clip, self._stage.piece(clip), self._menu())

    def stop_over(self) -> Case:
        (clip, said), stop = self._word(), self._stage.piece(self._stage.pick(self._stage.stops))
        return self._case("stop over", clip, self._stage.over(said, stop), self._with(said.text))

    def chatter(self) -> Case:
        clip = self._stage.pick(
            self._stage.clips[self._stage.pick(("children", "adults", "books"))]
        )
        said = self._stage.cut(clip, clip.words[: self._stage.chance.integers(3, 9)])
        return self._case("chatter", clip, said._replace(text=""), self._menu())

    def noise(self) -> Case:
        clip = self._stage.pick(self._stage.clips[self._stage.pick(("crying", "sounds"))])
        return self._case("noise", clip, self._stage.piece(clip), self._menu())

    def own_word(self, same: bool = True) -> Case:
        """A word that a child says twice stands for her own name for something on the menu."""
        clip, word = self._stage.pick(self._children)
        hers = [(c, w) for c, w in self._children if c.speaker == clip.speaker and w is not word]
        if not (others := [(c, w) for c, w in hers if (w.text == word.text) == same]):
            return self.own_word(same)
        ask, (taught, example) = self._menu(), self._stage.pick(others)
        term, kind = ask.vocabulary.options[0].term, "own word" if same else "other word"
        case = self._case(kind, clip, self._stage.cut(clip, [word]), ask)
        lesson = self._case(kind, taught, self._stage.cut(taught, [example]), ask).audio
        return replace(case, said=ask.choices[0] if same else case.said, lesson=(term, lesson))

    def other_word(self) -> Case:
        return self.own_word(same=False)

    def _word(self) -> tuple[Clip, Said]:
        clip, word = self._stage.pick(self._children if self._stage.sometimes(0.6) else self._words)
        return clip, self._stage.cut(clip, [word])

    def _line(self, *kinds: str) -> tuple[Clip, Said]:
        voice = "kokoro" if self._stage.sometimes(0.6) else "flite"
        sources = [f"{voice} {kind}" for kind in kinds]
        clip = self._stage.pick([clip for clip in self._made if clip.source in sources])
        return clip, Said(clip.audio, clip.words[0].sounds, clip.text)

    def _menu(self) -> Ask:
        return self._ask(self._stage.pick(_MENUS).split(","))

    def _with(self, answer: str) -> Ask:
        others = (
            self._stage.pick(self._words)[1].text for _ in range(self._stage.chance.integers(1, 4))
        )
        menu = [*others] if self._stage.sometimes(0.6) else self._stage.pick(_MENUS).split(",")
        return self._ask(sorted({answer, *menu}))

    def _ask(self, menu: list[str]) -> Ask:
        if (choices := tuple(menu)) not in self._asks:
            self._asks[choices] = Ask("choice", None, choices, vocabulary_for(menu, self._registry))
        return self._asks[choices]

    def _case(self, kind: str, clip: Clip, said: Said, ask: Ask, drawn_out: bool = False) -> Case:
        stage = self._stage
        voice = stage.retuned(said.audio, 1.12)
        if drawn_out and stage.sometimes(0.12):
            voice = stretched(voice, stage.chance.uniform(1.8, 2.8))
        lead = int(stage.chance.uniform(0.6, 1.2) * RATE)
        audio = stage.heard(voice, lead, lead + len(voice) + RATE * 3 // 2) * np.float32(0.5)
        return Case(kind, clip.speaker, ask, said.text, audio, (lead, lead + len(voice)))
