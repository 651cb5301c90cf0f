"""Chooses which blocks a recogniser hears."""

from collections.abc import Sequence

# A recogniser needs to hear the quiet before a word.
LEAD = 12
_KEPT_BESIDE_SPEECH = 5


def kept(voiced: Sequence[bool]) -> list[int]:
    """How many blocks ago each one came, oldest first, where 1 is the latest.

    Without its pause for thought, "um ... load" is as brisk as any other answer.
    """
    reach, last = _KEPT_BESIDE_SPEECH, len(voiced)
    inside = (
        at
        for at in range(last)
        if any(voiced[max(0, at - reach) : at + reach + 1]) or not any(voiced[at:])
    )
    return [last - at for at in (*range(-LEAD, 0), *inside)]
