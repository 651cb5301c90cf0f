"""Says something to a family's conversation through the real listener."""

from voice_game.audio.samples import BLOCK, silence
from voice_game.cli.hear import utterances
from voice_game.dialogue.turn import Ask, Heard
from voice_game.recognition.overhearing import Overhearing


def say_aloud(family, audio, vosk):
    """The first utterance that is heard is taken, or else a silence."""
    ears = Overhearing(vosk, family.ask)
    blocks = (audio[start : start + BLOCK] for start in range(0, len(audio) - BLOCK, BLOCK))
    heard = next(filter(None, (ears.feed(block, silence(BLOCK)) for block in blocks)), None)
    family.heard_something = heard is not None
    return family.take(heard or Heard())


def meanings(audio, vocabulary, vosk):
    """Each utterance's intent, whether it is sure, and how many seconds had been fed."""
    ask = Ask("choice", None, (), vocabulary)
    return ((h.intent, h.sure, fed_s) for h, fed_s in utterances(audio, ask, vosk))
