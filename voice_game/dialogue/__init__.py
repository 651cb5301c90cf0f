"""The conversation. Start with `machine.py`, whose table decides everything here."""
