"""Don't Let the Pigeon Drive the Bus."""

from voice_game.games.pigeon.rules import Pigeon

RULES = Pigeon
