import random

import pytest

from tests.support.scenes import Family, registry
from voice_game.dialogue.memory import Preferences
from voice_game.storage import settings
from voice_game.storage.store import Store

WRITTEN = '# ours\nnames = ["Zoë", "小明"]\nvolume = 3\nvoice = "system"\n'
EXPECTED = settings.Settings(Preferences(("Zoë", "小明"), volume=3), voice="system")


@pytest.fixture
def path(home):
    return home / "settings.toml"


@pytest.mark.parametrize(
    "data",
    [
        WRITTEN.encode(),
        WRITTEN.encode("utf-8-sig"),
        WRITTEN.encode("utf-16"),
        WRITTEN.replace("\n", "\r\n").encode(),
        WRITTEN.replace("volume", "VOLUME").replace("system", "System").encode(),
        WRITTEN.replace(" ", "\u00a0").replace("system", "\uff53ystem").encode(),
        WRITTEN.replace('明"]', '明\u200b", ""]').encode(),
        WRITTEN.replace("ë", "e\u0308").replace("3", '"3"').encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(path, data):
    path.write_bytes(data)
    assert settings.load(path) == EXPECTED


def test_the_template_holds_the_defaults(path):
    path.write_text(settings.TEMPLATE)
    assert settings.load(path) == settings.Settings()


@pytest.mark.parametrize(
    ("line", "key", "fix"),
    [
        ("volume = 11", "volume", "from 1 to 10"),
        ("speed = true", "speed", "from 1 to 7"),
        ("volme = 3", "volme", "write volume"),
        ('voice = "robot"', "voice", '"neural" or "system"'),
        ('names = ["A", "a"]', "names", "different name"),
        (f'names = ["{"x" * 41}"]', "names", "40 characters"),
        ('names = ["\\u001b[2J"]', "names", "control characters"),
        ("voice = system", "voice", "quotes"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(path, line, key, fix):
    path.write_text(line)
    (mistake,) = settings.load(path).mistakes
    assert str(path) in mistake and key in mistake and fix in mistake


def test_a_change_keeps_the_parents_comments_and_spelling(path):
    path.write_text(WRITTEN.replace("volume", "Volume"), "utf-8")
    settings.update(path, {"volume": 4})
    assert path.read_text("utf-8") == WRITTEN.replace("volume = 3", "Volume = 4")


def test_a_file_that_cannot_be_read_is_never_overwritten(path, home):
    path.write_text("names = [oops")
    store = Store(home, registry().games, print)
    store.keep(Family(store.load()).say("louder").memory)
    assert (path.read_text(), store.notices) == ("names = [oops", ["settings_mistake"])


def test_names_edited_by_a_parent_become_the_players(path, home):
    store = Store(home, registry().games, print)
    store.keep(Family(store.load(), game="pigeon", players=("Ana", "Ben")).memory)
    path.write_text(path.read_text().replace('"Ben"]\n', '"Cy"]\n'))
    assert [seat.name for seat in Store(home, registry().games, print).load().party] == [
        "Ana",
        "Cy",
    ]


@pytest.mark.parametrize("name", ["settings.toml", "family.json"])
def test_random_damage_never_stops_a_game(home, name):
    store, chance = Store(home, registry().games, print), random.Random(0)
    store.keep(Family(store.load(), game="pigeon", players=("Ana", "Ben")).memory)
    whole = (home / name).read_bytes()
    for _ in range(300):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.randrange(4)):
            data[chance.randrange(len(data))] = chance.choice([chance.randrange(256), *b'["=.\n'])
        (home / name).write_bytes(data)
        store = Store(home, registry().games, lambda _: None)
        assert all(str(home / name) in mistake for mistake in store.settings.mistakes)
        assert Family(store.load(), game="airport").say("same", "two", "red", "blue").ask.choices


@pytest.mark.parametrize(
    ("names", "ages", "wanted"),
    [
        ('["Maya", "Leo"]', "ages = {maya=6, LEO=3}", [6, 3]),
        ('["Niamh (Neeve)"]', "ages = {Niamh = 3}", [3]),
        ('["Zoë", "Mary Jane"]', "ages = {Zoë=3, Mary Jane=5}", [3, 5]),
        ('["Zoë", "Mary Jane"]', "[ages]\nZoë = 3 # in May\nMary Jane = 5", [3, 5]),
        ('["Maya", "Leo"]', "ages = [6, 3]", [6, 3]),
    ],
)
def test_ages_reach_their_children_however_they_are_typed(path, home, names, ages, wanted):
    path.write_text(f"names = {names}\n{ages}\n", "utf-8")
    for _ in range(2):
        store = Store(home, registry().games, print)
        memory = store.load()
        assert [
            memory.child(seat.name).age for seat in memory.party
        ] == wanted and not store.notices
        store.keep(memory.aged({"Guest": 9}))


@pytest.mark.parametrize(
    ("ages", "fix"),
    [
        ("{Mya = 6}", "write Maya"),
        ("[6, 3, 1]", "one age for each"),
        ("{Leo = 3, leo = 4}", "twice"),
    ],
)
def test_an_age_that_reaches_no_child_is_named_and_kept(path, home, ages, fix):
    path.write_text(f'names = ["Maya", "Leo"]\nages = {ages}\n')
    store = Store(home, registry().games, print)
    store.keep(Family(store.load(), game="airport").say("same", "louder").memory)
    assert fix in settings.load(path).mistakes[0] and ages in path.read_text()
