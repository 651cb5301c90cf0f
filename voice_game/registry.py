"""Finds the games: each folder in `games/`, with the prompt file of the same name."""

import json
import pkgutil
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module, resources
from itertools import cycle
from typing import Any

from voice_game import games
from voice_game.core import COLOURS
from voice_game.dialogue.games import CLASSIC, Game, Registry
from voice_game.language.catalogue import Catalogue
from voice_game.language.classifier import Classifier
from voice_game.listening.judging import Senses
from voice_game.listening.lexicon import Lexicon
from voice_game.listening.writing import Writer

PROMPTS = "voice_game.prompts"
_BARE_REPEATS = 10


def game_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg)


def ways_to_play() -> dict[str, list[str]]:
    """Each with the games that have it. This reads no prompts, so it is quick."""
    ways: dict[str, list[str]] = {}
    for name in game_names():
        box = read_toml(f"{games.__name__}.{name}", "components")
        for way in (CLASSIC, *box.get("variants", ())):
            ways.setdefault(way, []).append(name)
    return ways


def read_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(package).joinpath(f"{name}.toml").read_text("utf-8"))


def read_prompts(game: str) -> dict[str, Any]:
    """A prompt file, together with its story file if it has one."""
    prompts = read_toml(PROMPTS, game)
    if resources.files(PROMPTS).joinpath(f"{game}_story.toml").is_file():
        for section, entries in read_toml(PROMPTS, f"{game}_story").items():
            prompts[section] = prompts.get(section, {}) | entries
    return prompts


def load_registry() -> Registry:
    packages = {name: f"{games.__name__}.{name}" for name in game_names()}
    return build_registry(packages, {name: read_prompts(name) for name in packages})


def build_registry(
    packages: Mapping[str, str], prompts: Mapping[str, Mapping[str, Any]]
) -> Registry:
    host, classifier = read_prompts("host"), _classifier()
    host["names"] = _words("names")
    host["listening"] |= {"chatter": chatter_words(), "examples": _lines("short_requests")}
    titles: dict[str, Any] = {"terms": {name: prompts[name]["game"] for name in packages}}
    # A game's own way to play can be asked for before that game has been chosen.
    for name in packages:
        for section, entries in prompts[name].get("everywhere", {}).items():
            titles[section] = titles.get(section, {}) | entries
    found = {
        name: _game(package, Catalogue(classifier, host, titles, prompts[name]))
        for name, package in packages.items()
    }
    in_order = sorted(found.items(), key=lambda entry: "together" in entry[1].components)
    return Registry(Catalogue(classifier, host, titles), dict(in_order))


def _game(package: str, catalogue: Catalogue) -> Game:
    classic = read_toml(package, "components")
    changes, suggested = classic.pop("variants", {}), classic.pop("suggested", None)
    variants = {name: classic | changed | {"rules": name} for name, changed in changes.items()}
    rules = import_module(package).RULES
    return Game(rules, classic, catalogue, {CLASSIC: classic} | variants, suggested)


@cache
def _classifier() -> Classifier:
    table = resources.files("voice_game.language").joinpath("classifier.tsv")
    return Classifier(table.read_text("utf-8"))


def examples() -> Iterator[tuple[str, str]]:
    """Each example sentence, after its label."""
    files = resources.files(PROMPTS).joinpath("examples").iterdir()
    for file in sorted(files, key=lambda file: file.name):
        for line in file.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                yield file.name.removesuffix(".txt"), line


def everyday_sentences(seated: Sequence[str]) -> list[str]:
    """The examples with their blanks filled, from which Vosk learns which words go together.

    Those about a player come again with each seated name, or Maya would be heard as "my ear".
    """
    terms = (term for game in game_names() for term in read_prompts(game)["terms"].items())
    things = [entry.get("name", key.replace("_", " ")).lower() for key, entry in terms]
    names = [name for pair in zip(_words("names"), cycle(COLOURS)) for name in pair]
    fills = zip(examples(), cycle(things), cycle(names))
    filled = (text.format(it=it, player=name, name=name) for (_, text), it, name in fills)
    personal = [text for _, text in examples() if "{player}" in text and "{it}" not in text]
    named = (text.format(player=name, name=name) for name in seated for text in personal)
    return [*filled, *named, *things * _BARE_REPEATS, *chatter_words(), *names]


@cache
def senses(with_vosk: bool) -> Senses:
    folder = resources.files("voice_game.listening") / "weights"
    weights = json.loads((folder / "decider.json").read_text("utf-8"))
    lexicon = Lexicon((folder / "lexicon.txt").read_text("utf-8"))
    if with_vosk:
        return Senses(weights["with Vosk"], lexicon)
    writer = lru_cache(1)(lambda seated: Writer(everyday_sentences(seated), lexicon))
    return Senses(weights["alone"], lexicon, writer)


def chatter_words() -> list[str]:
    return _words("chatter")


def _words(name: str) -> list[str]:
    return [word for line in _lines(name) for word in line.split()]


def _lines(name: str) -> list[str]:
    lines = resources.files(PROMPTS).joinpath(f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
