"""Dealing lines like a shuffled deck, with nothing to remember but how many have been dealt."""

from hashlib import sha256


def card(deck: str, size: int, dealt: int) -> int:
    """Which card comes next. None comes again until all have been dealt, or twice running.

    A new deck is in the order that it was written, so a first game can be made the plainest.
    """
    shuffles, position = divmod(dealt, size)
    if not shuffles or size < 3:
        return position
    order = _order(deck, size, shuffles)
    latest = _order(deck, size, shuffles - 1)[-1] if shuffles > 1 else size - 1
    if order[0] == latest:
        order[:2] = order[1], order[0]
    return order[position]


def _order(deck: str, size: int, shuffles: int) -> list[int]:
    return sorted(range(size), key=lambda i: sha256(f"{deck}/{shuffles}/{i}".encode()).digest())
