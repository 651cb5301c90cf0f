"""Finds the near voice's utterances: a measure goes in for each block, and events come out.

Nothing here depends on the microphone's gain. A block's *salience* is its level, less a penalty if
it does not sound like speech, so a crying baby counts as far away. An utterance is the stretch
whose salience is near its own peak: within a wide range in a quiet car, and a narrower one where
there is *clutter*, such as a radio. When a louder voice comes in, the start moves up to it.

A driver opens a decoding at `Began`, and feeds it every block until `Paused`. It then decides, and
tells `wait` how long a silence should end the turn. More speech brings another `Began`.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from voice_game.blocks import BLOCK_S as BLOCK_S

# Decibels above the steady noise. Starting takes more than going on, so that bumps start nothing.
ONSET_DB, AUDIBLE_DB = 8.0, 4.5
NOT_SPEECH_DB = 22.0
# Decibels under the peak: other syllables, the same amid clutter, and a consonant beside them.
RANGE_DB, CLUTTERED_RANGE_DB, TAIL_RANGE_DB = 15.0, 8.0, 30.0
OVER_CLUTTER_DB = 5.0
SPEECH = 0.6

# The rest are counts of blocks.
ONSET = 3
DETECTOR_LAG = 9
LONGEST_CONSONANT = 12
# Less sound than this before a voice is the start of its own sentence.
LEAST_CLUTTER, CLUTTER_MEMORY = 8, 150
# Decoding waits this long for the speaker's pitch and level.
WARM_UP = 15
# The silence after which a word, or a sentence, is worth decoding.
WORD_PAUSE, SENTENCE_PAUSE = 8, 14
LONGEST_WORD, LONGEST_UTTERANCE = 65, 300
_APART = 20
_MEMORY = CLUTTER_MEMORY + 2 * LONGEST_UTTERANCE
_SILENT = -200.0


class Measure(NamedTuple):
    level_db: float
    """Without the steady noise, on any fixed scale."""
    above_db: float
    """How far it stands above the steady noise."""
    speech: float | None = None
    """A detector's probability that it is speech, if there is a detector."""

    @property
    def salience(self) -> float:
        if self.above_db < AUDIBLE_DB:
            return _SILENT
        doubt = 0 if self.speech is None else max(0, 1 - self.speech / SPEECH)
        return self.level_db - NOT_SPEECH_DB * doubt


class Began(NamedTuple):
    """Speech has begun or gone on. Any earlier decoding of it is void."""

    voiced: tuple[bool, ...]
    """Each block from its start until now."""


class Paused(NamedTuple):
    """It may be over."""

    before: tuple[Measure, ...]
    during: tuple[Measure, ...]
    after: tuple[Measure, ...]


class Ended(NamedTuple):
    blocks: int
    """How many blocks ago it began."""
    decoded: bool
    """Whether the latest `Paused` stands for it."""


Event = Began | Paused | Ended


class Phase(Enum):
    QUIET = auto()
    STIRRING = auto()
    """There is a sound, not yet worth decoding."""
    DECODING = auto()
    WAITING = auto()


@dataclass(frozen=True)
class Endpointer:
    phase: Phase = Phase.QUIET
    history: tuple[Measure, ...] = ()
    """Positions below count into this."""
    opened: int = 0
    start: int = 0
    strong: int = 0
    end: int = 0
    peak: float = _SILENT
    clutter: float = _SILENT
    clutter_db: float = _SILENT
    """The salience and the level of what was sounding before."""
    patience: int = 0
    settled: bool = False

    @property
    def hearing(self) -> bool:
        return self.phase in (Phase.DECODING, Phase.WAITING)

    @property
    def floor(self) -> float:
        """The least salience of a syllable."""
        cluttered = min(self.clutter + OVER_CLUTTER_DB, self.peak - CLUTTERED_RANGE_DB)
        return max(self.peak - RANGE_DB, cluttered)

    def sounds(self, measure: Measure) -> bool:
        """Whether a block beside a syllable may be part of it, whatever the detector thinks."""
        faintest = max(self.peak - TAIL_RANGE_DB, self.clutter_db + OVER_CLUTTER_DB)
        audible = measure.above_db >= AUDIBLE_DB
        return measure.salience > self.floor or (audible and measure.level_db > faintest)


Outcome = tuple[Endpointer, Event | None]


def wait(state: Endpointer, silence_s: float, settled: bool = False) -> Endpointer:
    """After `Paused`. If it is settled, more of the same voice is not decoded again."""
    return replace(state, patience=round(silence_s / BLOCK_S), settled=settled)


def dropped(state: Endpointer) -> Endpointer:
    """With the utterance over, so that the next sound starts another."""
    return Endpointer(history=state.history[-CLUTTER_MEMORY:])


