"""Synthetic voices say the script: flite's quickly, Piper's as the host does, Kokoro's well."""

import json
import re
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx
import pyworld
from piper import PiperVoice, SynthesisConfig
from piper.phonemize_espeak import EspeakPhonemizer

from training import script
from training.clips import Clip, Word, make, pcm
from training.script import Line
from training.speakers import LEARN, TEST, WEIGH, role
from voice_game.audio import recording, samples
from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE, Samples
from voice_game.cli import equipment
from voice_game.downloads import models
from voice_game.downloads.transfer import Remote, fetch
from voice_game.listening.phonemes import ALPHABET, LETTERS, VOWELS
from voice_game.narration.phrasing import HOST, to_record
from voice_game.registry import load_registry
from voice_game.synthesis import inference
from voice_game.synthesis.synthesiser import Sentence

_HUB = "https://huggingface.co/onnx-community/Kokoro-82M-v1.0-ONNX/resolve/main"
_KOKORO = (
    Remote(
        (f"{_HUB}/onnx/model.onnx",),
        325_532_232,
        "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
    ),
    Remote(
        (f"{_HUB}/tokenizer.json",),
        3497,
        "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
    ),
)
_STYLES, _DURATIONS = "kokoro-js-1.2.1.tgz", "/encoder/Clip_output_0"
_KOKORO_RATE, _LINES_A_ROUND = 24_000, 150
# In Kokoro's frames: the longest that the opening silence may last, and the last three symbols.
_MOST_OPENING, _MOST_CLOSING = 12, (10, 4, 1)
# ruff: noqa: RUF001 (these are phonemes)
_IPA = dict(zip(ALPHABET, "ɑæʌɔWIɛɜAɪiOYʊubʧdðfɡhʤklmnŋpɹsʃtθvwjzʒ", strict=True))
_ONE_SYMBOL = {"aɪ": "I", "eɪ": "A", "oʊ": "O", "aʊ": "W", "ɔɪ": "Y", "tʃ": "ʧ", "dʒ": "ʤ"}
_NAMES = {letter: name.lower() for name, letter in LETTERS.items()}
# Of ten rounds, these are in voices that the ear never hears.
_HELD_OUT = {3: WEIGH, 7: TEST}


def quick(shelf: Path) -> None:
    for voice, count in (("slt", 700), ("rms", 500), ("kal16", 200), ("awb", 300)):
        make(shelf / f"flite-{voice}.clips", partial(_flite, voice, count))
    for seed, model in product(range(2), (models.HOST_VOICE, models.CHARACTER_VOICE)):
        make(shelf / f"piper-{model.name}-{seed}.clips", partial(_piper, model.name, seed))
    make(shelf / "host.clips", _host)


def natural(shelf: Path, folder: Path, rounds: int) -> None:
    for at in range(rounds):
        make(shelf / f"kokoro-{at}.clips", partial(_kokoro, folder, at))


def _clip(source: str, voice: str, heard_for: str, line: Line, audio: Samples) -> Clip:
    """All of it counts as one word, so it is never cut."""
    word = Word(line.text, "".join(line.sounds), 0, len(audio))
    return Clip(f"{source} {line.kind}", voice, heard_for, pcm(audio), (word,))


def _flite(voice: str, count: int) -> Iterator[Clip]:
    chance = Random(voice)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "said.wav")
        for line in script.lines(chance, count):
            spelt = " ".join(_NAMES[sound] for sound in "".join(line.sounds))
            text = ["-p", f"pau {spelt} pau"] if line.habits else ["-t", line.text]
            pace = f"duration_stretch={chance.uniform(1, 1.5)}"
            subprocess.run(
                ["flite", "-voice", voice, "--setf", pace, *text, "-o", path], check=True
            )
            audio = samples.trimmed(recording.read(path, LISTENING_RATE), 160)
            yield _clip("flite", voice, role(voice), line, audio)


def _piper(name: str, seed: int) -> Iterator[Clip]:
    """It is quick, so it says the dictionary's words too, each from another throat."""
    chance = Random(f"{name}{seed}")
    voice = PiperVoice.load(models.root() / name / f"{name}.onnx")
    voice.session = inference.session(models.root() / name / f"{name}.onnx")
    for line in script.lines(chance, 2 * _LINES_A_ROUND) + script.any_words(chance, 600):
        spelt = _phonemes(line, british=False) + chance.choice("..!?")
        for pair, symbol in _ONE_SYMBOL.items():
            spelt = spelt.replace(symbol, pair)
        pace = SynthesisConfig(length_scale=chance.uniform(1.1, 1.5))
        audio = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids([*spelt]), pace))
        audio = samples.trimmed(samples.resample(audio, SPEAKING_RATE, LISTENING_RATE), 320)
        if chance.random() < 0.6:
            audio = as_a_child(audio, chance.uniform(170, 360), chance.uniform(1.0, 1.32))
        yield _clip("piper", name, role(name), line, audio)


