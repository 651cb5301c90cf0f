"""A microphone and a speaker, real or simulated."""

from typing import Protocol

from voice_game.audio.playlist import Playlist
from voice_game.audio.samples import Samples


class SoundLost(Exception):
    """A device vanished, stalled or changed rate."""


class AudioDevice(Protocol):
    playlist: Playlist
    live: bool
    """Whether time passes on its own. A simulated device waits for slow work."""

    def read(self) -> tuple[Samples, Samples]:
        """The next block from the microphone, and what the speaker was given meanwhile."""

    def doze(self, seconds: float) -> None:
        """Nothing is urgent, so blocks may gather before the next read."""

    def reconnect(self, apology: Samples | None) -> None:
        """Keep trying until sound is back. If only the speaker works, play the apology once."""
