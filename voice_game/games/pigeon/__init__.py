"""Don't Let the Pigeon Drive the Bus."""

from collections.abc import Mapping
from typing import Any

from voice_game.games.pigeon.chase import Chase
from voice_game.games.pigeon.rules import Pigeon


def _rules(components: Mapping[str, Any]) -> Chase | Pigeon:
    return Chase(components) if "chase" in components else Pigeon(components)


RULES = _rules
