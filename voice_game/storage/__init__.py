"""Saves and settings in the user's data folder."""
