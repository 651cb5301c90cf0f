"""Says why play cannot start, for a family that is not looking at the screen."""

import contextlib
import time
from argparse import Namespace
from collections import Counter
from typing import Any

from voice_game.audio import portaudio
from voice_game.audio.playlist import Clip, Playlist
from voice_game.audio.samples import SPEAKING_RATE, Samples, resample, silence
from voice_game.dialogue.games import Registry
from voice_game.narration.narrator import Narrator
from voice_game.problem import Problem
from voice_game.storage.store import Store
from voice_game.synthesis.synthesiser import Sentence, Synthesiser, SynthesisFailed

# Bluetooth swallows the start of what it is given, and plays the end late.
_MARGIN_S = 0.5


def announce(key: str, arguments: Namespace, registry: Registry, store: Store) -> None:
    """The reason is printed as well, so with no voice or no speaker this does nothing."""
    text = " ".join(line.text for line in Narrator(registry.catalogue, Counter(), {}).say(key))
    with contextlib.suppress(Problem, SynthesisFailed):
        speaker = arguments.output_device or store.settings.output_device
        portaudio.find("output", speaker)
        # The system voice starts at once, and needs no download.
        with contextlib.closing(Synthesiser("system")) as voice:
            _play(voice.render(Sentence(text)), speaker)


def _play(speech: Samples, speaker: str) -> None:
    def pull(out: Samples, frames: int, _time: Any, _status: Any) -> None:
        out[:] = playlist.pull(frames)[:, None]

    stream = portaudio.open_stream("output", speaker, pull)
    playlist = Playlist(round(stream.samplerate))
    playlist.add(Clip(silence(0), round(_MARGIN_S * playlist.rate)))
    playlist.add(Clip(resample(speech, SPEAKING_RATE, playlist.rate), 0))
    try:
        portaudio.start(stream)
        time.sleep(len(speech) / SPEAKING_RATE + 2 * _MARGIN_S)
    finally:
        portaudio.close([stream])
