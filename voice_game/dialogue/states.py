"""Each thing that the host can be waiting for.

States describe the conversation, not the game: a game's own state knows where in a turn it is.
"""

from enum import Enum


class State(Enum):
    STARTING = "starting"
    ASKING = "asking"
    """An answer, while setting up or playing."""
    GUESSING = "guessing"
    """A yes or no to "Did you say beach?"."""
    CONFIRMING = "confirming"
    """The named phrase that lets a drastic step go ahead."""
    CHECKING = "checking"
    """The grown-ups, after a round in which nothing was understood."""
    JOINING_IN = "joining_in"
    """A shout, or a moment of silence."""
    PAUSED = "paused"
    ASLEEP = "asleep"
    ENDED = "ended"
    # The host never waits in these two. It passes through, to choose where to wait next.
    MOVING_ON = "moving_on"
    LEAVING = "leaving"


PASSING = (State.MOVING_ON, State.LEAVING)
QUESTIONING = (State.ASKING, State.GUESSING, State.CONFIRMING, State.CHECKING)
AWAKE = (*QUESTIONING, State.PAUSED)
LISTENING = (*AWAKE, State.JOINING_IN)
