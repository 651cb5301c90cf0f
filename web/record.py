"""Records the host's phrases as Opus, for the phone. A phrase is rendered once, and then kept."""

import hashlib
import json
import os
import struct
import time
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import av
from studio import MANNER, Studio

from voice_game.audio.samples import LISTENING_RATE, Samples
from voice_game.cli import equipment
from voice_game.downloads import models
from voice_game.files import write_atomically
from voice_game.narration.phrasing import HOST, Phrase, to_record
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.synthesis.synthesiser import CHARACTER_PITCH

CACHE = Path(__file__).resolve().parents[1] / ".cache/phrases"
# Small files let a cut download go on from near where it stopped.
PACKS = 16
# Opus's highest effort takes three times as long, for speech that sounds much the same.
_OPUS = {"b": "20000", "application": "voip", "compression_level": "2"}
_EDITION = repr((models.VOICES, MANNER, _OPUS))
_TELL_EVERY = 250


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


def studios() -> tuple[Studio, Studio]:
    """The host's, and the character's."""
    with closing(equipment.voices("neural")) as voices:
        if not voices.edition:
            raise Problem("The neural voice is not working. Mend it, or give --voice system.")
    host, character = (models.root() / v.name for v in (models.HOST_VOICE, models.CHARACTER_VOICE))
    return Studio(host), Studio(character, CHARACTER_PITCH)


def _render(phrases: Mapping[Phrase, str]) -> None:
    if not phrases:
        return
    CACHE.mkdir(parents=True, exist_ok=True)
    host, character = studios()

    def keep(phrase: Phrase) -> None:
        audio = (host if phrase[0] == HOST else character).render(phrases[phrase])
        clip = b"".join(struct.pack("<H", len(packet)) + packet for packet in _packets(audio))
        write_atomically(_kept(phrase, phrases[phrase]), clip)

    print(f"Recording {len(phrases)} phrases. They are kept, so the next build is quick.")
    # Long and short ones are mixed, so that the pace so far is a fair guide.
    waiting, began = sorted(phrases, key=lambda p: _kept(p, phrases[p])), time.monotonic()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for done, _ in enumerate(pool.map(keep, waiting), 1):
            if done % _TELL_EVERY == 0:
                minutes = (time.monotonic() - began) * (len(waiting) / done - 1) / 60
                print(f"{done} of {len(waiting)}, with {minutes:.0f} min to go", flush=True)


def _packets(audio: Samples) -> Iterator[bytes]:
    """Ogg's framing would outweigh a short phrase, and older Safari cannot read it."""
    encoder = av.AudioCodecContext.create("libopus", "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.format = LISTENING_RATE, "mono", "flt"
    encoder.options = dict(_OPUS)
    frame = av.AudioFrame.from_ndarray(audio[None], "flt", "mono")
    frame.sample_rate = LISTENING_RATE
    yield from map(bytes, (*encoder.encode(frame), *encoder.encode(None)))
