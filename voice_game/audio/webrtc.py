"""WebRTC's noise suppressor and echo canceller. The young binding stays behind this module."""

from voice_game.audio.samples import LISTENING_RATE, Samples

try:
    import pywebrtc_audio
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True

# Of 0 to 3. Stronger suppression takes children's quiet consonants with it.
_SUPPRESSION_LEVEL = 1


class NoiseSuppressor:
    def __init__(self) -> None:
        self._engine = (
            pywebrtc_audio.NoiseSuppressor(LISTENING_RATE, level=_SUPPRESSION_LEVEL)
            if AVAILABLE
            else None
        )

    def process(self, block: Samples) -> Samples:
        return self._engine.process(block) if self._engine else block


class EchoCanceller:
    def __init__(self) -> None:
        self._engine = pywebrtc_audio.EchoCanceller(LISTENING_RATE) if AVAILABLE else None

    def process(self, microphone: Samples, played: Samples) -> Samples:
        return self._engine.process(microphone, played) if self._engine else microphone
