"""Notices why hearing is hard, so that the host can tell the grown-ups once, with the fix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_game.blocks import BLOCK_S
from voice_game.listening.endpointer import AUDIBLE_DB, Measure
from voice_game.listening.evidence import Signal

FAINT_DB, CLIPPED = -35.0, 0.01
# One whisper or one shout says nothing about the microphone.
UTTERANCES = 3
# Talk drowns the children if it fills this share of so long a wait, with nothing understood.
DROWNING_SHARE, DROWNING_S = 0.55, 20.0


def fault(signals: Sequence[Signal]) -> str | None:
    """What all of these utterances say is wrong with the microphone, as the key of a line."""
    if all(signal.peak_db < FAINT_DB for signal in signals):
        return "microphone_faint"
    if all(signal.clipped > CLIPPED for signal in signals):
        return "microphone_clipping"
    return "microphone_narrow" if all(signal.narrow for signal in signals) else None


@dataclass(frozen=True)
class Tips:
    due: tuple[str, ...] = ()
    """Every tip that has been called for, each once, in order."""
    signals: tuple[Signal, ...] = ()
    blocks: int = 0
    talk: int = 0

    def after_utterance(self, signal: Signal, understood: bool) -> "Tips":
        tips = replace(self, signals=(*self.signals, signal)[-UTTERANCES:])
        tips = replace(tips, blocks=0, talk=0) if understood else tips
        return tips._with(fault(tips.signals)) if len(tips.signals) == UTTERANCES else tips

    def after_block(self, measure: Measure) -> "Tips":
        """For each block in which an answer is awaited."""
        tips = Tips(
            self.due, self.signals, self.blocks + 1, self.talk + (measure.above_db > AUDIBLE_DB)
        )
        if tips.blocks * BLOCK_S < DROWNING_S:
            return tips
        return Tips(self.due, self.signals)._with(tips._drowning())

    def suspected(self) -> list[str]:
        """As well as those that are due, those that the little heard so far points to."""
        early = self._with(fault(self.signals) if self.signals else None)
        return list(early._with(self._drowning()).due)

    def _drowning(self) -> str | None:
        return "too_much_talk" if self.talk > DROWNING_SHARE * self.blocks else None

    def _with(self, tip: str | None) -> "Tips":
        return replace(self, due=(*self.due, tip)) if tip and tip not in self.due else self
