"""Finds where an utterance starts and ends, and has it recognised. Time is counted in blocks."""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from voice_game.audio.activity import Activity
from voice_game.audio.pitch import pitch_hz
from voice_game.audio.samples import BLOCK_S, Samples
from voice_game.audio.webrtc import NoiseSuppressor
from voice_game.speech.recognition import Decoding, Expectation, Guess, Recogniser

# Decibels above the noise. Starting takes more than going on, so that bumps start nothing.
ONSET_DB, SPEECH_DB = 9.0, 6.0
ONSET_BLOCKS = 3
# Sound this far under the utterance's peak is the room ringing, or a breath.
TAIL_DB = 30.0
# The recogniser needs to hear the quiet before a word.
LEAD_BLOCKS = 15
# Decoding waits this long for the speaker's pitch.
PITCH_WAIT_S = 0.3

# Silences that end an utterance. Shorter answers sooner; longer cuts off fewer second thoughts.
FIRST_LOOK_S = 0.2
CLEAR_PAUSE_S = 0.32
ALONE_PAUSE_S = 0.6
UNCLEAR_PAUSE_S = 0.8
LEADING_ON_PAUSE_S = 1.5
# Past this, it is a sentence, with pauses in it that are not worth a look.
SENTENCE_S = 1.3
MAX_UTTERANCE_S = 6.0
# An unclear word this soon after other talk is probably more of that talk.
AFTER_TALK_S = 2.5


@dataclass(frozen=True)
class Utterance:
    guess: Guess
    blocks: int
    """How many blocks ago it began."""


@dataclass
class _Sound:
    """An utterance under way."""

    audio: list[Samples]
    onset: int
    last_speech: int
    peak_db: float
    decoding: Decoding | None = None
    guess: Guess | None = None
    fed: int = 0

    @property
    def spoken_s(self) -> float:
        return (self.last_speech - self.onset) * BLOCK_S

    @property
    def silent_s(self) -> float:
        return (len(self.audio) - self.last_speech) * BLOCK_S + 1e-6


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._activity, self._suppressor = Activity(), NoiseSuppressor()
        self._lead: deque[Samples] = deque(maxlen=LEAD_BLOCKS + ONSET_BLOCKS)
        self._loud_blocks = 0
        self._since_talk = math.inf
        self._sound: _Sound | None = None
        self._expectation: Expectation | None = None
        self.speech = False
        """Whether the latest block stood out from the noise."""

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
        self._since_talk += 1
        self.speech = above_db > ONSET_DB
        self._loud_blocks = self._loud_blocks + 1 if self.speech else 0
        if self._expectation is None:
            return None
        if (sound := self._sound) is None:
            if self._loud_blocks >= ONSET_BLOCKS:
                count = len(self._lead)
                self._sound = _Sound(list(self._lead), count - ONSET_BLOCKS, count, level_db)
            return None
        sound.audio.append(block)
        sound.peak_db = max(sound.peak_db, level_db)
        # Once there is a guess, a flicker in the noise is no reason to throw it away.
        going_on = self._loud_blocks >= 2 if sound.guess else above_db > SPEECH_DB
        if going_on and level_db > sound.peak_db - TAIL_DB:
            # A whole sentence of something else stays that, and is not decoded again.
            if not (sound.spoken_s > SENTENCE_S and self._is_talk(sound.guess, self._expectation)):
                sound.guess = None
            sound.last_speech = len(sound.audio)
        if sound.guess is None:
            self._decode(sound, self._expectation)
        if sound.guess is None or not self._ended(sound, sound.guess, self._expectation):
            return None
        guess, blocks, self._sound = sound.guess, len(sound.audio) - sound.onset, None
        if not guess.clear and (self._since_talk - blocks) * BLOCK_S < AFTER_TALK_S:
            guess = replace(guess, sure=False)
        if self._is_talk(guess, self._expectation):
            self._since_talk = round(sound.silent_s / BLOCK_S)
        return Utterance(guess, blocks)

    @staticmethod
    def _is_talk(guess: Guess | None, expectation: Expectation) -> bool:
        if guess is None or not guess.text:
            return False
        gist = expectation.gist(guess.text)
        return not gist.meaning and not gist.leads_on

    def _decode(self, sound: _Sound, expectation: Expectation) -> None:
        if sound.decoding is None:
            heard = sound.audio[sound.onset :]
            if len(heard) * BLOCK_S < PITCH_WAIT_S and sound.silent_s < FIRST_LOOK_S:
                return
            pitch = pitch_hz(np.concatenate(heard))
            sound.decoding, sound.fed = self._recogniser.begin(expectation, pitch), 0
        sound.decoding.feed(np.concatenate(sound.audio[sound.fed :]))
        sound.fed = len(sound.audio)
        look_s = FIRST_LOOK_S if sound.spoken_s < SENTENCE_S else CLEAR_PAUSE_S
        if sound.silent_s >= look_s or sound.spoken_s >= MAX_UTTERANCE_S:
            sound.guess, sound.decoding = sound.decoding.guess(sound.spoken_s), None

    def _ended(self, sound: _Sound, guess: Guess, expectation: Expectation) -> bool:
        gist = expectation.gist(guess.text)
        if sound.spoken_s >= MAX_UTTERANCE_S or not guess.text:
            return True
        if gist.leads_on:
            return sound.silent_s >= LEADING_ON_PAUSE_S
        if not guess.sure or gist.kind not in ("answer", "other"):
            return sound.silent_s >= UNCLEAR_PAUSE_S
        since_word_s = len(sound.audio) * BLOCK_S - guess.ended_s if guess.ended_s else 0
        return max(sound.silent_s, since_word_s) >= (
            CLEAR_PAUSE_S if guess.clear else ALONE_PAUSE_S
        )
