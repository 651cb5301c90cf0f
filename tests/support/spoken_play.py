"""Says something to a family's conversation through the real listener."""

from voice_game.audio.samples import BLOCK, silence
from voice_game.dialogue.turn import Heard
from voice_game.listening.expectation import expectation
from voice_game.recognition.listener import Listener


def say_aloud(family, audio, recognisers):
    """The first utterance that is heard is taken, or else a silence."""
    listener = Listener(recognisers)
    listener.expect(expectation(family.ask))
    blocks = (audio[start : start + BLOCK] for start in range(0, len(audio) - BLOCK, BLOCK))
    utterance = next(filter(None, (listener.feed(block, silence(BLOCK)) for block in blocks)), None)
    family.heard_something = utterance is not None
    return family.take(utterance.heard if utterance else Heard())
