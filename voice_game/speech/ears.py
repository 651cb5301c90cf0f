"""Listening with the speaker on: echo comes off first, and the host's own voice is never obeyed."""

from dataclasses import dataclass

from voice_game.audio.echo import EchoRemover
from voice_game.audio.samples import BLOCK_S, Samples
from voice_game.speech.listener import Listener
from voice_game.speech.recognition import Expectation, Guess, Recogniser

# Taking turns, listening starts this long after the host stops, when its echo has died away.
_ECHO_TAIL_BLOCKS = round(0.5 / BLOCK_S)


@dataclass(frozen=True)
class Overheard:
    guess: Guess
    over_host: bool
    """Whether it began while the host was still speaking."""


class Ears:
    def __init__(self, recogniser: Recogniser) -> None:
        self.echo = EchoRemover()
        self._listener = Listener(recogniser)
        self._expectation: Expectation | None = None
        self._since_host = _ECHO_TAIL_BLOCKS
        self.open = True

    @property
    def hearing(self) -> bool:
        return self._listener.hearing

    def expect(self, expectation: Expectation | None) -> None:
        self._expectation = expectation

    def feed(self, microphone: Samples, played: Samples, host_speaking: bool) -> Overheard | None:
        self._since_host = 0 if host_speaking else self._since_host + 1
        self.open = self.echo.trusted or self._since_host >= _ECHO_TAIL_BLOCKS
        self._listener.expect(self._expectation if self.open else None)
        utterance = self._listener.feed(self.echo.process(microphone, played))
        self.echo.note(self._listener.speech)
        if not utterance or not utterance.guess.text or self.echo.is_echo(utterance.blocks):
            return None
        return Overheard(utterance.guess, over_host=utterance.blocks > self._since_host)
