"""WebRTC's echo canceller. The young binding stays behind this module."""

from voice_game.audio.samples import LISTENING_RATE, Samples

try:
    import pywebrtc_audio
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True


class EchoCanceller:
    def __init__(self) -> None:
        self._engine = pywebrtc_audio.EchoCanceller(LISTENING_RATE) if AVAILABLE else None

    def process(self, microphone: Samples, played: Samples) -> Samples:
        return self._engine.process(microphone, played) if self._engine else microphone
