"""Hears a child who is hurt, scared or cross in words that no list has.

A short sentence that meant nothing is written out freely by the second recogniser. It may invent
words, so only a feeling is taken from it, which never changes the game.
"""

from voice_game.dialogue.turn import Heard
from voice_game.language.requests import FEELINGS
from voice_game.listening.decider import SURE_PAUSE_S, Decision
from voice_game.listening.endpointer import LONGEST_WORD, Paused
from voice_game.listening.expectation import Expectation

# In blocks. Writing takes time, which one word or a radio's long sentence is not worth.
_SHORTEST, _LONGEST = LONGEST_WORD // 2, 2 * LONGEST_WORD


def worth_writing(first: Decision, segment: Paused, expected: Expectation) -> bool:
    if expected.ask.kind in ("paused", "join_in"):
        return False
    heard = first.heard
    understood = heard and heard.sure and heard.intent.key and not expected.oddness(heard.text)
    return not understood and _SHORTEST <= len(segment.during) <= _LONGEST


def heard_in(written: str, first: Decision, expected: Expectation) -> Decision | None:
    reading = expected.read(written)
    if reading.intent.command not in FEELINGS:
        return None
    return Decision(Heard(reading), first.certainty, SURE_PAUSE_S)
