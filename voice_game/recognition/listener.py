"""Finds where an utterance starts and ends, and has it recognised. Time is counted in blocks."""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from voice_game.audio.activity import Activity
from voice_game.audio.pitch import pitch_hz
from voice_game.audio.samples import BLOCK_S, Samples
from voice_game.audio.webrtc import NoiseSuppressor
from voice_game.listening.hypothesis import Expectation, Guess
from voice_game.recognition.recogniser import Decoding, Recogniser

# Decibels above the noise. Starting takes more than going on, so that bumps start nothing.
ONSET_DB, SPEECH_DB = 9.0, 6.0
ONSET_BLOCKS = 3
# Decibels under the utterance's peak: a word trailing off, and then the room ringing or a breath.
TRAILING_DB, TAIL_DB = 17.0, 30.0
# The recogniser needs to hear the quiet before a word.
LEAD_BLOCKS = 15
# Decoding waits this long for the speaker's pitch.
PITCH_WAIT_S = 0.3

# The silence after which there is a guess, and the silences that then end the utterance.
# Shorter answers sooner; longer cuts off fewer second thoughts.
FIRST_LOOK_S = 0.2
CLEAR_PAUSE_S = 0.3
ALONE_PAUSE_S = 0.6
UNCLEAR_PAUSE_S = 1.0
LEADING_ON_PAUSE_S = 1.5

# A sound this short that means nothing may have been an "um".
HESITATION_S = 0.5
# Past this it is a sentence, whose shortest pauses are not worth a look.
SENTENCE_S = 1.3
MAX_UTTERANCE_S = 6.0
# An unclear word this soon after other talk is probably more of that talk.
AFTER_TALK_S = 2.5
_KEPT_PAUSE_BLOCKS = 5


@dataclass(frozen=True)
class Utterance:
    guess: Guess
    blocks: int
    """How many blocks ago it began."""


class _Sound:
    """An utterance under way."""

    def __init__(
        self, lead: list[Samples], level_db: float, recogniser: Recogniser, expected: Expectation
    ) -> None:
        self._recogniser, self._expected = recogniser, expected
        self._audio, self._peak_db = lead, level_db
        self._onset, self._fed = len(lead) - ONSET_BLOCKS, 0
        self._decoding: Decoding | None = None
        self._since_strong = 0
        self._stirring = True
        self.blocks, self.silent_blocks = ONSET_BLOCKS, 0
        self.guess: Guess | None = None

    @property
    def is_talk(self) -> bool:
        """Whether the guess is of speech that means nothing to the host."""
        if not self.guess or not self.guess.text:
            return False
        gist = self._expected.gist(self.guess.text)
        return not gist.meaning and not gist.leads_on

    @property
    def ended(self) -> bool:
        if not self.guess:
            return False
        if self._overlong or not self.guess.text:
            return True
        gist = self._expected.gist(self.guess.text)
        if gist.leads_on:
            return self._silent_for(LEADING_ON_PAUSE_S)
        if not self.guess.sure or not gist.meaning:
            return self._silent_for(UNCLEAR_PAUSE_S)
        # A stir may be the start of another word.
        settled = self._since_strong >= round(CLEAR_PAUSE_S / BLOCK_S) and not self._stirring
        return (self.guess.clear and settled) or self._silent_for(ALONE_PAUSE_S)

    def add(self, block: Samples, above_db: float, level_db: float, loud_blocks: int) -> None:
        self._audio.append(block)
        self._peak_db = max(self._peak_db, level_db)
        self._stirring = above_db > SPEECH_DB and level_db > self._peak_db - TAIL_DB
        self.blocks += 1
        self.silent_blocks += 1
        self._since_strong += 1
        # Once there is a guess, a flicker in the noise is no reason to throw it away.
        if self._stirring and (loud_blocks >= 2 or not self.guess):
            if self.guess or level_db > self._peak_db - TRAILING_DB:
                self._since_strong = 0
            if self.guess:
                self._reopen()
            self.silent_blocks = 0
        if not self.guess:
            self._decode()

    def _reopen(self) -> None:
        talk, spoken_s = self.is_talk, self._spoken_s
        if not (talk and spoken_s > HESITATION_S):
            # Without its pause for thought, "um ... load" is as brisk as any other answer.
            del self._audio[_KEPT_PAUSE_BLOCKS - self.silent_blocks : -_KEPT_PAUSE_BLOCKS]
        # A whole sentence of something else stays that, and is not decoded again.
        if not (talk and spoken_s > SENTENCE_S):
            self.guess = None

    def _decode(self) -> None:
        look_s = FIRST_LOOK_S if self._spoken_s < SENTENCE_S else CLEAR_PAUSE_S
        looking = self._silent_for(look_s) or self._overlong
        if not self._decoding:
            if self.blocks * BLOCK_S < PITCH_WAIT_S and not looking:
                return
            pitch = pitch_hz(np.concatenate(self._audio[self._onset :]))
            self._decoding, self._fed = self._recogniser.begin(self._expected, pitch), 0
        self._decoding.feed(np.concatenate(self._audio[self._fed :]))
        self._fed = len(self._audio)
        if looking:
            self.guess, self._decoding = self._decoding.guess(self._spoken_s), None

    def _silent_for(self, seconds: float) -> bool:
        return self.silent_blocks >= round(seconds / BLOCK_S)

    @property
    def _spoken_s(self) -> float:
        return (len(self._audio) - self._onset - self.silent_blocks) * BLOCK_S

    @property
    def _overlong(self) -> bool:
        return (self.blocks - self.silent_blocks) * BLOCK_S >= MAX_UTTERANCE_S


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._activity, self._suppressor = Activity(), NoiseSuppressor()
        self._lead: deque[Samples] = deque(maxlen=LEAD_BLOCKS + ONSET_BLOCKS)
        self._loud_blocks = 0
        self._since_talk = math.inf
        self._sound: _Sound | None = None
        self._expectation: Expectation | None = None

    @property
    def speech(self) -> bool:
        """Whether the latest block stood out from the noise."""
        return self._loud_blocks > 0

    @property
    def hearing(self) -> bool:
        return self._sound is not None

    def expect(self, expectation: Expectation | None) -> None:
        """With None it follows the noise, and recognises nothing."""
        if expectation is not self._expectation:
            self._expectation, self._sound, self._since_talk = expectation, None, math.inf

    def feed(self, raw: Samples) -> Utterance | None:
        above_db, level_db = self._activity.measure(raw)
        block = self._suppressor.process(raw)
        self._lead.append(block)
        self._loud_blocks = self._loud_blocks + 1 if above_db > ONSET_DB else 0
        self._since_talk += 1
        if not (sound := self._sound):
            if self._expectation and self._loud_blocks >= ONSET_BLOCKS:
                self._sound = _Sound(
                    list(self._lead), level_db, self._recogniser, self._expectation
                )
            return None
        sound.add(block, above_db, level_db, self._loud_blocks)
        if not (guess := sound.guess) or not sound.ended:
            return None
        if not guess.clear and (self._since_talk - sound.blocks) * BLOCK_S < AFTER_TALK_S:
            guess = replace(guess, sure=False)
        if sound.is_talk:
            self._since_talk = sound.silent_blocks
        self._sound = None
        return Utterance(guess, sound.blocks)
