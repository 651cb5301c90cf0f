"""An offline voice host for preschool board games.

The public Python surface is `__version__` and the names in `voice_game.core.__all__`.
"""

__version__ = "3.0.0"
