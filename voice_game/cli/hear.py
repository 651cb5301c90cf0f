"""`voice-game hear`: recordings through the very path that the game listens with."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio import recording, samples
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, Samples
from voice_game.channels.keyboard import bounded_line, standard_input
from voice_game.channels.terminal import warn
from voice_game.cli import equipment
from voice_game.dialogue.games import Registry
from voice_game.dialogue.turn import Ask, Heard
from voice_game.language.vocabulary import Vocabulary
from voice_game.listening.decider import LEADING_ON_PAUSE_S
from voice_game.listening.expectation import Expectation
from voice_game.menus import no_reply, reply_to, vocabulary_for
from voice_game.problem import Problem
from voice_game.recognition.overhearing import Overhearing
from voice_game.recognition.recogniser import Recognisers
from voice_game.registry import load_registry

MAX_REQUEST_BYTES, MAX_CHOICES, MAX_CHOICE_LENGTH = 20_000, 100, 100
_FORM = 'Write one request a line, like {"audio": "answer.wav", "choices": ["beach", "city"]}.'


def run(arguments: Namespace) -> int:
    registry, status = load_registry(), 0
    recogniser = equipment.recogniser(arguments.model, arguments.pocketsphinx)
    while (line := bounded_line(standard_input(), MAX_REQUEST_BYTES)) != b"":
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


def utterances(
    audio: Samples, vocabulary: Vocabulary, recogniser: Recognisers
) -> Iterator[tuple[Heard, float]]:
    """Each utterance, and how many seconds had been fed."""
    quiet = samples.silence(BLOCK)
    ears = Overhearing(recogniser, Expectation(Ask("choice", None, (), vocabulary)))
    # A microphone never ends, so silence follows a file that stops on its last word.
    padded = np.concatenate([audio, samples.silence(round(LEADING_ON_PAUSE_S * LISTENING_RATE))])
    for index in range(len(padded) // BLOCK):
        if heard := ears.feed(padded[index * BLOCK : (index + 1) * BLOCK], quiet):
            yield heard, min((index + 1) * BLOCK_S, len(audio) / LISTENING_RATE)


def _reply(
    path: Path, choices: list[str], recogniser: Recognisers, registry: Registry
) -> dict[str, Any]:
    audio = recording.read(path, LISTENING_RATE)
    heard = utterances(audio, vocabulary_for(choices, registry), recogniser)
    replies = filter(None, (reply_to(*utterance) for utterance in heard))
    return next(replies, no_reply(len(audio) / LISTENING_RATE))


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
        and all(isinstance(choice, str) and choice.strip() for choice in choices)
    ):
        raise Problem(f"`choices` must list 1 to {MAX_CHOICES} phrases. {_FORM}")
    if any(len(choice.strip()) > MAX_CHOICE_LENGTH for choice in choices):
        raise Problem(f"A choice is over {MAX_CHOICE_LENGTH} characters. Shorten it.")
    return path, choices
