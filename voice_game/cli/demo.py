"""`voice-game demo`: synthetic players talk through the real recogniser, in a simulated car."""

import random
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import soundfile

from voice_game.audio import samples
from voice_game.audio.room import Room
from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE, Samples
from voice_game.channels.terminal import warn
from voice_game.cli import equipment, play
from voice_game.core import COLOURS, End
from voice_game.dialogue.context import Context
from voice_game.dialogue.games import CLASSIC
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.request import Request
from voice_game.dialogue.sitting import Saving
from voice_game.dialogue.turn import Ask, Heard, Turn
from voice_game.host import Host
from voice_game.narration.narrator import Line
from voice_game.problem import Problem
from voice_game.registry import load_registry
from voice_game.synthesis.renderer import Renderer
from voice_game.synthesis.synthesiser import Sentence

_PITCHES = dict(zip(COLOURS, (1.12, 1.2, 1.06, 1.16), strict=True))
_LAST_OPTION_SHARE = 0.7
_PLAYER_RMS = 0.07
_THINKING_S = 0.7
_MOST_QUESTIONS = 1500
_MOST_TRIES_AT_GOODBYE = 3


class _GameOver(Exception):
    pass


class SyntheticFamily:
    """Follows the conversation, and answers each question aloud."""

    def __init__(self, room: Room, voice: Callable[[str, Ask], Samples], seed: int) -> None:
        self._room, self._voice, self._random = room, voice, random.Random(seed)
        self._questions_left = _MOST_QUESTIONS
        self.end: End | None = None

    def said(self, lines: Sequence[Line], turn: Turn) -> None:
        if turn.end:
            self.end, self._questions_left = turn.end, _MOST_TRIES_AT_GOODBYE

    def asked(self, ask: Ask) -> None:
        self._questions_left -= 1
        if self._questions_left < 0:
            raise _GameOver
        if self.end:
            answer = "goodbye"
        elif ask.kind == "confirm":
            answer = ask.choices[0]
        elif self._random.random() < _LAST_OPTION_SHARE:
            answer = ask.choices[-1]
        else:
            answer = self._random.choice(ask.choices)
        self._room.say(self._voice(answer, ask), after_s=_THINKING_S)

    def heard(self, heard: Heard, reply: Turn) -> None:
        """They know what they said."""


class NoStore:
    """A demo leaves the family's own saves and settings alone."""

    def keep(self, memory: Memory) -> Saving:
        return Saving()

    def keep_quietly(self, memory: Memory) -> None:
        return None


def run(arguments: Namespace) -> int:
    registry, seed = load_registry(), play.seed(arguments)
    games = [arguments.game] if arguments.game else registry.games_with(arguments.rules or CLASSIC)
    with ExitStack() as stack:
        followers = play.observers(arguments, stack)
        room = Room(tape=_tape(arguments.out, stack) if arguments.out else None)
        renderer = equipment.renderer(arguments.voice or "neural", stack)
        recogniser = equipment.recogniser(arguments.model)
        for game in games:
            family = SyntheticFamily(room, _child_voice(renderer), seed)
            request = Request(seed, game, arguments.players or 2, rules=arguments.rules)
            request = replace(request, join_in=True)
            channel = equipment.voice_channel(room, lambda: recogniser, renderer, registry)
            memory = Memory()
            # If a word is misheard as goodbye, they come back to their saved game.
            while not family.end:
                context = Context.opening(registry, memory, request)
                host = Host(context, [*followers, family])
                try:
                    host.run(channel, NoStore())
                except _GameOver:
                    break
                memory = host.context.memory
            if not family.end:
                warn("The synthetic players could not make themselves understood.")
                return 1
    return 0


def _child_voice(renderer: Renderer) -> Callable[[str, Ask], Samples]:
    vary = random.Random(0)

    def voice(text: str, ask: Ask) -> Samples:
        pitch = _PITCHES.get(ask.player or "", 1.0)
        # Nobody says a word the same way twice, so one bad take cannot stall the game.
        speed = round(vary.choice((0.8, 0.9, 1.0)) / pitch, 2)
        audio = renderer.get(Sentence(f"{text.capitalize()}.", speed=speed), wait=True)
        assert audio is not None
        return samples.resample(
            samples.levelled(audio, _PLAYER_RMS), SPEAKING_RATE * pitch, LISTENING_RATE
        )

    return voice


def _tape(path: Path, stack: ExitStack) -> Callable[[Samples], None]:
    failure = Problem(f"Cannot write {path}. Give --out a file in a folder with room to spare.")
    try:
        file = soundfile.SoundFile(path, "w", LISTENING_RATE, 1, "PCM_16", format="WAV")
    except soundfile.SoundFileError as error:
        raise failure from error
    stack.enter_context(file)

    def record(block: Samples) -> None:
        try:
            file.write(block.clip(-1, 1))
        except (soundfile.SoundFileError, AssertionError) as error:
            raise failure from error

    return record
