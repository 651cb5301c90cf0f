"""Records the host's phrases as Opus, for the phone. A phrase is rendered once, and then cached."""

import hashlib
import io
import json
import os
import struct
import sys
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import soundfile
from rich.progress import Progress

from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE, resample
from voice_game.cli import equipment
from voice_game.dialogue.memory import Preferences
from voice_game.downloads import models
from voice_game.files import write_atomically
from voice_game.narration.narrator import Line
from voice_game.narration.phrasing import HOST, Phrase, to_record
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.synthesis.playback import sentence

CACHE = Path(__file__).resolve().parents[1] / ".cache/phrases"
# Small files let a cut download go on from near where it stopped.
PACKS = 16
# libsndfile's scale, on which this is about 20 kbit/s.
_COMPRESSION = 0.945
_EDITION = repr((models.VOICES, _COMPRESSION))
_OGG_HEADER, _OPUS_HEADERS = 27, 2


def wanted() -> dict[Phrase, str]:
    """PHONE_PHRASES may name a JSON list of phrases, so that a test need record only those."""
    phrases = to_record(load_registry().catalogues)
    if listed := os.environ.get("PHONE_PHRASES"):
        return {(who, key): phrases[who, key] for who, key in json.loads(Path(listed).read_text())}
    return phrases


def record(out: Path) -> None:
    phrases = wanted()
    _render({phrase: text for phrase, text in phrases.items() if not _kept(phrase, text).exists()})
    packs = [bytearray() for _ in range(PACKS)]
    index: dict[str, dict[str, list[int]]] = {}
    for (speaker, key), text in sorted(phrases.items()):
        clip, pack = _kept((speaker, key), text).read_bytes(), zlib.crc32(key.encode()) % PACKS
        index.setdefault(speaker, {})[key] = [pack, len(packs[pack]), len(clip)]
        packs[pack] += clip
    out.mkdir()
    (out / "index.json").write_text(json.dumps(index, separators=(",", ":")))
    for number, clips in enumerate(packs):
        (out / f"{number:02}.bin").write_bytes(clips or bytes([number]))


def _kept(phrase: Phrase, text: str) -> Path:
    return CACHE / hashlib.sha256(f"{_EDITION}/{phrase[0]}/{text}".encode()).hexdigest()[:32]


def _render(phrases: Mapping[Phrase, str]) -> None:
    if not phrases:
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    # Fetched once, here, or the workers would race for the download.
    equipment.voices("neural").close()
    waiting = list(phrases.items())
    progress = Progress(disable=not sys.stdout.isatty())
    task = progress.add_task("Recording the host's voice", total=len(waiting))

    def work(share: list[tuple[Phrase, str]]) -> None:
        with closing(equipment.voices("neural")) as voices:
            for phrase, text in share:
                line = Line(text, speaker="host" if phrase[0] == HOST else "character")
                audio, kind = voices.render(sentence(line, Preferences()))
                if kind != "neural":
                    raise Problem(
                        "The neural voice is not working. Mend it, or give --voice system."
                    )
                ogg = io.BytesIO()
                audio = resample(audio, SPEAKING_RATE, LISTENING_RATE)
                soundfile.write(
                    ogg, audio, LISTENING_RATE, "OPUS", format="OGG", compression_level=_COMPRESSION
                )
                packets = [*_packets(ogg.getvalue())][_OPUS_HEADERS:]
                clip = b"".join(struct.pack("<H", len(packet)) + packet for packet in packets)
                write_atomically(_kept(phrase, text), clip)
                progress.advance(task)
                if progress.disable and (done := int(progress.tasks[0].completed)) % 250 == 0:
                    print(f"{done} of {len(waiting)}", flush=True)

    # Each voice takes some 300 MB, and a few phrases are not worth loading another.
    workers = min(os.cpu_count() or 1, 4, 1 + len(waiting) // 500)
    print(f"Recording {len(waiting)} phrases. They are kept, so the next build is quick.")
    with progress, ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, (waiting[first::workers] for first in range(workers))))


def _packets(ogg: bytes) -> Iterator[bytes]:
    """Ogg's own framing would outweigh a short phrase, and older Safari cannot read it."""
    at, packet = 0, b""
    while at < len(ogg):
        lengths = ogg[at + _OGG_HEADER : at + _OGG_HEADER + ogg[at + _OGG_HEADER - 1]]
        at += _OGG_HEADER + len(lengths)
        for length in lengths:
            packet, at = packet + ogg[at : at + length], at + length
            if length < 255:
                yield packet
                packet = b""
