"""Recognisers, voices, turn-taking and model files."""
