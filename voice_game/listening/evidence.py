"""All that is known of one utterance: how it sounded, and what the recognisers made of it.

Vosk's word confidences are near 1 even for nonsense, but the scores of its alternatives are log
likelihoods, and those compare across word lists. So an utterance is decoded in up to three ways:

- *narrow*, at several speeds, must pick one bare answer. It is the best at single words.
- *wide* knows the question's sentences, the commands and some common words.
- *free* knows whatever a family says. Where there is no Moonshine, it writes the utterance down.

A recogniser that has less to give leaves the rest empty, and has weights of its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from voice_game.listening.endpointer import Measure, Paused


class Hypothesis(NamedTuple):
    text: str
    score: float = 0.0
    """A log likelihood, if the recogniser gives one."""


class Written(NamedTuple):
    """What the second recogniser wrote with no word list. On noise it may invent words."""

    text: str
    score: float
    nothing: float
    """The log probability that no word was said. `score` takes it that one was."""


Decode = Sequence[Hypothesis]
"""Best first."""


class Decodes(NamedTuple):
    narrow: Sequence[Decode] = ()
    """The first is at the same speed as `free` and `wide`."""
    free: Decode = ()
    wide: Decode = ()


class Opinion(NamedTuple):
    """The second recogniser's log probabilities for one text."""

    score: float
    ending: float
    """That nothing follows it."""
    favourite: float
    """Of the tokens that it would have preferred along the way."""
    prior: float = 0.0
    """Of the text's first word on mere noise, which is high for common words."""


class Signal(NamedTuple):
    """The utterance as the microphone gave it. The defaults are of a sound microphone."""

    peak_db: float = -12.0
    """Against full scale."""
    clipped: float = 0.0
    """The share of its samples."""
    narrow: bool = False
    """Whether it lacks everything above the telephone's band."""
    low_pitch: bool = False


@dataclass(frozen=True)
class Evidence:
    segment: Paused
    decodes: Decodes
    signal: Signal = Signal()  # noqa: RUF009 (it is frozen)
    opinions: Mapping[str, Opinion] = field(default_factory=dict)
    written: Written | None = None
    hurried: bool = False
    """Whether the recognisers heard it at twice the speed."""
    spotted: float | None = None
    """The spotter's log odds of "stop"."""

    def written_by_vosk(self, free: Decode) -> Self:
        """Its best free guess stands in for Moonshine's, scored by its lead on the wide decode."""
        lead = free[0].score - self.decodes.wide[0].score
        decodes = self.decodes._replace(free=free)
        return replace(self, decodes=decodes, written=Written(free[0].text, lead, 0.0))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """The reverse of `json.dumps(vars(evidence))`."""

        def decode(rows: Sequence[Any]) -> Decode:
            return [Hypothesis(*row) for row in rows]

        narrow, free, wide = data["decodes"]
        return cls(
            Paused(*(tuple(Measure(*row) for row in part) for part in data["segment"])),
            Decodes([decode(rows) for rows in narrow], decode(free), decode(wide)),
            Signal(*data["signal"]),
            {text: Opinion(*row) for text, row in data["opinions"].items()},
            data["written"] and Written(*data["written"]),
            data["hurried"],
            data["spotted"],
        )
