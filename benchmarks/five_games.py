"""One child's five games, for `own_words`. It is plain Python, so that Chromium can play it too."""

import random

from tests.support.scenes import Family
from voice_game.dialogue.turn import Heard

GAMES = 5


def games(toddler, mistaken):
    """Yields each question and the word that she means, and is sent what was heard, if anything.

    Returns, for each game, how each of her answers was taken.
    """
    chance, memory, played = random.Random(toddler), None, []
    for game in range(GAMES):
        asked = {"game": "pigeon", "rules": "chase", "players": ("Leo",), "start": "new"}
        family, wishes = Family(memory, seed=100 * toddler + game, **asked), {}
        played.append(taken := [])
        while not family.turn.end:
            ask = family.ask
            if ask.kind != "choice":
                family.say(ask.choices[-1])
                continue
            # A child who is not understood asks for the same thing again.
            meant = wishes.setdefault(len(family.record.steps), chance.choice(ask.choices))
            turn = family.take((yield ask, meant) or Heard()).turn
            taken.append("right" if turn.chose == meant else turn.command or "missed")
            if turn.chose != meant and chance.random() < 0.5:
                others = [choice for choice in ask.choices if choice != meant]
                word = others[0] if chance.random() < mistaken else meant
                family.say(f"{'no ' * bool(turn.events)}she said {word}")
            elif family.ask.kind == "confirm":
                family.say("yes" if meant in family.speech.lower() else "no")
        memory = family.memory
    return played
