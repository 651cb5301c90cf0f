"""Deals speakers into those that the ear learns from, the decider is fitted on, and tests use."""

import tomllib
import zlib
from pathlib import Path

LEARN, WEIGH, TEST, RESERVED = "learn", "weigh", "test", "reserved"
_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
_LISTED = {speaker: name for name, speakers in _LISTS.items() for speaker in speakers}


def role(speaker: str, held_out: float = 0.12) -> str:
    """Of those who are not listed, this share is held out: half to weigh, and half to test."""
    draw = zlib.crc32(speaker.encode()) / 2**32
    return _LISTED.get(speaker) or (
        LEARN if draw >= held_out else WEIGH if draw >= held_out / 2 else TEST
    )
