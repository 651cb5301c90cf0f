"""Guess the Animal, a game of our own."""

from voice_game.games.guess.rules import Guess

RULES = Guess
