"""Picks the recogniser, the voices and the devices."""

import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from voice_game.audio import portaudio
from voice_game.audio.device import AudioDevice
from voice_game.audio.sound_card import RETRY_S, SoundCard
from voice_game.channels.terminal import warn
from voice_game.channels.voice import VoiceChannel
from voice_game.cli import parts
from voice_game.cli.announce import announce
from voice_game.cli.models import obtain, usable_voices
from voice_game.cli.recognisers import loader
from voice_game.cli.recognisers import recogniser as recogniser
from voice_game.dialogue.games import Registry
from voice_game.downloads import derived, models
from voice_game.files import VOICE_CACHE, home
from voice_game.narration.narrator import Narrator
from voice_game.problem import Problem
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.storage.store import Store
from voice_game.synthesis.renderer import DiskCache, Renderer
from voice_game.synthesis.synthesiser import Synthesiser, Synthesisers

# How long an appliance waits for a remembered device, such as Bluetooth, before using the default.
LATE_DEVICE_S = 45
# How often one looks again for a model that was named, and does not work.
LATE_MODEL_S = 60

T = TypeVar("T")
_DIRECTIONS: tuple[portaudio.Direction, ...] = ("input", "output")


def voices(preferred: str) -> Synthesisers:
    found = [Synthesiser("system")]
    if weights := _voice_weights(download=preferred == "neural"):
        try:
            edition = _prepared(weights)
        except Problem as problem:
            warn(f"{problem} Using the system voice meanwhile.")
        else:
            neural = Synthesiser("neural", *weights, staged=bool(edition))
            found.insert(0 if preferred == "neural" else 1, neural)
            return Synthesisers(found, warn, edition)
    return Synthesisers(found, warn)


def renderer(preferred: str, stack: ExitStack) -> Renderer:
    chosen = voices(preferred)
    started = stack.enter_context(closing(Renderer(chosen, DiskCache(home() / VOICE_CACHE))))
    # The voice loads in its own process while the recogniser loads in this one.
    chosen.current.start()
    return started


def voice_channel(
    device: AudioDevice,
    listener: Callable[[], VoskRecogniser | None],
    playback: Renderer,
    registry: Registry,
) -> VoiceChannel:
    apology = Narrator(registry.catalogue, Counter(), {}).say("microphone_gone")
    return VoiceChannel(device, listener, playback, apology, warn)


def live_channel(
    arguments: Namespace, registry: Registry, store: Store, stack: ExitStack
) -> VoiceChannel:
    portaudio.library()
    deadline = time.monotonic() + (LATE_DEVICE_S if arguments.speaker else 0)
    names = _patiently(
        lambda: device_names(arguments, store, insist=time.monotonic() < deadline),
        arguments.speaker,
    )
    listener = _listener(arguments, registry, store)
    playback = renderer(arguments.voice or store.settings.voice, stack)
    device = stack.enter_context(closing(SoundCard(*names)))
    _patiently(device.open, arguments.speaker)
    return voice_channel(device, listener, playback, registry)


def _listener(
    arguments: Namespace, registry: Registry, store: Store
) -> Callable[[], VoskRecogniser | None]:
    """If a model that was named fails, it says so aloud. An appliance then waits for it."""
    told = False
    while True:
        try:
            return loader(arguments.model, store.report)
        except Problem as problem:
            if not told:
                announce("cannot_listen", arguments, registry, store)
                if not arguments.speaker:
                    raise
                warn(f"{problem} Waiting for it.")
            told = True
        time.sleep(LATE_MODEL_S)


def device_names(arguments: Namespace, store: Store, insist: bool = False) -> list[str]:
    """The microphone and the speaker. One that is named on the command line is remembered."""
    names = []
    for direction in _DIRECTIONS:
        key = f"{direction}_device"
        given, name = getattr(arguments, key), getattr(store.settings, key)
        if given is not None:
            portaudio.find(direction, given)
            if given != name:
                store.remember(**{key: given})
            names.append(given)
            continue
        portaudio.find(direction, "")
        try:
            portaudio.find(direction, name)
        except Problem as problem:
            if insist:
                raise
            warn(f"{store.settings_path}: `{key}`: {problem} Using the default for now.")
            name = ""
        names.append(name)
    return names


def _patiently(attempt: Callable[[], T], always_on: bool) -> T:
    """An appliance may start before its devices do."""
    warned = False
    while True:
        try:
            return attempt()
        except Problem as problem:
            if not always_on:
                raise
            if not warned:
                warn(f"{problem} Waiting for it.")
            warned = True
        time.sleep(RETRY_S)
        portaudio.rescan()


def _voice_weights(download: bool) -> list[Path]:
    for sentence in parts.lacking("piper") if download else ():
        warn(sentence)
    try:
        folders = [obtain(m) if download else models.root() / m.name for m in usable_voices()]
    except Problem as problem:
        warn(f"{problem} Using the system voice meanwhile.")
        return []
    whole = all(folder.exists() for folder in folders)
    return [folder / f"{folder.name}.onnx" for folder in folders] if whole else []


def _prepared(weights: list[Path]) -> str:
    """The edition of the voices' stages, or "" if they must speak as published, more slowly."""
    folders = [path.parent for path in weights]
    if parts.has("onnx"):
        with suppress(Problem), ThreadPoolExecutor() as both:
            return " ".join(both.map(derived.prepare, models.VOICES, folders))
    for model, folder in zip(models.VOICES, folders, strict=True):
        models.verify(model, folder)
    return ""
