import errno
import json
import os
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
        memory.saves[record.game] = record
        assert store.keep(memory) is None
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
    path = save(home, LATER, played("pigeon", seed=2).record)
    (kept,) = path.parent.glob("*.replaced-*")
    assert save_format.decode(kept.read_bytes())[0] == LATER


def test_a_finished_game_is_not_offered_again(home):
    save(home, EARLIER, LATER)
    store, memory, _ = opened(home)
    memory.saves.clear()
    store.keep(memory)
    assert opened(home)[1].saves == {}


def test_a_full_disk_is_mentioned_once_and_harms_nothing(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    save(home, EARLIER)
    store, _, warnings = opened(home)
    memory = Memory(saves={"pigeon": LATER})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [store.keep(memory) for _ in range(3)] == ["cannot_save", None, None]
        assert store.unsaved and opened(home)[1].saves == {"pigeon": EARLIER}
    assert len(warnings) == 1 and "No space" in warnings[0]
    assert (store.keep(memory), store.unsaved) == ("saving_again", False)
    assert opened(home)[1].saves == {"pigeon": LATER}


def test_copies_that_make_no_claim_still_keep_both_games_and_an_older_one(home):
    """Release 1.0.0 makes none."""
    older = played("pigeon", "bus 4", seed=9).record
    path = save(home, older)
    copies = [(opened(home)[0], Family(game="pigeon", players=2, seed=seed)) for seed in (1, 2)]
    for _ in range(15):
        for store, family in copies:
            store.keep(family.say("you pick").memory)
    kept = [save_format.decode(file.read_bytes())[0] for file in path.parent.glob("pigeon.json*")]
    assert all(record in kept for record in (older, *(family.record for _, family in copies)))


@pytest.mark.parametrize("junk", [b"", b"[" * 100_000, b'{"told": {"a": 1e999}}'], ids=len)
def test_a_damaged_record_of_the_family_costs_no_game(home, junk):
    save(home, LATER)
    (home / "family.json").write_bytes(junk)
    assert opened(home)[1].saves == {"pigeon": LATER}


def test_progress_that_this_copy_has_not_seen_is_shelved_not_overwritten(home):
    save(home, played("pigeon").record)
    store, memory, _ = opened(home)
    path = save(home, LATER)
    store.keep(memory.keeping(EARLIER))
    (kept,) = path.parent.glob("*.replaced-*")
    assert save_format.decode(kept.read_bytes())[0] == LATER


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


@pytest.mark.parametrize("beside", ["nothing", "our own", "a newer one"])
def test_a_game_that_release_1_0_0_saved_under_its_spare_name_is_found(home, beside):
    path = save(home, LATER)
    newer = json.dumps({"version": save_format.VERSION + 1})
    if beside == "nothing":
        shutil.rmtree(path.parent)
        path.parent.mkdir()
    elif beside == "a newer one":
        path.write_text(newer)
    spare = shutil.copy(FIXTURES / "v1/saves/pigeon.json", path.with_name("pigeon.v1.json"))
    store, memory, _ = opened(home)
    assert memory.saves["pigeon"] == save_format.decode(spare.read_bytes())[0]
    onward = Family(memory, start="resume").say("you pick").memory
    store.keep(onward)
    assert opened(home)[1].saves == onward.saves and not spare.exists()
    shelved = [save_format.decode(f.read_bytes())[0] for f in path.parent.glob("*.replaced-*")]
    assert shelved == [LATER] * (beside == "our own")
    assert (path.read_text() == newer) == (beside == "a newer one")


def test_only_the_last_ten_displaced_games_are_kept(home):
    path = save(home, *(played("pigeon", "bus 3", seed=seed).record for seed in range(14)))
    shelved = [save_format.decode(f.read_bytes())[0] for f in path.parent.glob("*.replaced-*")]
    assert sorted(record.seed for record in shelved) == list(range(3, 13))


def test_a_family_that_has_heard_thousands_of_lines_is_remembered(home):
    told = Counter({f"airport.events.a_rather_long_name_{number}": 99 for number in range(10_000)})
    opened(home)[0].keep(Memory(told=told))
    assert opened(home)[1].told == told
