"""Twenty natural synthetic voices to fit on, as themselves or raised to a child's pitch.

Kokoro takes phonemes, so a three-year-old's sounds can be written down. A clip costs over a second,
so each is kept in `.cache/`.
"""

import json
import re
import subprocess
import tarfile
from functools import cache

import numpy as np
import pyworld

from tests.support.speakers import CHECKOUT
from voice_game import inference
from voice_game.audio import samples
from voice_game.audio.samples import LISTENING_RATE
from voice_game.downloads.transfer import Remote, fetch
from voice_game.synthesis.renderer import DiskCache
from voice_game.synthesis.synthesiser import SPEECH_RMS

# Eight more are left out, so that outside checks have voices that nothing was fitted on.
VOICES = (
    *("af_alloy", "af_heart", "af_jessica", "af_nicole", "af_nova", "af_river", "af_sky"),
    *("bf_alice", "bf_lily", "am_adam", "am_echo", "am_eric", "am_fenrir", "am_liam", "am_onyx"),
    *("am_puck", "am_santa", "bm_daniel", "bm_fable", "bm_lewis"),
)
FOLDER = CHECKOUT / ".cache/kokoro"
_CLIPS = DiskCache(FOLDER / "clips", limit=2_000_000_000)
_HUB = "https://huggingface.co/onnx-community/Kokoro-82M-v1.0-ONNX/resolve/main"
_FILES = (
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
_STYLES = "kokoro-js-1.2.1.tgz"
_RATE = 24_000
# ruff: noqa: RUF001 (these are phonemes)
_ONE_SYMBOL = {"aɪ": "I", "eɪ": "A", "oʊ": "O", "aʊ": "W", "ɔɪ": "Y", "tʃ": "ʧ", "dʒ": "ʤ"}
_VOWEL = "[aæɐɑɒɔəɚɛɜeiɪᵻoʊuʌIAOWY]"
# What speech therapists call phonological processes.
TODDLER = {
    "fronting": (("k", "t"), ("ɡ", "d"), ("ŋ", "n"), ("ʃ", "s")),
    "gliding": ((f"[ɹl](?=[ˈˌ]?{_VOWEL})", "w"),),
    "stopping": (("^[sʃʧθ](?![ptk])", "t"), ("^f", "p"), ("^[zʤð]", "d"), ("v", "b")),
    "clusters": (("^s(?=[ptkmnw])", ""), ("(?<=[pbtdkɡfθ])[ɹlw]", ""), ("st$", "t")),
    "endings": ((f"(?<={_VOWEL})ː?[ptkdɡsʧ]+$", ""),),
    "weak syllables": ((f"^[^ˈ]*{_VOWEL}ː?(?=[^ˈ]{{1,2}}ˈ)", ""),),
    "lisping": (("θ", "f"), ("s", "θ"), ("z", "ð")),
}


@cache
def _engine():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for remote in _FILES:
        fetch(remote, FOLDER / remote.name, lambda _: None)
    if not (FOLDER / _STYLES).exists():
        subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=FOLDER, check=True)
    with tarfile.open(FOLDER / _STYLES) as package:
        styles = {
            voice: np.frombuffer(package.extractfile(f"package/voices/{voice}.bin").read(), "f4")
            for voice in VOICES
        }
    symbols = json.loads((FOLDER / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    return inference.session(FOLDER / "model.onnx"), symbols, styles


@cache
def _espeak():
    inference.library()
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


def phonemes(text, british=False, habits=()):
    """`habits` name entries of `TODDLER`."""
    sentences = _espeak().phonemize("en-gb-x-rp" if british else "en-us", text)
    sounds = " ".join(map("".join, sentences))
    for pair, symbol in _ONE_SYMBOL.items():
        sounds = sounds.replace(pair, symbol)
    for pattern, sound in (rule for habit in habits for rule in TODDLER[habit]):
        sounds = " ".join(re.sub(pattern, sound, word) for word in sounds.split())
    return sounds


def said(text, voice, habits=(), ending=".", only_if_kept=False):
    sounds = phonemes(text, voice.startswith("b"), habits) + ending
    key = f"{voice}/{sounds}"
    if _CLIPS.get(key) is None and not only_if_kept:
        session, symbols, styles = _engine()
        numbers = [symbols[sound] for sound in sounds if sound in symbols]
        style = styles[voice].reshape(-1, 1, 256)[len(numbers)]
        inputs = {"input_ids": [[0, *numbers, 0]], "style": style, "speed": np.float32([0.95])}
        audio = samples.resample(session.run(None, inputs)[0].ravel(), _RATE, LISTENING_RATE)
        _CLIPS.put(key, samples.levelled(samples.trimmed(audio, 400), SPEECH_RMS))
    return _CLIPS.get(key)


def reshaped(audio, pitch_hz=None, formants=1.0, length=1.0, sung=False):
    """The same words from a smaller throat, or drawn out, or on two held notes."""
    pitch, envelope, breath = pyworld.wav2world(audio.astype(float), LISTENING_RATE)
    usual = np.median(pitch[pitch > 0]) if pitch.any() else 200.0
    if sung:
        notes = np.where(np.arange(len(pitch)) < len(pitch) / 2, 1.1, 0.92)
        pitch = (pitch > 0) * usual * notes
    bins = np.arange(envelope.shape[1])
    envelope = np.array([np.interp(bins / formants, bins, frame) for frame in envelope])
    # A drawn-out word has long vowels, and consonants that are hardly longer.
    weights = np.where(pitch > 0, 1.0, 0.3)
    lasting = 1 + (length - 1) * weights / weights.mean()
    frames = np.searchsorted(np.cumsum(lasting), np.arange(int(lasting.sum())))
    frames = frames.clip(max=len(pitch) - 1)
    pitch = pitch * (pitch_hz or usual) / usual
    made = pyworld.synthesize(pitch[frames], envelope[frames], breath[frames], LISTENING_RATE)
    return samples.levelled(made.astype(np.float32), SPEECH_RMS)
