"""Whether the games' own words are confused with each other, or with commands."""

from collections import Counter

from benchmarks.common import VOICES, header, row
from benchmarks.phrases import taken
from tests.support.sayings import gloss
from tests.support.scenes import SCENES
from voice_game.language.reading import understand

MENUS = (
    "game",
    "count",
    "colour",
    "action",
    "second passenger",
    "two destinations",
    "way",
    "catch",
    "ticket",
)


def run(recordings, scratch):
    header("words", "tries", "right", "asked again", "confused")
    for scene in (*MENUS, "commands"):
        menu = SCENES["action" if scene == "commands" else scene]().ask.vocabulary
        terms = menu.catalogue.commands if scene == "commands" else [o.term for o in menu.options]
        tally, confusions = Counter(), []
        for name in filter(None, (menu.catalogue.term(term).name.lower() for term in terms)):
            for seed, voice in enumerate(VOICES):
                meaning = taken("action" if scene == "commands" else scene, name, voice, seed)
                got = gloss(meaning) if meaning else "?"
                tally["right" if got == gloss(understand(name, menu)) else got] += 1
                confusions += [f"{name} as {got}"] * (
                    got not in ("?", gloss(understand(name, menu)))
                )
        row(scene, tally.total(), tally["right"], tally["?"], ", ".join(confusions) or 0)
