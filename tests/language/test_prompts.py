"""The prompt lint."""

import ast
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

import voice_game
from tests.support.matches import playthrough
from tests.support.scenes import SCENES, Family, played, registry
from tests.support.simulation import simulate
from voice_game.audio import effects
from voice_game.core import COLOURS, Event, Meeting, Question
from voice_game.dialogue.sitting import Subject
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command
from voice_game.language.reading import understand
from voice_game.language.text import phrase_words
from voice_game.language.vocabulary import shared_entries
from voice_game.narration.narrator import Narrator, parse
from voice_game.registry import PROMPTS, chatter_words, read_prompts, read_toml
from voice_game.storage.medium import Cause

every_game = pytest.mark.parametrize("game", registry().games)


def templates(catalogue):
    for key, wording in catalogue.wordings.items():
        for template in wording.templates:
            yield key, template
    for name, tales in catalogue.tales.items():
        yield from ((f"tales.{name}", part) for tale in tales for part in tale)


def events_of(game):
    packages = (f"voice_game.games.{game}", "voice_game.dialogue")
    return {
        e.key(): e
        for e in (*Event.__subclasses__(), *Meeting.__subclasses__())
        if e.__module__.startswith(packages)
    }


@cache
def asks(game):
    games = (simulate(game, n, seed, "random") for n in (2, 4) for seed in range(3))
    ways = registry().games[game].variants
    games = [*games, *(simulate(game, 2, 1, "random", rules=way) for way in ways)]
    return [turn.ask for one in games for turn in one.turns] + [s().ask for s in SCENES.values()]


@every_game
def test_every_event_has_wording_and_no_wording_is_without_an_event(game):
    worded = {
        k.split(".")[1]
        for k in registry().games[game].catalogue.wordings
        if k.startswith("events.")
    }
    assert worded == set(events_of(game))


