"""Runs the recognisers again on an utterance that seems to give a name."""

from voice_game.audio.samples import Samples
from voice_game.dialogue.turn import Heard
from voice_game.listening import dictation
from voice_game.listening.decider import SURE_PAUSE_S, Decision
from voice_game.listening.evidence import Decodes
from voice_game.listening.expectation import UNKNOWN, Expectation
from voice_game.recognition.recogniser import Recognisers


def with_the_name(
    decision: Decision,
    decodes: Decodes,
    audio: Samples,
    low_pitch: bool,
    expected: Expectation,
    recognisers: Recognisers,
) -> Decision:
    if not (frame := dictation.frame_heard(decision.heard, decodes, expected)):
        return decision
    named = decision.heard is not None and dictation.gives_a_name(decision.heard.reading)
    if not (second := recognisers.second) and not named:
        return decision
    decoding = recognisers.first.begin(dictation.Names(expected, frame), low_pitch)
    decoding.feed(audio)
    listed, opinions = decoding.finish().likely, None
    if second:
        texts = dictation.candidates(listed, second.transcribe(audio), frame, expected)
        opinions = second.score(audio, texts) if texts else {}
    reading = dictation.best(listed, opinions, expected)
    if not reading and not named:
        return decision
    # A stand-in is never taken for the name.
    heard = Heard(reading or expected.read(frame.replace("{it}", UNKNOWN)))
    return Decision(heard, decision.certainty, SURE_PAUSE_S)
