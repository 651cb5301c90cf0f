"""Sound is handled in blocks, and all time is counted in them."""

BLOCK_S = 0.02
