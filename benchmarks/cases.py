"""Labelled utterances, staged in a back seat, for fitting the decider and for measuring it.

Speakers and sounds are dealt into folds, and a case takes both from one fold. So weights that were
fitted without a fold have met neither its voices nor its noises.
"""

import zlib
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from benchmarks import kokoro, script
from benchmarks.common import clips
from tests.support.cabin import CONDITIONS, retuned, staged
from tests.support.sayings import USUAL
from tests.support.scenes import SCENES, asleep, registry
from tests.support.speakers import SPEAKERS, spoken
from voice_game.audio import recording, samples
from voice_game.audio.room import speech_band_rms
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE
from voice_game.dialogue.turn import Ask
from voice_game.listening.candidates import meaning
from voice_game.listening.expectation import Expectation
from voice_game.menus import vocabulary_for
from voice_game.registry import chatter_words, examples

FOLDS, ROUNDS = 4, 44
_ADULT_MENUS = ("yes no", "one two three four", "forward backward", "go stay")
_UNFINISHED = (
    "um",
    "uh",
    "i want",
    "not the",
    "i don't want to",
    "i don't want the",
    "not the",
    "can i have the",
    "{it} no",
)
_CALLS = ("let's play a game", "can we play a game", "i want to play again", "wake up")
_LIKE_STOP = (
    *("sock", "soft", "spot", "star", "start", "step", "stamp", "stick", "stuck", "stuff", "shop"),
    *("shark", "sheep", "shut", "sit", "soup", "snack", "swap", "stone", "store", "street", "hop"),
    *("pop", "top", "drop", "cup", "chop", "shush", "strap", "stall", "story", "sorry"),
)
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


