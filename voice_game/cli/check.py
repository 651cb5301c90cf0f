"""`voice-game check`: tries the models, speaker, echo and microphone, and says what to fix."""

import math
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from rich.live import Live
from rich.text import Text

from voice_game.audio import portaudio
from voice_game.audio.device import SoundLost
from voice_game.audio.echo import delay_s
from voice_game.audio.samples import BLOCK_S, Samples, power
from voice_game.audio.sound_card import SoundCard
from voice_game.channels.terminal import console, printable, warn
from voice_game.cli import equipment, parts
from voice_game.cli.models import usable_voices
from voice_game.dialogue.games import Registry
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.turn import Ask
from voice_game.downloads import derived, models
from voice_game.downloads.download import Model
from voice_game.files import home
from voice_game.narration.narrator import Narrator, Spoken
from voice_game.problem import Problem
from voice_game.recognition.overhearing import Overhearing
from voice_game.registry import load_registry
from voice_game.storage.store import Store
from voice_game.synthesis.playback import Playback

WORDS = ("elephant", "penguin", "monkey")
LISTEN_S, AFTERWARDS_S = 12, 3
_METER_WIDTH, _METER_RANGE_DB = 30, 60


class Checklist:
    def __init__(self) -> None:
        self.screen = console()
        self.fixes: list[str] = []

    def passed(self, message: str) -> None:
        self.screen.print(Text.assemble(("ok    ", "green"), printable(message)))

    def noted(self, message: str) -> None:
        self.screen.print(Text.assemble(("note  ", "yellow"), printable(message)))

    def failed(self, message: str) -> None:
        self.fixes.append(message)


class SoundCheck:
    def __init__(
        self, device: SoundCard, playback: Playback, listener: Overhearing, registry: Registry
    ) -> None:
        self._device, self._playback, self._listener, self._registry = (
            device,
            playback,
            listener,
            registry,
        )
        self._narrator = Narrator(registry.catalogue, Counter(), {})

    def say(self, key: str, **fields: Spoken) -> tuple[Samples, Samples]:
        """Returns what the microphone heard meanwhile, and what was played."""
        self._listener.hearing.expect(None)
        self._playback.say(self._narrator.say(key, **fields))
        blocks, tail = [], round(0.5 / BLOCK_S)
        while tail := tail - (not self._playback.speaking):
            self._playback.pump()
            blocks.append(self._device.read())
            self._listener.feed(*blocks[-1])
        heard, played = zip(*blocks, strict=True)
        return np.concatenate(heard), np.concatenate(played)

    def echo(self, checklist: Checklist) -> None:
        delay = delay_s(*self.say("check_speaker"))
        checklist.passed(
            "Speaker: played a chime and a greeting. If you heard nothing, pick another."
        )
        found = "none reaches the microphone" if delay is None else f"{delay * 1000:.0f} ms"
        if self._listener.ears.echo.trusted:
            checklist.passed(f"Echo: {found}. Children can interrupt the host.")
        else:
            checklist.noted(
                f"Echo: {found}, not yet cancelled, so the host may take turns. "
                "Moving the speaker away from the microphone helps."
            )

    def word(self, checklist: Checklist) -> None:
        vocabulary = vocabulary_for(WORDS, self._registry)
        self.say("check_microphone", options=self._narrator.offer(vocabulary.offered))
        checklist.screen.print(f"Say one of: {', '.join(WORDS)}")
        hearing = self._listener.hearing
        hearing.expect(hearing.expectation(Ask("choice", None, WORDS, vocabulary)))
        word, loudest = None, 0.0
        with Live(console=checklist.screen, transient=True, refresh_per_second=15) as meter:
            for _ in range(round(LISTEN_S / BLOCK_S)):
                microphone, played = self._device.read()
                loudest = max(loudest, power(microphone))
                if checklist.screen.is_terminal:
                    meter.update(_meter(power(microphone)))
                overheard = self._listener.feed(microphone, played)
                if overheard and (word := overheard.intent.option):
                    break
            # Talk that goes on after the word is not the speaker's own.
            for _ in range(round(AFTERWARDS_S / BLOCK_S)):
                self._listener.feed(*self._device.read())
        self._advise(checklist)
        if word:
            checklist.passed(f'Microphone: heard "{word.value}", at {_decibels(loudest):.0f} dB.')
            self.say("check_heard", word=Spoken(word.value))
        elif loudest:
            checklist.failed(
                f"No word was understood (loudest level {_decibels(loudest):.0f} dB). Move the "
                "microphone nearer, raise its level, or pick another with --input-device."
            )
        else:
            checklist.failed("The microphone gives only zeros. Unmute it, or allow access to it.")

    def _advise(self, checklist: Checklist) -> None:
        """The tips that play would give, from what little has been heard."""
        for tip in self._listener.hearing.tips.suspected():
            advice = " ".join(line.text for line in self._narrator.say(tip) if line.text)
            # A car may have no other microphone, and the game still works with it.
            (checklist.noted if tip == "microphone_narrow" else checklist.failed)(advice)
            self.say(tip)


