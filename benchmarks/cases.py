"""Labelled utterances, staged in a back seat, for fitting the decider and for measuring it.

Speakers and sounds are dealt into folds, and a case takes both from one fold. So weights that were
fitted without a fold have met neither its voices nor its noises.
"""

import zlib
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from benchmarks.cabin import CONDITIONS, retuned, staged
from benchmarks.common import clips
from tests.support.sayings import USUAL
from tests.support.scenes import SCENES, asleep, registry
from tests.support.speakers import SPEAKERS, spoken
from voice_game.audio import samples
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE
from voice_game.dialogue.turn import Ask
from voice_game.listening.expectation import Expectation
from voice_game.listening.features import meaning
from voice_game.menus import vocabulary_for
from voice_game.registry import chatter_words

FOLDS, ROUNDS = 4, 60
_ADULT_MENUS = ("yes no", "one two three four", "forward backward", "go stay")
_UNFINISHED = ("um", "uh", "i want", "not the", "i don't want to", "can i have the", "{it} no")
_CALLS = ("let's play a game", "can we play a game", "i want to play again", "wake up")
# Piper is slow, so it says only what it has said before for other benchmarks.
_QUICK_VOICES = [name for name, (engine, *_) in SPEAKERS.items() if engine == "flite"]


@dataclass
class Case:
    trial: str
    condition: str
    fold: int
    menu: object
    """The name of a scene, or a list of choices."""
    said: str
    """Empty if nobody speaks nearby."""
    meant: bool
    """Whether it is for the host."""
    span: tuple = ()
    """The seconds at which the voice starts and ends."""
    looks: list = field(default_factory=list)
    """For each decoding: `at` what second, its `evidence`, and whether it was `final`."""

    @property
    def expected(self):
        return _expectation(self.menu if isinstance(self.menu, str) else tuple(self.menu))

    @property
    def wanted(self):
        return meaning(self.expected.read(self.said)) if self.meant else None


@cache
def _expectation(menu):
    if isinstance(menu, str):
        return Expectation((asleep if menu == "asleep" else SCENES[menu])().ask)
    return Expectation(Ask("choice", None, (), vocabulary_for(menu, registry())))


