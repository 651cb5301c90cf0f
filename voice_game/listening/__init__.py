"""The judgements in listening, in plain Python: what to expect, and what was meant."""
