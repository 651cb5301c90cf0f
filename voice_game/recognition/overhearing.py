"""Hearing with no turn-taking, for a recording or a sound check."""

from collections.abc import Callable

from voice_game.audio.samples import Samples
from voice_game.dialogue.turn import Ask, Heard
from voice_game.listening.hearing import Hearing
from voice_game.listening.requests import Weighed
from voice_game.recognition.ears import Ears
from voice_game.recognition.vosk_recogniser import VoskRecogniser


class Overhearing:
    """It looks at no clock, so a recording always gives the same result."""

    def __init__(
        self,
        vosk: VoskRecogniser | None,
        ask: Ask | None = None,
        weighed: Callable[[Weighed], None] | None = None,
    ) -> None:
        """The evidence for each decision is shown to `weighed`."""
        self.ears, self._weighed = Ears(vosk), weighed
        self.hearing = Hearing(self.ears.senses)
        self.hearing.expect(self.hearing.expectation(ask) if ask else None)

    def feed(self, microphone: Samples, played: Samples) -> Heard | None:
        measure = self.ears.measure(microphone, played)
        shown = self.ears.serve(self.hearing.feed(measure, self.ears.echo.echoing))
        while True:
            try:
                weighed = next(shown)
            except StopIteration as stop:
                return stop.value.heard if stop.value else None
            if self._weighed:
                self._weighed(weighed)