def _spoken_span(voice):
    """Without the silence that a clip has at each end."""
    blocks = np.diff(voice[: len(voice) // BLOCK * BLOCK].reshape(-1, BLOCK))
    levels = np.square(blocks).sum(axis=1)
    loud = np.flatnonzero(levels > levels.max() / 100)
    return loud[0] * BLOCK_S, (loud[-1] + 1) * BLOCK_S


class Stage:
    """Each method that is named for a trial makes one case of it, with the voice alone."""

    def __init__(self, recordings, seed):
        self._folder, self._chance = recordings, np.random.default_rng(seed)
        self._decks, self._folds = {}, {}
        self._clips = {}
        for name in ("children", "adults", "words"):
            found = list(clips(recordings, name))
            speakers = sorted({entry["speaker"] for entry, _ in found})
            self._folds |= {speaker: n % FOLDS for n, speaker in enumerate(speakers)}
            for entry, audio in found:
                kind = "chatter" if " " in entry["said"] else name
                self._clips.setdefault(kind, []).append((entry, audio))

    def case(self, trial, condition):
        speaker, menu, said, meant, voice = getattr(self, trial)()
        fold = self._folds.get(speaker, speaker) % FOLDS
        sounds = [s for kind in CONDITIONS[condition].sounds for s in self._sounds(kind)]
        sound = sounds[fold % len(sounds)] if sounds else None
        audio, start = staged(voice, CONDITIONS[condition], sound, self._chance)
        span = tuple(start + seconds for seconds in _spoken_span(voice))
        return Case(trial, condition, fold, menu, said, meant, span), audio

    def children(self):
        entry, audio = self._draw("children", self._clips["children"])
        return entry["speaker"], entry["choices"], entry["said"], True, audio

    def small_children(self):
        """The same children with higher voices, at menus of other lengths."""
        entry, audio = self._draw("small", self._clips["children"])
        others = [choice for choice in entry["choices"] if choice != entry["said"]]
        menu = sorted([entry["said"], *others[: self._chance.integers(1, 3)]])
        higher = samples.resample(audio, LISTENING_RATE * self._chance.uniform(1, 1.15), 16_000)
        return entry["speaker"], menu, entry["said"], True, higher

    def digits(self):
        entry, audio = self._draw("digits", self._clips["adults"])
        return entry["speaker"], entry["choices"], entry["said"], True, audio

    def adults(self):
        menus = {word: menu.split() for menu in _ADULT_MENUS for word in menu.split()}
        entry, audio = self._draw(
            "adults", [c for c in self._clips["words"] if c[0]["said"] in menus]
        )
        return entry["speaker"], menus[entry["said"]], entry["said"], True, audio

    def stop(self):
        entry, audio = self._draw(
            "stop", [c for c in self._clips["words"] if c[0]["said"] == "stop"]
        )
        return entry["speaker"], self._scene(), "stop", True, retuned(audio, self._chance, 1.1)

    def stray(self):
        """One word that is not on the menu. Some menus are of words of its own kind."""
        entry, audio = self._draw("stray", self._clips["children"] + self._clips["words"])
        others = [choice for choice in entry.get("choices", ()) if choice != entry["said"]]
        menu = others if others and self._chance.random() < 0.3 else self._scene()
        return self._unmeant(entry["speaker"], menu, entry["said"], audio) or self.stray()

    def chatter(self):
        entry, audio = self._draw("chatter", self._clips["chatter"])
        menu = self._pick([entry["choices"], self._scene(), self._scene(), "asleep"])
        return entry["speaker"], menu, entry["said"], False, audio

    def sentences(self):
        """Real voices saying something long that is on the menu."""
        entry, audio = self._draw("sentences", self._clips["chatter"])
        menu = [entry["said"], *self._pick(self._clips["children"])[0]["choices"][:2]]
        return entry["speaker"], menu, entry["said"], True, audio

    def no_words(self):
        kinds = ("crying", "crying", "sneeze", "dog", "kitchen", "rain")
        sounds = [entry for kind in kinds for entry in enumerate(self._sounds(kind))]
        fold, sound = self._draw("no_words", sounds)
        start = self._chance.integers(len(sound) // 4)
        return fold, self._scene(), "", False, retuned(sound[start:][:80_000], self._chance, 1.25)

    def game_words(self):
        scene = self._scene()
        return self._synthetic(scene, self._pick(_expectation(scene).answers))

    def commands(self):
        scene = self._scene()
        catalogue = _expectation(scene).ask.vocabulary.catalogue
        heard = catalogue.term(self._pick(list(catalogue.commands))).heard
        return self._synthetic(scene, self._pick([heard[0], self._pick(heard)]))

    def one_word_commands(self):
        """Without enough of these, a lone word that is not an answer is learnt to be a stray."""
        scene = self._scene()
        catalogue = _expectation(scene).ask.vocabulary.catalogue
        lone = [p for c in catalogue.commands for p in catalogue.term(c).heard[:4] if " " not in p]
        return self._synthetic(scene, self._pick(lone), list(SPEAKERS))

    def phrases(self):
        if self._chance.random() < 0.5:
            scene, said, _ = self._draw("phrases", USUAL)
            return self._synthetic(scene, said, list(SPEAKERS))
        scene = self._scene()
        return self._synthetic(
            scene, self._pick([s for s in _expectation(scene).sentences if " " in s])
        )

    def reworded(self):
        """An answer among small words, in an order that no grammar lists."""
        scene = self._scene()
        cues = _expectation(scene).ask.vocabulary.catalogue.cues
        kinds = self._pick(
            ["wish", "wish article", "not", "not article", "filler wish", "filler not"]
        )
        opening = [self._pick(cues[kind]) for kind in kinds.split()]
        closing = [self._pick(cues["filler"])] * self._chance.integers(2)
        answer = self._pick(_expectation(scene).answers[:-1])
        return self._synthetic(scene, " ".join([*opening, answer, *closing]))

    def unfinished(self):
        scene = self._scene()
        said = self._pick(_UNFINISHED).replace("{it}", _expectation(scene).answers[0])
        return self._synthetic(scene, said)

    def calls(self):
        return self._synthetic("asleep", self._pick(_CALLS))

    def remarks(self):
        """Everyday words in synthetic voices, so that a clear voice is no sign of an answer."""
        scene = self._pick([self._scene(), self._scene(), self._scene(), "asleep"])
        pools = (chatter_words(), chatter_words(), _expectation(scene).phrases)
        count = self._pick([1, 1, 1, 2, 3, 4])
        said = " ".join(self._pick(self._pick(pools[: 1 + count])) for _ in range(count))
        speaker, *_, audio = self._synthetic(scene, said)
        return self._unmeant(speaker, scene, said, audio) or self.remarks()

    def _synthetic(self, scene, said, voices=_QUICK_VOICES):
        voice = self._pick(voices)
        audio = retuned(spoken(said, voice), self._chance, 1.12)
        return zlib.crc32(SPEAKERS[voice][1].encode()), scene, said, True, audio

    def _unmeant(self, speaker, menu, said, audio):
        fair = Case("", "", 0, menu, said, True).wanted
        return None if fair else (speaker, menu, said, False, audio)

    @cache  # noqa: B019 (a stage lasts as long as its script)
    def _sounds(self, kind):
        if kind != "talk":
            paths = sorted((self._folder / "sounds").glob(f"{kind}-*.flac"))
            return [samples.read(path, LISTENING_RATE) for path in paths]
        talk = [
            (self._folds[e["speaker"]], a)
            for e, a in self._clips["chatter"]
            if "age" not in e or e["age"] > 15
        ]
        return [np.concatenate([a for own, a in talk if own == fold]) for fold in range(FOLDS)]

    def _scene(self):
        return self._pick(list(SCENES))

    def _pick(self, items):
        return items[self._chance.integers(len(items))]

    def _draw(self, name, items):
        """Every item comes up once before any comes up again."""
        deck = self._decks.setdefault(name, [])
        deck += [] if deck else list(self._chance.permutation(len(items)))
        return items[deck.pop()]


_ANY = ("car", "car", "car", "quiet", *CONDITIONS)
_PLAIN = ("car", "quiet")
# For each round: the trial, how many cases, and the conditions that they take in turn.
PLAN = (
    ("children", 32, ("car", "quiet", *CONDITIONS)),
    ("small_children", 5, _ANY),
    ("digits", 5, _PLAIN),
    ("adults", 4, _ANY),
    ("stop", 3, _ANY),
    ("stray", 22, ("car",) * 6 + _ANY),
    ("chatter", 4, _PLAIN * 3 + _ANY),
    ("sentences", 1, _ANY),
    ("no_words", 2, _PLAIN),
    ("game_words", 5, _ANY),
    ("commands", 4, _ANY),
    ("one_word_commands", 8, _ANY),
    ("phrases", 6, _ANY),
    ("reworded", 2, _ANY),
    ("unfinished", 1, _ANY),
    ("calls", 1, _ANY),
    ("remarks", 3, _ANY),
)
CASES_A_ROUND = sum(count for _, count, _ in PLAN)


def cases(recordings, rounds=ROUNDS, seed=1):
    """Each case, with its audio."""
    stage = Stage(recordings, seed)
    for number in range(rounds):
        for trial, count, conditions in PLAN:
            for index in range(number * count, (number + 1) * count):
                yield stage.case(trial, conditions[index % len(conditions)])
