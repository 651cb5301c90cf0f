"""A record as versioned JSON. docs/saves.md describes the format."""

import hashlib
import json
from dataclasses import asdict
from typing import Any

from voice_game.core import Record, Seat, Step

# Version 1 has no `join` steps and no `components["rules"]`. Their absence means no late seats and
# the classic rules, so a version 1 body is read as it stands.
VERSION = 2
MAX_SAVE_BYTES = 2_000_000


class NewerSave(Exception):
    """Written by a later release, and not ours to touch."""


def encode(record: Record, order: int) -> bytes:
    body = {
        "order": order,
        "game": record.game,
        "seed": record.seed,
        "seats": [asdict(seat) for seat in record.seats],
        "components": record.components,
        "steps": [[step.source, step.kind, step.value] for step in record.steps],
    }
    return json.dumps({"version": VERSION, "checksum": _checksum(body), **body}).encode()


def decode(data: bytes) -> tuple[Record, int]:
    """The record and its order among the saves; ValueError if it is damaged."""
    if len(data) > MAX_SAVE_BYTES:
        raise ValueError(f"it is larger than {MAX_SAVE_BYTES // 1000} kB")
    try:
        body = json.loads(data)
        version = body.pop("version")
        if isinstance(version, int) and version > VERSION:
            raise NewerSave
        if version not in range(1, VERSION + 1) or body.pop("checksum") != _checksum(body):
            raise ValueError("its checksum does not match")
        seats = tuple(Seat(**seat) for seat in body["seats"])
        steps = tuple(Step(*step) for step in body["steps"])
        return Record(body["game"], body["components"], body["seed"], seats, steps), int(
            body["order"]
        )
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("it is not a save") from error


def _checksum(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
