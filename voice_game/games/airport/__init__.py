"""Busy, Busy Airport."""

from voice_game.games.airport.rules import Airport

RULES = Airport
