"""Who has the floor, the host or the family: events go in, and actions come out.

There is no device or clock here. A driver (a sound card, a simulated room, a browser) reports
each block of sound and each utterance, and does what it is told. Time is counted in blocks.

It answers four questions. When may the family be heard? While the host speaks only if its echo
is being cancelled, but for "stop". What cuts the host short? A clear answer or command. When does
the family's turn end? At an utterance, or when patience runs out. When is the host done? When its
last words have left the speaker.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto

from voice_game.blocks import BLOCK_S
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import UNKNOWN, Ask, Heard
from voice_game.language.intent import Command, Kind
from voice_game.narration.narrator import Line

# Young children take about a second to start, and often several.
PATIENCE_S = 8.0
# A moment to join in is no test, so silence costs little.
JOIN_IN_PATIENCE_S = 2.5
UNHURRIED_S = PASSING_S = 4.0
# Patience stretches by this much for someone who is still talking.
STILL_TALKING_S = 6.0
# The host's sound outlasts its playing by this much: buffers, Bluetooth, the cabin's ring.
ECHO_TAIL_S = 0.5
_SILENCING = (Command.PAUSE, Command.QUIT, Command.NEEDS_GROWN_UP)


@dataclass(frozen=True)
class Replied:
    """The host has its next turn. With no `ask`, it is the last."""

    lines: tuple[Line, ...]
    ask: Ask | None


@dataclass(frozen=True)
class BlockHeard:
    playing: str | None
    """The role of the host's line that is sounding or due, or None once speech has finished."""
    sounding: bool = False
    """Whether the host's words were in this block, which may be taken after playback has ended."""
    hearing: bool = False
    """Whether an utterance is under way."""
    signal: bool = True
    """False if the microphone gave only zeros."""
    echo_trusted: bool = False
    echoing: bool = False
    """Whether the host's sound may still be reaching the microphone."""
    echo_tail_s: float = ECHO_TAIL_S
    """How long to wait for it before the family's turn."""
    echo_lasts_s: float | None = None
    """How long the echo outlasts the host's sound, where that has been measured."""
    tips: tuple[str, ...] = ()
    """The keys of the lines that the listener would have the grown-ups hear, each once."""
    passed_over: int = 0
    """If a sound has just been judged not for the host, how many blocks ago it began."""


@dataclass(frozen=True)
class UtteranceHeard:
    heard: Heard
    blocks: int
    """How many blocks ago it began."""


@dataclass(frozen=True)
class Play:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Stop:
    keep_news: bool


@dataclass(frozen=True)
class Cue:
    """Play the soft sign that it is the family's turn."""


@dataclass(frozen=True)
class Listen:
    ask: Ask | None
    """With None, follow the noise and recognise nothing."""


@dataclass(frozen=True)
class Wait:
    """Tell the host that its speech has ended or been cut short."""

    cut_short: bool = False


@dataclass(frozen=True)
class Deliver:
    """Hand this to the host, whose reply is the next event."""

    heard: Heard


@dataclass(frozen=True)
class Finish:
    """The last words have been heard."""


Event = Replied | BlockHeard | UtteranceHeard
Action = Play | Stop | Cue | Listen | Wait | Deliver | Finish


class Floor(Enum):
    HOST = auto()
    FAMILY = auto()
    NOBODY = auto()
    """The host owes a reply, or has finished."""


@dataclass(frozen=True)
class TurnTaking:
    early_cue: bool = False
    """The cue follows the last word at once. Through a late speaker it would land on the answer."""
    floor: Floor = Floor.NOBODY
    ask: Ask | None = None
    listening: Ask | None = None
    spoke: bool = False
    """Whether the host has made any sound in this turn."""
    hearing: bool = False
    now: int = 0
    host_ended: int = -(10**6)
    question_began: int | None = None
    family_began: int = 0
    signal: bool = False
    reported_muted: bool = False
    sounds: int = 0
    """Those passed over in this wait."""
    lone_sound_before: bool = False
    last_answer: Hashable = None
    after_shout: bool = False
    early_shout: Heard | None = None
    tips: tuple[str, ...] = ()
    tips_given: tuple[str, ...] = ()

    @property
    def resting(self) -> bool:
        """Nothing is urgent, so a driver may let blocks gather."""
        paused = self.ask is not None and self.ask.resting
        return paused and self.floor is Floor.FAMILY and not self.hearing

    @property
    def asleep(self) -> bool:
        """Silence changes nothing, so a driver may leave it out."""
        return self.resting and self.ask is not None and bool(self.ask.vocabulary.find("wake"))


Outcome = tuple[TurnTaking, list[Action]]


def step(state: TurnTaking, event: Event) -> Outcome:
    match event:
        case Replied(lines, ask):
            shouted = state.ask is not None and state.ask.any_shout
            state = replace(
                state,
                floor=Floor.HOST,
                ask=ask,
                spoke=False,
                question_began=None,
                after_shout=shouted,
                early_shout=None,
            )
            return state, [Play(lines)] if lines else []
        case BlockHeard():
            return _block(state, event)
        case UtteranceHeard():
            return _utterance(state, event)


