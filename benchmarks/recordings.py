"""Builds the folder of recordings from the public collections, unpacked anywhere in one folder.

python -m benchmarks.recordings DOWNLOADS RECORDINGS
"""

import json
import sys
from pathlib import Path

import numpy as np
import soundfile

from tests.support.vosk_model import vosk_model
from voice_game.audio import recording, samples
from voice_game.audio.samples import LISTENING_RATE
from voice_game.recognition.vosk_model import VoskModel

LIST = Path(__file__).with_suffix(".tsv")
# Parts of file names. The numbers are Freesound's, which ESC-50 keeps.
SOUNDS = {
    "crying": ("107351", "152007", "185575", "151085"),
    "dog": ("180256", "180977"),
    "rain": ("143929", "82367"),
    "sneeze": ("118104", "171519", "185415", "130979"),
    "engine": ("433584",),
    "kitchen": ("doing_the_dishes",),
}
MARGIN_S, FADE = 0.03, np.linspace(0, 1, LISTENING_RATE // 100, dtype=np.float32)


def listed():
    for line in LIST.read_text().splitlines():
        if not line.startswith("#"):
            name, source, speaker, age, said, menu = [*line.split("\t"), ""][:6]
            entry = {"source": source, "speaker": speaker, "said": said}
            entry |= {"age": int(age)} if age else {}
            yield name, entry | ({"choices": menu.split(",")} if menu else {})


def cut_out(word, sentence, audio, model):
    """The word alone, where Vosk finds it in its sentence, or None."""
    decoder = model.decoder(json.dumps([sentence]))
    decoder.SetWords(True)
    decoder.AcceptWaveform(samples.pcm16(audio))
    for found in json.loads(decoder.FinalResult()).get("result", ()):
        if found["word"] == word:
            start, end = (found["start"] - MARGIN_S, found["end"] + MARGIN_S)
            piece = audio[max(0, round(start * LISTENING_RATE)) : round(end * LISTENING_RATE)]
            piece[: len(FADE)] *= FADE
            piece[-len(FADE) :] *= FADE[::-1]
            return piece
    return None


def collect(downloads, folder):
    """Returns what could not be found."""
    files = {}
    for path in sorted(downloads.rglob("*")):
        if path.suffix.lower() in (".wav", ".flac", ".ogg", ".mp3"):
            # Speech Commands tells its words apart by folder.
            spoken = f"{path.parent.name}_{path.stem.replace('_nohash', '')}"
            files[spoken if "_nohash" in path.stem else path.stem] = path
    lines = (line for path in downloads.rglob("text") for line in path.read_text().splitlines())
    sentences = {line.split()[0]: " ".join(line.lower().split()[1:]) for line in lines if line}
    model, missing, manifests = VoskModel(vosk_model()), [], {}

    def keep(audio, name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / name, audio, LISTENING_RATE)
        return name

    for number, (name, entry) in enumerate(listed()):
        source, said = entry["source"], entry["said"]
        audio = recording.read(files[source], LISTENING_RATE) if source in files else None
        if audio is not None and name == "children" and " " not in said:
            audio = cut_out(said, sentences.get(source, said), audio, model)
        if audio is None:
            missing.append(source)
        else:
            entry["clip"] = keep(audio, f"clips/{number}.flac")
            manifests.setdefault(name, []).append(json.dumps(entry) + "\n")
    for name, entries in manifests.items():
        (folder / f"{name}.jsonl").write_text("".join(entries))
    for kind, parts in SOUNDS.items():
        for number, part in enumerate(parts, 1):
            stems = (s for s in files if part in (s, *s.replace("_", "-").split("-")))
            if stem := next(stems, None):
                keep(recording.read(files[stem], LISTENING_RATE), f"sounds/{kind}-{number}.flac")
            else:
                missing.append(part)
    return missing


if __name__ == "__main__":
    print("Not found:", *collect(*map(Path, sys.argv[1:3])) or ["nothing"])
