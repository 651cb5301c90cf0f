"""The prompt lint."""

import ast
import dataclasses
import inspect
import re
import string
from functools import cache
from pathlib import Path

import pytest

import voice_game
from tests.support.scenes import SCENES, registry
from tests.support.simulation import simulate
from voice_game.audio import effects
from voice_game.core import Event
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command
from voice_game.language.narrator import parse
from voice_game.language.reading import understand
from voice_game.language.text import phrase_words
from voice_game.language.vocabulary import shared_entries
from voice_game.registry import PROMPTS, chatter_words, read_toml

every_game = pytest.mark.parametrize("game", registry().games)


def templates(catalogue):
    for key, wording in catalogue.wordings.items():
        for template in (*wording.say, *wording.brief, *wording.teach, *wording.extra):
            yield key, template
    for name, tales in catalogue.tales.items():
        yield from ((f"tales.{name}", part) for tale in tales for part in tale)


def events_of(game):
    packages = (f"voice_game.games.{game}", "voice_game.dialogue")
    return {e.key(): e for e in Event.__subclasses__() if e.__module__.startswith(packages)}


@cache
def asks(game):
    games = (simulate(game, n, seed, "random") for n in (2, 4) for seed in range(3))
    return [turn.ask for played in games for turn in played.turns] + [
        s().ask for s in SCENES.values()
    ]


@every_game
def test_every_event_has_wording_and_no_wording_is_without_an_event(game):
    worded = {
        k.split(".")[1]
        for k in registry().games[game].catalogue.wordings
        if k.startswith("events.")
    }
    assert worded == set(events_of(game))


@every_game
def test_every_event_is_used_by_the_rules(game):
    folder = Path(inspect.getfile(registry().games[game].rules)).parent
    source = "".join(path.read_text() for path in folder.glob("*.py"))
    for event in events_of(game).values():
        assert (
            event.__module__.startswith("voice_game.dialogue") or source.count(event.__name__) > 1
        )


def test_every_line_of_the_host_is_used():
    sources = (path.read_text() for path in Path(voice_game.__file__).parent.rglob("*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    host = read_toml(PROMPTS, "host")
    assert {*host["say"], *host["questions"]} - strings - set(Command) == {
        "host_turn",
        "stand_in_turn",
    }


@every_game
def test_event_wording_names_only_the_events_fields(game):
    for key, template in templates(registry().games[game].catalogue):
        if key.startswith("events."):
            fields = {f.name for f in dataclasses.fields(events_of(game)[key.split(".")[1]])}
            assert {name for _, name, _, _ in string.Formatter().parse(template) if name} <= fields


@every_game
def test_sounds_exist_and_words_are_plainly_speakable(game):
    for key, template in templates(registry().games[game].catalogue):
        for line in parse(template):
            assert line.sound in ("", *effects.NAMES), key
            for word in re.findall(r"[\w']+", re.sub(r"\{.*?\}", "it", line.text)):
                # Voices spell out "Shh" and "TV", and stumble on "Nooo".
                assert re.search("[aeiouy]", word.lower()), word
                assert not re.search(r"\d|(.)\1\1|[A-Z]{2}", word), word


@every_game
def test_every_word_listened_for_is_in_the_model(game, vosk):
    catalogue = registry().games[game].catalogue
    phrases = [p for term in catalogue.terms.values() for p in (*term.heard, *term.loose)]
    phrases += [p for ps in (*catalogue.cues.values(), *catalogue.listening.values()) for p in ps]
    words = {word for phrase in (*phrases, *chatter_words()) for word in phrase.split()}
    assert {word for word in words if "{" not in word and not vosk.knows(word)} == set()


def clashes(entries):
    meanings = {}
    for phrase, token in entries:
        if not token.loose:
            meanings.setdefault(phrase_words(phrase), set()).add(token[:2])
    return {phrase: found for phrase, found in meanings.items() if len(found) > 1}


@every_game
def test_no_phrase_has_two_meanings_in_one_question(game):
    assert clashes(shared_entries(registry().games[game].catalogue)) == {}
    for ask in asks(game):
        menu = ask.vocabulary
        for phrase, found in clashes(menu.entries()).items():
            assert len({menu.find(term) for _, term in found} - {None}) <= 1, phrase


def test_the_lint_notices_a_clash():
    careless = Catalogue({"commands": {"undo": {"heard": ["stop"]}, "pause": {"heard": ["stop"]}}})
    assert list(clashes(shared_entries(careless))) == [("stop",)]


@every_game
def test_whatever_is_offered_is_understood_when_said_back(game):
    for ask in asks(game):
        menu = ask.vocabulary
        for choice, option in zip(ask.choices, menu.offered, strict=True):
            in_full = re.sub(r"\{it:the\}", "the {it}", menu.catalogue.styles[option.style])
            for said in (choice, in_full.format(it=choice)):
                meaning = understand(said, menu)
                assert (meaning.option, meaning.sure) == (option, True), said


@every_game
def test_no_question_offers_more_than_three_except_the_colours(game):
    assert {a.choices for a in asks(game) if len(a.choices) > 3} == {
        ("red", "blue", "green", "yellow")
    }
