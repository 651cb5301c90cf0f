"""Finds the near voice's utterances: a measure goes in for each block, and events come out.

Nothing here depends on the microphone's gain. A block's *salience* is its level, if that stands
above the steady noise. Whether it is speech at all is left to the ear. An utterance is the stretch
whose salience is near its own peak: within a wide range in a quiet car, and a narrower one where
there is *clutter*, such as a radio. When a louder voice comes in, the start moves up to it.

A driver opens a decoding at `Began`, and feeds it every block until `Paused`. It then decides, and
tells `wait` how long a silence should end the turn. More speech brings another `Began`.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from voice_game.blocks import BLOCK_S

# Decibels above the steady noise. Starting takes more than going on, so that bumps start nothing.
ONSET_DB, AUDIBLE_DB = 8.0, 4.5
# Decibels under the peak: other syllables, the same amid clutter, and a consonant beside them.
RANGE_DB, CLUTTERED_RANGE_DB, TAIL_RANGE_DB = 15.0, 8.0, 30.0
OVER_CLUTTER_DB = 5.0

# The rest are counts of blocks.
ONSET = 3
# A stir at the end of a pause may be the start of another word.
GRACE = 9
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

    @property
    def salience(self) -> float:
        return self.level_db if self.above_db >= AUDIBLE_DB else _SILENT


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
    """The level of what was sounding before."""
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
        """Whether a block beside a syllable may be part of it."""
        faintest = max(self.peak - TAIL_RANGE_DB, self.clutter + OVER_CLUTTER_DB)
        return measure.salience > min(self.floor, faintest)


Outcome = tuple[Endpointer, Event | None]


def wait(state: Endpointer, silence_s: float, settled: bool = False) -> Endpointer:
    """After `Paused`. If it is settled, more of the same voice is not decoded again."""
    return replace(state, patience=round(silence_s / BLOCK_S), settled=settled)


def dropped(state: Endpointer) -> Endpointer:
    """With the utterance over, so that the next sound starts another."""
    return Endpointer(history=state.history[-CLUTTER_MEMORY:])


def step(state: Endpointer, measure: Measure) -> Outcome:
    history = (*state.history, measure)
    if state.phase is Phase.QUIET:
        return _onset(history[-CLUTTER_MEMORY:]), None
    before, state = state, _followed(replace(state, history=history))
    silence, spoken = len(history) - state.end, state.end - state.start
    overlong = spoken >= LONGEST_UTTERANCE or len(history) >= _MEMORY
    paused = silence >= (WORD_PAUSE if spoken < LONGEST_WORD else SENTENCE_PAUSE)
    if state.start - before.start > LONGEST_CONSONANT:
        return replace(state, phase=Phase.STIRRING, settled=False), None
    match state.phase:
        case Phase.STIRRING if (paused or spoken + silence >= WARM_UP) and _worthy(state):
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


def _onset(history: tuple[Measure, ...]) -> Endpointer:
    now = len(history)
    if now < ONSET or not all(m.above_db > ONSET_DB for m in history[-ONSET:]):
        return Endpointer(history=history)
    return _around_the_peak(Endpointer(Phase.STIRRING, history, now - ONSET, strong=now, end=now))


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
    louder = state.end == now and max(earlier, salience) > state.peak
    return _around_the_peak(state) if louder else state


def _around_the_peak(state: Endpointer) -> Endpointer:
    """The peak decides what counts as clutter, and so where the utterance starts."""
    saliences = [measure.salience for measure in state.history]
    peak = max(saliences[state.opened : state.end])

    def first_over(level: float) -> int:
        return next(at for at in range(state.opened, len(saliences)) if saliences[at] >= level)

    rise = max(0, first_over(peak - CLUTTERED_RANGE_DB) - LONGEST_CONSONANT)
    earlier = [m for m in state.history[:rise][-CLUTTER_MEMORY:] if m.above_db > ONSET_DB]
    state = replace(state, peak=peak, clutter=_high([m.salience for m in earlier]))
    start = first = first_over(state.floor)
    for at in reversed(range(max(0, first - LONGEST_CONSONANT), first)):
        if start - at < WORD_PAUSE and state.sounds(state.history[at]):
            start = at
    return replace(state, start=start)


def _high(levels: list[float]) -> float:
    return sorted(levels)[len(levels) * 9 // 10] if len(levels) >= LEAST_CLUTTER else _SILENT


def _out_of_patience(state: Endpointer) -> bool:
    grace = GRACE * state.sounds(state.history[-1])
    return len(state.history) - state.strong >= state.patience + grace


def _worthy(state: Endpointer) -> bool:
    """Decoding is dear, so it is spared on more of the same clutter."""
    before = state.history[max(0, state.start - _APART) : state.start]
    apart = all(measure.salience < state.peak - CLUTTERED_RANGE_DB for measure in before)
    return apart or state.peak >= state.clutter + 2


def _began(state: Endpointer) -> Outcome:
    voiced = tuple(map(state.sounds, state.history[state.start :]))
    return replace(state, phase=Phase.DECODING), Began(voiced)


def _ended(state: Endpointer, decoded: bool) -> Outcome:
    return dropped(state), Ended(len(state.history) - state.start, decoded)