def _host() -> Iterator[Clip]:
    """Some of what the host says, as it says it."""
    phrases = sorted(to_record(load_registry().catalogues).items())
    sentences = [(who, text) for (who, _), text in phrases if text.count(" ") > 1]
    with closing(equipment.voices("neural")) as voices:
        for who, text in Random(0).sample(sentences, 400):
            if "stop" not in text.lower():
                audio, _ = voices.render(Sentence(text, who != HOST, 0.95))
                audio = samples.resample(audio, SPEAKING_RATE, LISTENING_RATE)
                yield Clip("host", who, LEARN, pcm(audio), ())


@cache
def _engine(folder: Path) -> tuple[Any, dict[str, int], dict[str, Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    for remote in _KOKORO:
        fetch(remote, folder / remote.name, lambda _: None)
    if not (folder / _STYLES).exists():
        subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=folder, check=True)
    with tarfile.open(folder / _STYLES) as package:
        styles = {
            Path(entry.name).stem: np.frombuffer(file.read(), "f4").reshape(-1, 1, 256)
            for entry in package
            if entry.name.endswith(".bin") and (file := package.extractfile(entry))
        }
    # Silence costs as much to make as speech, so each symbol is given a longest time.
    graph = onnx.load(folder / "model.onnx")
    [lengths] = (node for node in graph.graph.node if _DURATIONS in node.output)
    lengths.output[0] = "wanted"
    graph.graph.node.append(onnx.helper.make_node("Min", ["wanted", "most"], [_DURATIONS]))
    most = onnx.helper.make_tensor_value_info("most", onnx.TensorProto.FLOAT, [None])
    graph.graph.input.append(most)
    onnx.save(graph, folder / "timed.onnx")
    symbols = json.loads((folder / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    return inference.session(folder / "timed.onnx"), symbols, styles


def _kokoro(folder: Path, seed: int) -> Iterator[Clip]:
    """Each line is in a new blend of two voices, and is said again from a child's throat."""
    session, symbols, styles = _engine(folder)
    chance, heard_for = Random(seed), _HELD_OUT.get(seed % 10, LEARN)
    voices = [voice for voice in sorted(styles) if role(voice, 0) == heard_for]
    english = [voice for voice in voices if voice[0] in "ab"]
    for line in script.lines(chance, _LINES_A_ROUND):
        [voice] = chance.choices(english, [3 if v[1] == "f" else 1 for v in english])
        other, share = chance.choice(voices), chance.uniform(0, 0.7)
        spelt = _phonemes(line, voice[0] == "b") + chance.choice("..!!?")
        numbers = [0, *(symbols[sound] for sound in spelt if sound in symbols), 0]
        most = np.full(len(numbers), 50, np.float32)
        most[0], most[-len(_MOST_CLOSING) :] = _MOST_OPENING, _MOST_CLOSING
        at = len(numbers) - 2
        style = (1 - share) * styles[voice][at] + share * styles[other][at]
        speed = np.array([chance.uniform(0.8, 1.1)], np.float32)
        given = {"input_ids": [numbers], "style": style, "speed": speed, "most": most}
        audio = samples.resample(session.run(None, given)[0].ravel(), _KOKORO_RATE, LISTENING_RATE)
        audio = samples.trimmed(audio, 320)
        child = as_a_child(audio, chance.uniform(240, 360), chance.uniform(1.1, 1.32))
        yield from (_clip("kokoro", voice, heard_for, line, said) for said in (audio, child))


_espeak = cache(EspeakPhonemizer)


def _phonemes(line: Line, british: bool) -> str:
    if line.habits or line.kind == script.ANY_WORD:
        stressed = re.sub(f"[{VOWELS}]", r"ˈ\g<0>", line.sounds[0], count=1)
        return re.sub("(?<!ˈ)ʌ", "ə", "".join(_IPA.get(s, s) for s in stressed)).replace("ɜ", "ɜɹ")
    sentences = _espeak().phonemize("en-gb-x-rp" if british else "en-us", line.text)
    sounds = " ".join(map("".join, sentences))
    for pair, symbol in _ONE_SYMBOL.items():
        sounds = sounds.replace(pair, symbol)
    return sounds


def as_a_child(audio: Samples, pitch_hz: float, formants: float) -> Samples:
    pitch, envelope, breath = pyworld.wav2world(audio.astype(float), LISTENING_RATE)
    bins = np.arange(envelope.shape[1])
    envelope = np.array([np.interp(bins / formants, bins, frame) for frame in envelope])
    usual = np.median(pitch[pitch > 0]) if pitch.any() else pitch_hz
    made = pyworld.synthesize(pitch * pitch_hz / usual, envelope, breath, LISTENING_RATE)
    return np.asarray(made, np.float32)
