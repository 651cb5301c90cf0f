"""`voice-game hear`: recordings through the very path that the game listens with."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voice_game.audio import recording, samples
from voice_game.audio.samples import BLOCK, BLOCK_S, LISTENING_RATE, Samples
from voice_game.channels.keyboard import bounded_line, standard_input
from voice_game.channels.terminal import warn
from voice_game.cli import equipment
from voice_game.dialogue.child import Child
from voice_game.dialogue.games import Registry
from voice_game.dialogue.menus import first_reply, question, taught
from voice_game.dialogue.turn import Ask, Heard
from voice_game.listening.decider import LEADING_ON_PAUSE_S
from voice_game.problem import Problem
from voice_game.recognition.overhearing import Overhearing
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.registry import load_registry

MAX_REQUEST_BYTES, MAX_CHOICES, MAX_CHOICE_LENGTH = 20_000, 100, 100
_FORM = 'Write one request a line, like {"audio": "answer.wav", "choices": ["beach", "city"]}.'


class _Request(NamedTuple):
    audio: Path
    choices: list[str]
    child: str | None
    meant: str | None


def run(arguments: Namespace) -> int:
    registry, status = load_registry(), 0
    recogniser, children = equipment.recogniser(arguments.model), dict[str, Child]()
    while (line := bounded_line(standard_input(), MAX_REQUEST_BYTES)) != b"":
        if line is not None and not line.strip():
            continue
        try:
            reply = _reply(_request(line), recogniser, registry, children)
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
    audio: Samples, ask: Ask, recogniser: VoskRecogniser | None
) -> Iterator[tuple[Heard, float]]:
    """Each utterance, and how many seconds had been fed."""
    quiet = samples.silence(BLOCK)
    ears = Overhearing(recogniser, ask)
    # A microphone never ends, so silence follows a file that stops on its last word.
    padded = np.concatenate([audio, samples.silence(round(LEADING_ON_PAUSE_S * LISTENING_RATE))])
    for index in range(len(padded) // BLOCK):
        if heard := ears.feed(padded[index * BLOCK : (index + 1) * BLOCK], quiet):
            yield heard, min((index + 1) * BLOCK_S, len(audio) / LISTENING_RATE)


def _reply(
    request: _Request,
    recogniser: VoskRecogniser | None,
    registry: Registry,
    children: dict[str, Child],
) -> dict[str, Any]:
    audio, name = recording.read(request.audio, LISTENING_RATE), request.child
    child = Child("") if name is None else children.get(name, Child(name))
    ask = question(request.choices, registry, child)
    heard: Iterable[tuple[Heard, float]] = utterances(audio, ask, recogniser)
    if request.meant is not None:
        heard = [*heard]
        children[child.name] = taught(child, ask, request.meant, (one for one, _ in heard))
    return first_reply(heard, len(audio) / LISTENING_RATE)


def _request(line: bytes | None) -> _Request:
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
    child, meant = request.get("child"), request.get("meant")
    if not isinstance(child, str | None):
        raise Problem("`child` must be text that names whose voice this is.")
    if meant is not None and (child is None or meant not in choices):
        raise Problem("`meant` must be one of `choices`, and needs `child` beside it.")
    return _Request(path, choices, child, meant)
