"""Synthesisers, the cache of what they have said, and playback."""
