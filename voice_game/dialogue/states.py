"""The conversation's state machine.

It describes the conversation, not the game: a game's own state knows where in a turn it is.
Silence is an input like any other, so nothing here needs a clock.
"""

from enum import Enum
from typing import Self

from transitions import Machine


class State(Enum):
    LOBBY = "lobby"
    ASKING = "asking"
    CONFIRMING = "confirming"
    CHECKING = "checking"
    PAUSED = "paused"
    ASLEEP = "asleep"
    ENDED = "ended"


_AWAKE = (State.LOBBY, State.ASKING, State.CONFIRMING, State.CHECKING, State.PAUSED)

# trigger, from, to
TRANSITIONS: tuple[tuple[str, tuple[State, ...], State], ...] = (
    ("set_up", (*_AWAKE, State.ASLEEP), State.LOBBY),
    ("play", (*_AWAKE, State.ASLEEP), State.ASKING),
    ("confirm", _AWAKE, State.CONFIRMING),
    ("call_grown_ups", (State.ASKING,), State.CHECKING),
    ("pause", _AWAKE, State.PAUSED),
    ("sleep", _AWAKE, State.ASLEEP),
    ("leave", _AWAKE, State.ENDED),
)


class Flow:
    def __init__(self, initial: State = State.LOBBY) -> None:
        self._machine = Machine(
            states=State,
            transitions=[
                {"trigger": trigger, "source": list(sources), "dest": to}
                for trigger, sources, to in TRANSITIONS
            ],
            initial=initial,
            queued=True,
            auto_transitions=False,
        )

    @property
    def state(self) -> State:
        return State(self._machine.state)

    def fire(self, trigger: str) -> None:
        self._machine.dispatch(trigger)

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self.state)


def diagram() -> str:
    """The table as Mermaid, for the manual."""
    arrows = (
        f"    {source.value} --> {to.value}: {trigger}"
        for trigger, sources, to in TRANSITIONS
        for source in sources
        if source is not to
    )
    return "\n".join(["stateDiagram-v2", f"    [*] --> {State.LOBBY.value}", *arrows])