def test_every_line_of_the_host_is_used():
    sources = (path.read_text() for path in Path(voice_game.__file__).parent.rglob("*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    host = read_toml(PROMPTS, "host")
    built = {*host["ways"], *(f"undone_{subject}" for subject in get_args(Subject))}
    causes = {f"cannot_save_{cause}" for cause in get_args(Cause)}
    assert {*host["say"], *host["questions"]} - strings - set(Command) - causes - built == {
        "host_turn",
        "stand_in_turn",
    }


@cache
def happenings(game):
    """Every different event that the rules give in some dozens of games, as news or as a fact."""
    box, found = registry().games[game], {}
    topics = [*box.catalogue.topics, "comfort"]
    for variant, seed in product(box.variants, range(12)):
        chooser = random.Random(seed)
        matches = list(playthrough(f"{game}/{variant}", 2 + seed % 3, seed, chooser))
        for early in (matches[0], chooser.choice(matches[:-1])):
            matches += playthrough(early.call_last_round(), None, None, chooser)
        for match in matches:
            events = [*match.events]
            if isinstance(question := match.pending, Question):
                events += [*question.refused.values(), *(o.about for o in question.options)]
            events += match.praise("red")
            events += [e for t in topics for e in match.rules.report(match.state, t, "red")]
            found |= dict.fromkeys(filter(None, events))
    return list(found)


@every_game
def test_every_event_is_used_by_the_rules(game):
    own = {key for key, e in events_of(game).items() if e.__module__.startswith("voice_game.games")}
    assert {event.key() for event in happenings(game)} == own


@every_game
def test_every_line_of_a_game_can_be_reached_and_said(game):
    catalogue, told = registry().games[game].catalogue, Counter()
    narrator, prompts = Narrator(catalogue, told, {}), read_prompts(game)
    # Events that differ only in who or how many lead to the same lines.
    unlike = {
        (e.key(), *(v for k, v in vars(e).items() if k in ("count", "danger") or _is_thing(v))): e
        for e in happenings(game)
    }
    for seed in range(30):
        events = random.Random(seed).sample([*unlike.values()], len(unlike))
        lines = [line for key in prompts["say"] for line in narrator.say(key, winners=("red",))]
        for moment in (line.moment for line in lines + narrator.narrate(events)):
            if moment:
                moment = replace(moment, fields=(*moment.fields, ("level", seed % 3), ("clues", 1)))
                assert narrator.invite(moment, "red", everyone=True)[-1].role == "question"
                narrator.invite(moment, "red", everyone=True, by="clue")
                for how in ("shout", "yes", "right", "silence"):
                    narrator.respond(moment, how)
                narrator.without(moment)
    written = {f"{part}.{key}" for part in ("lines", "tales") for key in prompts.get(part, ())}
    written |= {f"moments.{name}.ask" for name in prompts.get("moments", ())}
    assert written - told.keys() == set()
    for name, tales in catalogue.tales.items():
        (length,) = set(map(len, tales))
        # The last of an animal's three parts is its postcard.
        parts = {1: [], 2: [2], 3: [2]}.get(length, ["next", "last"])
        assert all(told[f"tales.{name}:{part}"] for part in parts), name


def _is_thing(value):
    return isinstance(value, str) and value not in COLOURS


@every_game
def test_a_game_has_words_for_each_of_its_variants(game):
    box = registry().games[game]
    keys = {
        f"{key}_{name}"
        for name in box.variants.keys() - {"classic"}
        for key in ("opening", "rules")
    }
    keys |= {"team_won", "team_lost"} if "team" in box.variants else set()
    assert keys <= read_prompts(game)["say"].keys()


@every_game
def test_the_story_asks_nothing_that_is_not_waited_for(game):
    for key, template in templates(registry().games[game].catalogue):
        if key.startswith(("events.", "lines.", "tales.")) and "{who}" not in template:
            # A joke answers its own question.
            lines = [*parse(template)][-1:] if key == "tales.joke" else parse(template)
            assert not any(line.text.endswith("?") for line in lines), template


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
    phrases = [p for term in catalogue.terms.values() for p in (*term.heard, *term.weak)]
    phrases += [p for ps in (*catalogue.cues.values(), *catalogue.listening.values()) for p in ps]
    phrases += [moment.say for moment in catalogue.moments.values()]
    words = {word for phrase in (*phrases, *chatter_words()) for word in phrase.split()}
    assert {word for word in words if "{" not in word and not vosk.model.knows(word)} == set()


def clashes(entries):
    meanings = {}
    for phrase, token in entries:
        if not token.weak:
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
    careless = Catalogue(
        None, {"commands": {"undo": {"heard": ["stop"]}, "pause": {"heard": ["stop"]}}}
    )
    assert list(clashes(shared_entries(careless))) == [("stop",)]


@every_game
def test_whatever_is_offered_is_understood_when_said_back(game):
    for ask in asks(game):
        menu = ask.vocabulary
        for choice, option in zip(ask.choices, menu.offered, strict=True):
            in_full = re.sub(r"\{it:the\}", "the {it}", menu.catalogue.styles[option.style])
            in_full = in_full.replace("{it:many}", menu.catalogue.term(option.term).plural)
            for said in (choice, in_full.format(it=choice)):
                meaning = understand(said, menu)
                assert meaning.option == option, said


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_no_question_offers_more_than_three_in_a_board_game_except_the_colours(game):
    assert {a.choices for a in asks(game) if len(a.choices) > 3} == {
        ("red", "blue", "green", "yellow")
    }


def test_the_verb_of_a_shoo_is_understood_when_said_back():
    menu = Family.at(played("pigeon", "pigeon 3")).ask.vocabulary
    blue, wording = menu.find("blue"), menu.catalogue.wordings["questions.shoo.ask"]
    for template in wording.brief:
        meaning = understand(template.format(options="blue"), menu)
        assert meaning.option == blue, template
