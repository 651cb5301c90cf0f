"""`voice-game hear`: recordings through the very path that the game listens with."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio import samples
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, Samples
from voice_game.channels.keyboard import bounded_line
from voice_game.channels.terminal import warn
from voice_game.cli import equipment
from voice_game.dialogue.memory import Registry
from voice_game.dialogue.turn import Ask
from voice_game.language.intent import Intent, Kind
from voice_game.language.vocabulary import Vocabulary
from voice_game.listening.decider import LEADING_ON_PAUSE_S
from voice_game.listening.expectation import expectation
from voice_game.menus import vocabulary_for
from voice_game.problem import Problem
from voice_game.recognition.listener import Listener
from voice_game.recognition.recogniser import Recognisers
from voice_game.registry import load_registry

MAX_REQUEST_BYTES, MAX_CHOICES, MAX_CHOICE_LENGTH = 20_000, 100, 100
_FORM = 'Write one request a line, like {"audio": "answer.wav", "choices": ["beach", "city"]}.'


def run(arguments: Namespace) -> int:
    registry, status = load_registry(), 0
    recogniser = equipment.recogniser(arguments.model, arguments.pocketsphinx)
    while (line := bounded_line(sys.stdin.buffer, MAX_REQUEST_BYTES)) != b"":
        if line is not None and not line.strip():
            continue
        try:
            reply = _reply(*_request(line), recogniser, registry)
        except Problem as problem:
            # A reply all the same, so that requests and replies stay in step.
            warn(f"voice-game: {problem}")
            reply, status = (
                {"answer": None, "sure": False, "decided_at": 0, "error": str(problem)},
                1,
            )
        print(json.dumps(reply), flush=True)
    return status


def meanings(
    audio: Samples, vocabulary: Vocabulary, recogniser: Recognisers
) -> Iterator[tuple[Intent, bool, float]]:
    """Each utterance's meaning, whether it is sure, and how many seconds had been fed."""
    listener, quiet = Listener(recogniser), samples.silence(BLOCK)
    listener.expect(expectation(Ask("choice", None, (), vocabulary)))
    # A microphone never ends, so silence follows a file that stops on its last word.
    padded = np.concatenate([audio, samples.silence(round(LEADING_ON_PAUSE_S * LISTENING_RATE))])
    for index in range(len(padded) // BLOCK):
        block = padded[index * BLOCK : (index + 1) * BLOCK]
        if overheard := listener.feed(block, quiet):
            meaning = overheard.heard.intent
            fed_s = min((index + 1) * BLOCK_S, len(audio) / LISTENING_RATE)
            yield meaning, meaning.sure and overheard.heard.sure, fed_s


def _reply(
    path: Path, choices: list[str], recogniser: Recognisers, registry: Registry
) -> dict[str, Any]:
    audio = samples.read(path, LISTENING_RATE)
    for meaning, sure, fed_s in meanings(audio, vocabulary_for(choices, registry), recogniser):
        if meaning.kind is Kind.ANSWER and meaning.option:
            return {"answer": meaning.option.value, "sure": sure, "decided_at": round(fed_s, 3)}
        if meaning.kind is Kind.COMMAND and sure:
            decided = {"decided_at": round(fed_s, 3), "command": meaning.topic or meaning.command}
            return {"answer": None, "sure": False, **decided}
    return {"answer": None, "sure": False, "decided_at": round(len(audio) / LISTENING_RATE, 3)}


def _request(line: bytes | None) -> tuple[Path, list[str]]:
    if line is None:
        raise Problem(f"A request is over {MAX_REQUEST_BYTES} bytes. {_FORM}")
    try:
        request = json.loads(line)
        path, choices = Path(request["audio"]), request["choices"]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Problem(f"A request cannot be read. {_FORM}") from error
    if not (
        isinstance(choices, list)
        and 0 < len(choices) <= MAX_CHOICES
        and all(isinstance(c, str) and 0 < len(c.strip()) <= MAX_CHOICE_LENGTH for c in choices)
    ):
        raise Problem(f"`choices` must list 1 to {MAX_CHOICES} short phrases. {_FORM}")
    return path, choices
