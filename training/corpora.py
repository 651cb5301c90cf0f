"""Reads the public collections, unpacked anywhere in one folder, and finds where each word lies."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from training import dictionary
from training.clips import Clip, Word, make, pcm
from training.speakers import LEARN, RESERVED, role
from voice_game.audio import recording, samples
from voice_game.audio.samples import LISTENING_RATE, Samples
from voice_game.dialogue.turn import UNKNOWN
from voice_game.language.text import number
from voice_game.recognition.vosk_model import VoskModel, library

Sentence = tuple[str, Path, str]
"""Its speaker, its file and its words."""

_A_SHARD, _OLDEST_CHILD = 150, 12
# Vosk learnt from adults, and finds a child's words better when they are slowed.
_CHILD_SPEED = 0.9


def collect(downloads: Path, shelf: Path, vosk: Path) -> None:
    make(shelf / "words.clips", partial(_single_words, downloads))
    make(shelf / "sounds.clips", partial(_sounds, downloads))
    make(shelf / "orders.clips", partial(_orders, downloads, vosk))
    children, adults = _speechocean(downloads)
    read = {"children": children, "books": _librispeech(downloads), "adults": adults}
    model = VoskModel(vosk)
    for source, sentences in read.items():
        for at in range(count := len(sentences) // _A_SHARD + 1):
            some = sentences[at::count]
            make(shelf / f"{source}-{at}.clips", partial(_aligned, source, some, model))


def _table(path: Path) -> dict[str, str]:
    rows = (line.split(maxsplit=1) for line in path.read_text().splitlines())
    return dict(rows)


def _speechocean(downloads: Path) -> tuple[list[Sentence], list[Sentence]]:
    children, adults = list[Sentence](), list[Sentence]()
    for folder in sorted(path.parent for path in downloads.rglob("spk2age")):
        ages, files = _table(folder / "spk2age"), _table(folder / "wav.scp")
        speakers = _table(folder / "utt2spk")
        for name, text in _table(folder / "text").items():
            if role(speaker := speakers[name]) != RESERVED:
                group = children if int(ages[speaker]) <= _OLDEST_CHILD else adults
                group.append((speaker, folder.parent / files[name], text))
    return children, adults


def _librispeech(downloads: Path) -> list[Sentence]:
    return [
        (f"reader {name.partition('-')[0]}", path.with_name(f"{name}.flac"), text)
        for path in sorted(downloads.rglob("*.trans.txt"))
        for name, text in _table(path).items()
    ]


def _aligned(source: str, sentences: list[Sentence], model: VoskModel) -> Iterator[Clip]:
    """Each run of words that Vosk finds in the order in which they were read."""
    speed = _CHILD_SPEED if source == "children" else 1.0
    for speaker, path, text in sentences:
        said, audio = text.lower().split(), recording.read(path, LISTENING_RATE)
        known = [w if dictionary.sounds(w) and model.knows(w) else UNKNOWN for w in said]
        decoder = model.decoder(json.dumps([" ".join(known)]))
        decoder.SetWords(True)
        rate = LISTENING_RATE * speed
        decoder.AcceptWaveform(samples.pcm16(samples.resample(audio, rate, LISTENING_RATE)))
        found = json.loads(decoder.FinalResult()).get("result", ())
        matcher = SequenceMatcher(None, [at["word"] for at in found], said, autojunk=False)
        whole = pcm(audio)
        for first, _, count in matcher.get_matching_blocks():
            if count > 1:
                words = (_placed(at, rate) for at in found[first : first + count])
                yield Clip(source, speaker, role(speaker), whole, tuple(words))


def _orders(downloads: Path, vosk: Path) -> Iterator[Clip]:
    """Native speakers ordering coffee. There is no transcript, so Vosk's surest words are kept."""
    decoder = library().KaldiRecognizer(library().Model(str(vosk)), LISTENING_RATE)
    decoder.SetWords(True)
    for path in sorted(downloads.rglob("data/speech/clean/*.wav")):
        audio = samples.trimmed(recording.read(path, LISTENING_RATE), 3200)
        decoder.AcceptWaveform(samples.pcm16(audio))
        found = json.loads(decoder.FinalResult()).get("result", ())
        for sure, run in groupby(
            found, lambda at: at["conf"] == 1 and dictionary.sounds(at["word"]) > ""
        ):
            if sure and len(words := tuple(_placed(at, LISTENING_RATE) for at in run)) > 2:
                yield Clip("orders", path.stem, LEARN, pcm(audio), words)


def _placed(found: dict[str, Any], rate: float) -> Word:
    start, end = (int(found[edge] * rate) for edge in ("start", "end"))
    return Word(found["word"], dictionary.sounds(found["word"]), start, end)


def _single_words(downloads: Path) -> Iterator[Clip]:
    for path in sorted(downloads.rglob("*_nohash_*")):
        speaker = path.name.partition("_")[0]
        yield _word("commands", speaker, role(speaker), path.parent.name, path)
    for path in sorted(downloads.rglob("recordings/?_*_?.wav")):
        digit, speaker, _ = path.stem.split("_")
        yield _word("digits", speaker, role(speaker), number(int(digit)), path)


def _word(source: str, speaker: str, heard_for: str, text: str, path: Path) -> Clip:
    audio = _spoken_part(recording.read(path, LISTENING_RATE))
    word = Word(text, dictionary.sounds(text), 0, len(audio))
    return Clip(source, speaker, heard_for, pcm(audio), (word,))


def _spoken_part(audio: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(np.diff(audio)) > np.abs(np.diff(audio)).max() / 25)
    return audio[max(0, loud[0] - 800) : loud[-1] + 800]


def _sounds(downloads: Path) -> Iterator[Clip]:
    """ESC-10, whose files are named for the Freesound recording that they were cut from."""
    for path in sorted(downloads.rglob("?-*-?.ogg")):
        origin = path.stem.split("-")[1]
        source = "crying" if "Baby" in path.parent.name else "sounds"
        audio = samples.trimmed(recording.read(path, LISTENING_RATE), 800)
        yield Clip(source, origin, role(origin, 0.2), pcm(audio), ())
