import json
import random
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scenes import Family, played, registry
from voice_game.core import Seat
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.sitting import Saving
from voice_game.storage import save_format
from voice_game.storage.store import Store

FIXTURES = Path(__file__).with_name("fixtures")
EARLIER, LATER = (played("pigeon", *steps).record for steps in (["bus 3"], ["bus 3", "back"]))


def opened(home, games=None):
    warnings = []
    store = Store(home, games or registry().games, warnings.append)
    return store, store.load(), warnings


def save(home, *records):
    store, memory, _ = opened(home)
    for record in records:
        memory = memory.keeping(record)
        assert store.keep(memory) == Saving()
    return home / "saves" / f"{records[-1].game}.json"


@given(st.integers(), st.text(), st.integers(0, 999))
def test_a_record_survives_encoding(seed, name, order):
    record = replace(LATER, seed=seed, seats=(Seat("red", name), Seat("blue", runner="host")))
    assert save_format.decode(save_format.encode(record, order)) == (record, order)


@pytest.mark.parametrize("version", range(1, save_format.VERSION + 1))
def test_every_released_format_opens_whole(home, version):
    shutil.copytree(FIXTURES / f"v{version}", home, dirs_exist_ok=True)
    store, memory, warnings = opened(home)
    assert (warnings, store.settings.voice, memory.preferences.volume) == ([], "neural", 8)
    assert (list(memory.saves), memory.told["airport.say.opening"]) == (["pigeon", "airport"], 1)
    family = Family(memory, start="resume")
    assert "Zoë has the cat and the pig on board" in family.say("who's on my plane red").speech
    assert family.say("undo").ask.kind == "choice"


@pytest.mark.parametrize(("version", "rules", "seats"), [(1, "classic", 2), (2, "team", 3)])
def test_each_format_keeps_its_rules_and_seats_and_is_written_anew(home, version, rules, seats):
    shutil.copytree(FIXTURES / f"v{version}", home, dirs_exist_ok=True)
    record = opened(home)[1].saves["pigeon"]
    match = registry().games["pigeon"].replay(record)
    assert (match.variant, len(record.seats)) == (rules, seats)
    onward = Family.at(match).say("you pick").record
    path = save(home, onward)
    assert json.loads(path.read_text())["version"] == save_format.VERSION
    assert onward.steps[: len(record.steps)] == record.steps != onward.steps
    assert opened(home)[1].saves["pigeon"] == onward and not list(path.parent.glob("*.json.*-*"))


def test_one_game_in_progress_for_each_game_with_the_latest_last(home):
    save(home, LATER, played("airport").record)
    assert list(opened(home)[1].saves) == ["pigeon", "airport"]


def test_a_save_replays_after_the_board_is_retuned(home):
    save(home, LATER)
    pigeon = registry().games["pigeon"]
    retuned = replace(
        pigeon, components={"spinner": ["bus 9"], "board": pigeon.components["board"][::-1]}
    )
    record = opened(home, {"pigeon": retuned})[1].saves["pigeon"]
    assert retuned.replay(record).state == pigeon.replay(LATER).state


def recovers(home, path, damaged, allowed):
    path.write_bytes(damaged)
    store, memory, warnings = opened(home)
    store.keep(memory)
    store.close()
    assert memory.saves["pigeon"] in allowed
    if memory.saves["pigeon"] == EARLIER:
        (aside,) = path.parent.glob("*.damaged-*")
        assert (aside.read_bytes(), store.notices) == (damaged, ["save_recovered"])
        assert str(aside) in warnings[0]
        aside.unlink()


def test_every_truncation_falls_back_to_the_last_good_save_and_keeps_the_damaged_one(home):
    path = save(home, EARLIER, LATER)
    whole = path.read_bytes()
    for length in range(len(whole)):
        recovers(home, path, whole[:length], [EARLIER])


def test_random_damage_is_never_taken_for_another_game(home):
    path, chance = save(home, EARLIER, LATER), random.Random(0)
    whole = path.read_bytes()
    for _ in range(300):
        data = bytearray(whole)
        # A damaged version number looks like a newer save, which has its own test.
        data[chance.randrange(14, len(data))] = chance.choice([chance.randrange(256), *b"0123 "])
        recovers(home, path, bytes(data), [EARLIER, LATER])


@pytest.mark.parametrize(
    "junk", [b"[]", b"null", b"[" * 100_000, b" " * 3_000_000, b'{"version": "x"}'], ids=len
)
def test_what_is_no_save_at_all_is_set_aside(home, junk):
    recovers(home, save(home, EARLIER, LATER), junk, [EARLIER])


def test_a_newer_save_is_left_untouched_and_play_is_still_saved(home):
    path = save(home, EARLIER, LATER)
    path.write_text(newer := json.dumps({"version": save_format.VERSION + 1}))
    store, memory, warnings = opened(home)
    assert (memory.saves, store.notices) == ({}, ["save_newer"])
    assert "Upgrade" in warnings[0]
    save(home, EARLIER)
    assert (path.read_text(), opened(home)[1].saves) == (newer, {"pigeon": EARLIER})


def test_a_new_game_keeps_the_one_that_it_replaces(home):
    path = save(home, LATER, played("pigeon", "bus 4", seed=2).record)
    (kept,) = path.parent.glob("*.replaced-*")
    assert save_format.decode(kept.read_bytes())[0] == LATER


def test_a_finished_game_is_not_offered_again(home):
    save(home, EARLIER, LATER)
    store, memory, _ = opened(home)
    store.keep(memory.without(LATER))
    assert opened(home)[1].saves == {}


@pytest.mark.parametrize("junk", [b"", b"[" * 100_000, b'{"told": {"a": 1e999}}'], ids=len)
def test_a_damaged_record_of_the_family_costs_no_game(home, junk):
    save(home, LATER)
    (home / "family.json").write_bytes(junk)
    assert opened(home)[1].saves == {"pigeon": LATER}


def test_a_game_recovered_from_its_previous_step_is_shelved_by_a_new_one(home):
    path = save(home, EARLIER, LATER)
    path.unlink()
    save(home, played("pigeon", seed=2).record, played("pigeon", "bus 4", seed=2).record)
    (kept,) = path.parent.glob("*.replaced-*")
    assert save_format.decode(kept.read_bytes())[0] == EARLIER


def test_a_change_of_seats_is_still_the_same_game(home):
    renamed = replace(LATER, seats=(Seat("red", "Ana"), *LATER.seats[1:]))
    joined = registry().games["pigeon"].replay(renamed).join(Seat("green")).record
    path = save(home, EARLIER, renamed, joined, EARLIER)
    assert not list(path.parent.glob("*.replaced-*"))


def test_a_family_that_has_heard_thousands_of_lines_is_remembered(home):
    told = Counter({f"airport.events.a_rather_long_name_{number}": 99 for number in range(10_000)})
    opened(home)[0].keep(Memory(told=told))
    assert opened(home)[1].told == told
