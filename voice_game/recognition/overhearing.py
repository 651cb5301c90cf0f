"""Hearing with no turn-taking, for a recording or a sound check."""

from collections.abc import Callable

from voice_game.audio.samples import Samples
from voice_game.dialogue.turn import Heard
from voice_game.listening.expectation import Expectation
from voice_game.listening.hearing import Hearing
from voice_game.listening.requests import Weighed
from voice_game.recognition.ears import Ears
from voice_game.recognition.recogniser import Recognisers


class Overhearing:
    """It looks at no clock, so a recording always gives the same result."""

    def __init__(
        self,
        recognisers: Recognisers,
        expected: Expectation | None = None,
        weighed: Callable[[Weighed], None] | None = None,
    ) -> None:
        """With `weighed`, all the evidence is gathered, and shown to it."""
        self.ears, self._weighed = Ears(recognisers), weighed
        self.hearing = Hearing(recognisers.senses(thorough=weighed is not None))
        self.hearing.expect(expected)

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