def _fold(voice):
    return kokoro.VOICES.index(voice) % FOLDS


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
        native = list(clips(recordings / "real", "real"))
        for number, speaker in enumerate(sorted({entry["speaker"] for entry, _ in native})):
            self._folds[speaker] = number % FOLDS
        for entry, audio in native:
            self._clips.setdefault(entry["kind"], []).append((entry, audio))
        self._examples = {}
        for label, sentence in examples():
            if 1 < len(sentence.split()) < 11 and "{name}" not in sentence:
                self._examples.setdefault(label, []).append(sentence)

    def case(self, trial, condition):
        speaker, menu, said, meant, voice = getattr(self, trial)()
        fold = self._folds.get(speaker, speaker) % FOLDS
        sounds = [s for kind in CONDITIONS[condition].sounds for s in self._sounds(kind)]
        sound = sounds[fold % len(sounds)] if sounds else None
        audio, start = staged(voice, CONDITIONS[condition], sound, self._chance)
        span = tuple(start + seconds for seconds in _spoken_span(voice))
        return Case(trial, condition, fold, menu, said, meant, span), audio

    def every_clip(self):
        """Each with its kind and its fold, for the spotter. Made voices are kinds of their own."""
        kinds = {
            "children": "child",
            "five_answer": "child",
            "chatter": "talk",
            "five_talk": "talk",
        }
        for name, found in self._clips.items():
            for entry, audio in found:
                if (stop := entry["said"] == "stop") or "stop" not in entry["said"]:
                    kind = "stop" if stop else kinds.get(name, "word")
                    yield kind, self._folds[entry["speaker"]], audio
        for name in ("stop", "lone word", "answer", "command"):
            for line in script.lines(name):
                yield f"made {'stop' if name == 'stop' else 'word'}", _fold(line.voice), line.audio
        for voice, said in product(SPEAKERS, ("stop", "stop!", *_LIKE_STOP)):
            fold = zlib.crc32(SPEAKERS[voice][1].encode()) % FOLDS
            yield f"made {'stop' if 'stop' in said else 'word'}", fold, spoken(said, voice)
        for kind in ("crying", "sneeze", "dog", "kitchen", "song"):
            yield from (("sound", n % FOLDS, audio) for n, audio in enumerate(self._sounds(kind)))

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

    def five_answer(self):
        entry, audio = self._draw("five", self._clips["five_answer"])
        return entry["speaker"], entry["choices"], entry["want"], True, audio

    def five_talk(self):
        entry, audio = self._draw("five talk", self._clips["five_talk"])
        return entry["speaker"], entry["choices"], entry["said"], False, audio

    def lone_word(self):
        entry, audio = self._draw("lone", self._clips["lone_word"])
        unmeant = self._unmeant(entry["speaker"], self._scene(), entry["said"], audio)
        return unmeant or self.lone_word()

    def drawn_out(self):
        trial = self._pick([self.children] * 4 + [self.answer, self.stop, self.stray])
        *case, audio = trial()
        length, sung = self._chance.uniform(1.7, 3), self._chance.random() < 0.3
        return *case, kokoro.reshaped(audio, length=length, sung=sung)

    def stop_over(self):
        """A grown-up's "stop" over a child's answer, or in the middle of other talk."""
        speaker, menu, *_, under = self._pick([self.children] * 4 + [self.chatter])()
        fold = self._folds[speaker]
        stops = [
            a
            for e, a in self._clips["words"]
            if e["said"] == "stop" and self._folds[e["speaker"]] == fold
        ]
        stops += [line.audio for line in script.lines("stop") if _fold(line.voice) == fold][:4]
        word = samples.trimmed(self._pick(stops), 160)
        word = word * speech_band_rms(under) / speech_band_rms(word) * self._chance.uniform(1, 2)
        late = samples.silence(self._chance.integers(max(4000, len(under) - 12_000)))
        menu = "roll" if menu == "asleep" else menu
        return speaker, menu, "stop", True, samples.mixed(under, np.concatenate([late, word]))

    def answer(self):
        return self._answered(
            self._draw("answer", script.lines("answer")), self._chance.random() < 0.7
        )

    def toddler(self):
        return self._answered(self._draw("toddler", script.lines("toddler")), child=True)

    def command(self):
        line = self._draw("command", script.lines("command") + script.lines("stop"))
        return _fold(line.voice), self._scene(), line.text, True, self._natural(line)

    def natural_stray(self):
        line = self._draw("natural stray", script.lines("lone word") + script.lines("answer")[::3])
        unmeant = self._unmeant(_fold(line.voice), self._scene(), line.text, self._natural(line))
        return unmeant or self.natural_stray()

    def request(self):
        """A whole sentence that no grammar lists, which should do what it does when typed."""
        label = self._pick([*self._examples, *["needs_grown_up"] * 6, *["answer"] * 12])
        scene, said = self._example(label)
        if label == "aside" or not Case("", "", 0, scene, said, True).wanted:
            return self.request()
        return self._synthetic(scene, said)

    def remark(self):
        scene, said = self._example("aside")
        speaker, *_, audio = self._synthetic(scene, said)
        return self._unmeant(speaker, scene, said, audio) or self.remark()

    def naming(self):
        catalogue = _expectation("roll").ask.vocabulary.catalogue
        frame = self._pick(catalogue.listening["spoken_names"]).replace("{colour}", "blue")
        return self._synthetic(
            "roll", frame.replace("{it}", self._pick(sorted(catalogue.first_names)))
        )

    def _example(self, label):
        scene = self._scene()
        fills = {"it": self._pick(_expectation(scene).answers[:-1][:3]), "player": "blue"}
        return scene, self._pick(self._examples[label]).format(**fills)

    def _answered(self, line, child):
        scenes = [scene for scene in SCENES if line.text in _expectation(scene).answers]
        others = [self._pick(script.ANSWERS[2:]) for _ in range(self._chance.integers(1, 4))]
        menu = self._pick([*scenes, *[sorted({line.text, *others})] * max(1, len(scenes))])
        return _fold(line.voice), menu, line.text, True, self._natural(line, child)

    def _natural(self, line, child=None):
        if not (self._chance.random() < 0.5 if child is None else child):
            return line.audio
        pitch, formants = self._chance.uniform(240, 340), self._chance.uniform(1.12, 1.32)
        return kokoro.reshaped(line.audio, pitch, formants, self._chance.uniform(1, 1.3))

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
        return self._synthetic(scene, self._pick(heard)) if heard else self.commands()

    def phrases(self):
        if self._chance.random() < 0.5:
            scene, said, _ = self._draw("phrases", USUAL)
            return self._synthetic(scene, said)
        scene = self._scene()
        return self._synthetic(
            scene, self._pick([s for s in _expectation(scene).sentences if " " in s])
        )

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

    def _synthetic(self, scene, said):
        voice = self._pick(_QUICK_VOICES)
        audio = retuned(spoken(said, voice), self._chance, 1.12)
        return zlib.crc32(SPEAKERS[voice][1].encode()), scene, said, True, audio

    def _unmeant(self, speaker, menu, said, audio):
        fair = Case("", "", 0, menu, said, True).wanted
        return None if fair else (speaker, menu, said, False, audio)

    @cache  # noqa: B019 (a stage lasts as long as its script)
    def _sounds(self, kind):
        if kind != "talk":
            paths = sorted((self._folder / "sounds").glob(f"{kind}-*.flac"))
            return [recording.read(path, LISTENING_RATE) for path in paths]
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
    ("children", 30, ("car", "quiet", *CONDITIONS)),
    ("small_children", 3, _ANY),
    ("five_answer", 3, _PLAIN * 3 + _ANY),
    ("five_talk", 1, _PLAIN),
    ("digits", 3, _PLAIN),
    ("adults", 3, _ANY),
    ("stop", 3, _ANY),
    ("stop_over", 12, _PLAIN),
    ("drawn_out", 6, _PLAIN),
    ("stray", 14, ("car",) * 6 + _ANY),
    ("lone_word", 5, _PLAIN),
    ("natural_stray", 6, _PLAIN * 3 + _ANY),
    ("chatter", 3, _PLAIN * 3 + _ANY),
    ("sentences", 1, _ANY),
    ("no_words", 2, _PLAIN),
    ("answer", 3, _ANY),
    ("toddler", 6, _PLAIN),
    ("command", 8, _PLAIN * 6 + _ANY),
    ("game_words", 2, _ANY),
    ("commands", 3, _ANY),
    ("phrases", 5, _ANY),
    ("request", 6, _PLAIN * 3 + _ANY),
    ("remark", 4, _PLAIN),
    ("naming", 1, _PLAIN),
    ("unfinished", 2, _PLAIN),
    ("calls", 1, _ANY),
    ("remarks", 1, _ANY),
)
CASES_A_ROUND = sum(count for _, count, _ in PLAN)


def cases(recordings, rounds=ROUNDS, seed=1):
    """Each case, with its audio."""
    stage = Stage(recordings, seed)
    for number in range(rounds):
        for trial, count, conditions in PLAN:
            for index in range(number * count, (number + 1) * count):
                yield stage.case(trial, conditions[index % len(conditions)])
