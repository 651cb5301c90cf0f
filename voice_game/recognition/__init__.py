"""Cleans the microphone's sound, and runs the ear and Vosk."""