def step(state: Endpointer, measure: Measure) -> Outcome:
    history = _extended(state.history, measure)
    if state.phase is Phase.QUIET:
        return _onset(history[-CLUTTER_MEMORY:]), None
    before, state = state, _followed(replace(state, history=history))
    silence, spoken = len(history) - state.end, state.end - state.start
    overlong = spoken >= LONGEST_UTTERANCE or len(history) >= _MEMORY
    paused = silence >= (WORD_PAUSE if spoken < LONGEST_WORD else SENTENCE_PAUSE)
    if state.start - before.start > LONGEST_CONSONANT:
        return replace(state, phase=Phase.STIRRING, settled=False), None
    match state.phase:
        case Phase.STIRRING if (paused or spoken + silence >= WARM_UP) and _worthy(state, paused):
            return _began(state)
        case Phase.STIRRING if silence >= SENTENCE_PAUSE or overlong:
            return _ended(state, decoded=False)
        case Phase.DECODING if paused or overlong:
            parts = history[: state.start], history[state.start : state.end], history[state.end :]
            return replace(state, phase=Phase.WAITING), Paused(*parts)
        case Phase.WAITING if _out_of_patience(state) or overlong:
            return _ended(state, decoded=True)
        case Phase.WAITING if not (silence or state.settled):
            return _began(state)
    return state, None


def _extended(history: tuple[Measure, ...], measure: Measure) -> tuple[Measure, ...]:
    """The detector notices speech late, so its verdict counts for the blocks just before too."""
    if not (speech := measure.speech) or speech < SPEECH / 4:
        return (*history, measure)
    revised = (m._replace(speech=max(m.speech or 0, speech)) for m in history[-DETECTOR_LAG:])
    return (*history[:-DETECTOR_LAG], *revised, measure)


def _onset(history: tuple[Measure, ...]) -> Endpointer:
    now = len(history)
    if now < ONSET or not all(map(_rises, history[-ONSET:])):
        return Endpointer(history=history)
    return _around_the_peak(Endpointer(Phase.STIRRING, history, now - ONSET, strong=now, end=now))


def _rises(measure: Measure) -> bool:
    return measure.above_db > (AUDIBLE_DB if (measure.speech or 0) > SPEECH else ONSET_DB)


def _followed(state: Endpointer) -> Endpointer:
    """With the latest block taken into the utterance, if it belongs."""
    now = len(state.history)
    earlier, salience = (measure.salience for measure in state.history[-2:])
    # After a pause, a flicker in the noise is no reason to throw a decoding away.
    resumes = min(earlier, salience) > state.floor
    if resumes or (salience > state.floor and now - state.end < 3):
        state = replace(state, strong=now, end=now)
    elif state.sounds(state.history[-1]) and now - state.strong <= LONGEST_CONSONANT:
        state = state if state.phase is Phase.WAITING else replace(state, end=now)
    recent = state.history[max(state.opened, now - DETECTOR_LAG - 1) : state.end]
    louder = any(measure.salience > state.peak for measure in recent)
    return _around_the_peak(state) if louder else state


def _around_the_peak(state: Endpointer) -> Endpointer:
    """The peak decides what counts as clutter, and so where the utterance starts."""
    saliences = [measure.salience for measure in state.history]
    peak = max(saliences[state.opened : state.end])

    def first_over(level: float) -> int:
        return next(at for at in range(state.opened, len(saliences)) if saliences[at] >= level)

    rise = max(0, first_over(peak - CLUTTERED_RANGE_DB) - LONGEST_CONSONANT)
    earlier = [m for m in state.history[:rise][-CLUTTER_MEMORY:] if m.above_db > ONSET_DB]
    clutter, clutter_db = _high([m.salience for m in earlier]), _high([m.level_db for m in earlier])
    state = replace(state, peak=peak, clutter=clutter, clutter_db=clutter_db)
    start = first = first_over(state.floor)
    for at in reversed(range(max(0, first - LONGEST_CONSONANT), first)):
        if start - at < WORD_PAUSE and state.sounds(state.history[at]):
            start = at
    return replace(state, start=start)


def _high(levels: list[float]) -> float:
    return sorted(levels)[len(levels) * 9 // 10] if len(levels) >= LEAST_CLUTTER else _SILENT


def _out_of_patience(state: Endpointer) -> bool:
    """A stir may be the start of another word, so it earns a moment more."""
    grace = DETECTOR_LAG * state.sounds(state.history[-1])
    return len(state.history) - state.strong >= state.patience + grace


def _worthy(state: Endpointer, paused: bool) -> bool:
    """Decoding is dear, so it is spared on more of the same clutter, and on long noises."""
    before = state.history[max(0, state.start - _APART) : state.start]
    apart = all(measure.salience < state.peak - CLUTTERED_RANGE_DB for measure in before)
    if not apart and state.peak < state.clutter + 2:
        return False
    during = state.history[state.start :]
    speech = any(measure.speech is None or measure.speech > SPEECH for measure in during)
    # The detector misses some shouts and whispers, so a short sound alone gets a hearing too.
    return speech or (paused and apart and state.end - state.start < LONGEST_WORD)


def _began(state: Endpointer) -> Outcome:
    voiced = tuple(map(state.sounds, state.history[state.start :]))
    return replace(state, phase=Phase.DECODING), Began(voiced)


def _ended(state: Endpointer, decoded: bool) -> Outcome:
    return dropped(state), Ended(len(state.history) - state.start, decoded)
