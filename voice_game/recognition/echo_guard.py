"""Listening with the speaker on: echo comes off first, and the host's own voice is never obeyed."""

from voice_game.audio.echo import EchoRemover
from voice_game.audio.samples import Samples
from voice_game.dialogue.turn import Heard
from voice_game.listening.hypothesis import Expectation
from voice_game.recognition.listener import Listener
from voice_game.recognition.recogniser import Recogniser
from voice_game.turn_taking import UtteranceHeard


class EchoGuard:
    def __init__(self, recogniser: Recogniser) -> None:
        self.echo = EchoRemover()
        self._listener = Listener(recogniser)
        self._expectation: Expectation | None = None

    @property
    def hearing(self) -> bool:
        return self._listener.hearing

    def expect(self, expectation: Expectation | None) -> None:
        self._expectation = expectation
        self._listener.expect(expectation)

    def feed(self, microphone: Samples, played: Samples) -> UtteranceHeard | None:
        utterance = self._listener.feed(self.echo.process(microphone, played))
        self.echo.note(self._listener.speech)
        if not utterance or not utterance.guess.text or self.echo.is_echo(utterance.blocks):
            return None
        assert self._expectation
        reading = self._expectation.read(utterance.guess.text)
        return UtteranceHeard(Heard(reading, utterance.guess.sure), utterance.blocks)