def run(arguments: Namespace) -> int:
    checklist, registry = Checklist(), load_registry()
    store = Store(home(), registry.games, warn)
    checklist.fixes += store.settings.mistakes
    checklist.screen.print(f"Settings: {store.settings_path}")
    _verify_models(arguments, store, checklist)
    try:
        _list_devices(checklist)
        _try_sound(arguments, registry, store, checklist)
    except Problem as problem:
        checklist.failed(str(problem))
    except SoundLost:
        checklist.failed("A device stopped during the check. Reconnect it, and run this again.")
    for fix in dict.fromkeys(checklist.fixes):
        checklist.screen.print(Text.assemble(("fix   ", "red"), printable(fix)))
    if not checklist.fixes:
        checklist.screen.print(Text("All set: ready for the road.", "bold green"))
    return int(bool(checklist.fixes))


def _list_devices(checklist: Checklist) -> None:
    for direction, word in portaudio.DEVICE_WORDS.items():
        checklist.screen.print(f"{word.capitalize()}s:")
        for device in portaudio.devices(direction):
            name = printable(device["name"])
            checklist.screen.print(f"  {name} ({device['default_samplerate']:.0f} Hz)")


def _verify_models(arguments: Namespace, store: Store, checklist: Checklist) -> None:
    neural = (arguments.voice or store.settings.voice) == "neural"
    for sentence in parts.lacking():
        checklist.noted(sentence)
    for model in (models.VOSK, *(usable_voices() if neural else ())):
        given = arguments.model if model is models.VOSK else None
        folder = given or models.root() / model.name
        try:
            if not given and not folder.exists():
                raise Problem(f"{model.name} is missing. Run `voice-game models` while online.")
            folder = models.verify(model, folder)
            if model.recipe and parts.has("onnx"):
                _verify_derived(model, folder)
        except Problem as problem:
            checklist.failed(str(problem))
        else:
            checklist.passed(f"Model: {folder}")


def _verify_derived(model: Model, folder: Path) -> None:
    if derived.is_damaged(model, folder):
        raise Problem(
            f"A file that was made from the model in {folder} is damaged. Run `voice-game models` "
            "to make it again. If this keeps happening, the disk may be failing."
        )
    derived.prepare(model, folder)


def _try_sound(
    arguments: Namespace, registry: Registry, store: Store, checklist: Checklist
) -> None:
    with ExitStack() as stack:
        device = stack.enter_context(closing(SoundCard(*equipment.device_names(arguments, store))))
        playback = Playback(
            device, equipment.renderer(arguments.voice or store.settings.voice, stack)
        )
        playback.preferences = store.settings.preferences
        listener = Overhearing(
            equipment.recogniser(arguments.model, report=lambda _, fix: checklist.failed(fix))
        )
        device.open()
        check = SoundCheck(device, playback, listener, registry)
        check.echo(checklist)
        check.word(checklist)
        check.say("check_failed" if checklist.fixes else "check_ready")


def _decibels(level: float) -> float:
    return 10 * math.log10(max(level, 1e-12))


def _meter(level: float) -> Text:
    filled = round(max(0, 1 + _decibels(level) / _METER_RANGE_DB) * _METER_WIDTH)
    return Text(f"level [{'#' * filled:<{_METER_WIDTH}}]", "green")
