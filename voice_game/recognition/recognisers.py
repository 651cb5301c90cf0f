"""What a computer listens with, beside the ear that every device has."""

from dataclasses import dataclass

from voice_game.listening.judging import Senses
from voice_game.recognition.speech_detector import SpeechDetector
from voice_game.recognition.vosk_recogniser import VoskRecogniser
from voice_game.registry import senses


@dataclass(frozen=True)
class Recognisers:
    vosk: VoskRecogniser | None = None
    detector: SpeechDetector | None = None

    def senses(self) -> Senses:
        return senses(with_vosk=self.vosk is not None)