def _block(state: TurnTaking, block: BlockHeard) -> Outcome:
    now = state.now + 1
    host_ended = now if block.playing or block.sounding else state.host_ended
    echo_over = (now - host_ended) * BLOCK_S >= block.echo_tail_s
    audible = block.echo_trusted or echo_over
    # A quick child starts as soon as the question has died away, and long before the cue.
    died_away = (now - host_ended) * BLOCK_S >= (block.echo_lasts_s or block.echo_tail_s)
    listening = state.ask if audible or died_away else None
    actions: list[Action] = [] if listening == state.listening else [Listen(listening)]
    just_ended = not block.playing and state.host_ended == state.now
    if state.early_cue and just_ended and state.ask and not state.ask.resting:
        actions.append(Cue())
    asking = block.playing == "question" and state.question_began is None
    cue_echo = 0 if block.echo_trusted else block.echo_tail_s / BLOCK_S
    since_the_cue = now - state.family_began - cue_echo
    state = replace(
        state,
        now=now,
        host_ended=host_ended,
        listening=listening,
        hearing=block.hearing,
        tips=block.tips,
        spoke=state.spoke or bool(block.playing),
        question_began=now if asking else state.question_began,
        signal=state.signal or block.signal,
        sounds=state.sounds + (0 < block.passed_over < since_the_cue),
    )
    more: list[Action] = []
    if state.floor is Floor.HOST and not state.ask and echo_over:
        state, more = replace(state, floor=Floor.NOBODY), [Finish()]
    elif state.floor is Floor.HOST and state.ask and audible and not block.playing:
        cue = state.spoke and not (state.ask.resting or block.hearing or state.early_cue)
        state = replace(state, floor=Floor.FAMILY, family_began=now, signal=False, sounds=0)
        more = [Cue(), Wait()] if cue else [Wait()]
        if state.early_shout:
            state, delivery = _deliver(state, state.early_shout)
            more = [Wait(), *delivery]
    elif state.floor is Floor.FAMILY and state.ask and _out_of_patience(state, state.ask):
        state, more = _silence(state, state.ask)
    return state, actions + more


def patience_s(ask: Ask) -> float:
    usual = JOIN_IN_PATIENCE_S if ask.any_shout else PASSING_S if ask.passing else PATIENCE_S
    return usual + UNHURRIED_S * ask.unhurried


def _out_of_patience(state: TurnTaking, ask: Ask) -> bool:
    more = state.hearing * (JOIN_IN_PATIENCE_S if ask.any_shout else STILL_TALKING_S)
    return (state.now - state.family_began) * BLOCK_S >= patience_s(ask) + more


def _silence(state: TurnTaking, ask: Ask) -> Outcome:
    report = not (state.signal or state.reported_muted or ask.resting)
    state = replace(state, reported_muted=report or (state.reported_muted and not state.signal))
    # One sound, again after the question was put again, is a child trying rather than a baby.
    lone = state.sounds == 1 and not (ask.resting or ask.any_shout)
    if lone and state.lone_sound_before:
        heard = typed(ask, UNKNOWN)
    else:
        heard = Heard(notice="microphone_silent" if report else None)
    return _deliver(state, heard, lone)


def _utterance(state: TurnTaking, utterance: UtteranceHeard) -> Outcome:
    heard, ask, began = utterance.heard, state.ask, state.now - utterance.blocks
    if not ask or state.floor is Floor.NOBODY:
        return state, []
    before_the_question = state.question_began is None or began < state.question_began
    silencing = heard.intent.command in _SILENCING
    if state.after_shout and state.spoke and before_the_question and not silencing:
        return state, []  # The rest of the shouting answers nothing.
    if state.floor is Floor.FAMILY:
        # Singing or counting along with the host is no failed answer.
        along = began < state.host_ended and not heard.intent.key and not ask.any_shout
        return (state, []) if along else _deliver(state, heard)
    if ask.any_shout and not silencing:
        # The invitation is heard out, and a shout during it counts.
        return state if state.question_began is None else replace(state, early_shout=heard), []
    if not _interrupts(state, ask, heard):
        return state, []
    state, actions = _deliver(state, heard)
    return state, [Stop(keep_news=not silencing), Wait(cut_short=True), *actions]


def _interrupts(state: TurnTaking, ask: Ask, heard: Heard) -> bool:
    intent = heard.intent
    if not (heard.sure and intent.kind in (Kind.ANSWER, Kind.COMMAND)):
        return False
    if intent.kind is Kind.COMMAND or state.question_began is not None:
        return True
    # During the news, "roll, roll!" is still about the last roll, and "no!" is for the Pigeon.
    return intent.key != state.last_answer and ask.kind != "setup"


def _deliver(state: TurnTaking, heard: Heard, lone_sound: bool = False) -> Outcome:
    state = replace(state, lone_sound_before=lone_sound)
    tip = next((tip for tip in state.tips if tip not in state.tips_given), None)
    resting = state.ask is not None and state.ask.resting
    if tip and not (heard.notice or resting or heard.intent.command in _SILENCING):
        state, heard = (
            replace(state, tips_given=(*state.tips_given, tip)),
            replace(heard, notice=tip),
        )
    return replace(state, floor=Floor.NOBODY, last_answer=heard.intent.key), [Deliver(heard)]
