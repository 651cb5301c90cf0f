""" "Done" is said only when nothing of her is left, and no file is lost for being unreadable."""

import itertools
import json
from dataclasses import replace

import pytest

from tests.storage.test_keeping import FIXTURES, place, settled, sit, synchronous  # noqa: F401
from tests.support.media import OnAComputer, stored
from tests.support.scenes import played
from voice_game.dialogue.memory import named_party
from voice_game.storage import keeper, save_format

# ruff: noqa: F811 (`place` is a fixture)
FAMILY = {"game": "airport", "players": ("Maya", "Leo"), "ages": (6, 3)}
PLAY = (*["you pick"] * 24, "start over", "new game", "airport", "roll", "you pick")


def holders(place, name=b"maya"):
    return [file for file, data in place.files.items() if name in data.lower()]


def shelved(count):
    record = played("airport", "load_1 load_1").with_seats(named_party(("Maya", "Leo"))).record
    return {
        f"saves/airport.json.replaced-{n}": save_format.encode(replace(record, seed=100 + n), n)
        for n in range(2, 2 + count)
    }


@pytest.mark.parametrize("fault", ["fails once", "keeps failing", "hangs"])
@synchronous
async def test_with_a_fault_at_any_step_done_is_said_only_when_it_is_true(
    place, fault, monkeypatch
):
    await sit(place, *PLAY, **FAMILY)
    files, said_done = dict(place.files) | shelved(2), []
    for step in itertools.count():
        place.put(dict.fromkeys(place.files) | files)
        sitting = await sit(place, "forget Maya", start="resume")
        place.faults.plan(step, 1 if fault == "fails once" else 10**9, fault == "hangs")
        with monkeypatch.context() as patch:
            patch.setattr(keeper, "PATIENCE_S", 0.05 if fault == "hangs" else 60)
            patch.setattr(keeper, "_PATIENCE_A_FILE_S", 0)
            speech = await sitting.say("erase")
        struck = place.faults.steps > place.faults.at
        said_done.append("Done" in speech)
        assert not holders(place) if said_done[-1] else "Grown-ups" in speech, step
        place.faults.mend()
        await settled(sitting)
        kept = await stored(place)
        assert not holders(place) and len(kept.shelf) == 3 and kept.ages == {"Leo": 3}, step
        assert kept.saves == sitting.memory.saves and kept.child("Leo").met
        if not struck:
            break
    assert not all(said_done) and (any(said_done) or fault == "hangs")


@synchronous
async def test_the_work_of_forgetting_grows_in_step_with_the_displaced_games(place, monkeypatch):
    await sit(place, "roll", **FAMILY)
    files, costs, calls, decode = dict(place.files), [], [], save_format.decode
    monkeypatch.setattr(save_format, "decode", lambda data: calls.append(1) or decode(data))
    monkeypatch.setattr(keeper, "PATIENCE_S", 600)
    for count in (50, 200):
        place.put(dict.fromkeys(place.files) | files | shelved(count))
        sitting = await sit(place, "forget Maya", start="resume")
        before = place.faults.steps + len(calls)
        assert "Done" in await sitting.say("erase") and not holders(place)
        costs.append(place.faults.steps + len(calls) - before)
    assert costs[1] < 4.2 * costs[0]


@synchronous
async def test_settings_that_cannot_be_changed_are_owned_up_to(home, monkeypatch):
    place = OnAComputer(home, monkeypatch)
    await sit(place, "roll", **FAMILY)
    place.put(
        {"settings.toml": place.files["settings.toml"].replace(b"volume = 7", b"volume = seven")}
    )
    sitting = await sit(place, "forget Maya", "erase", start="resume")
    assert "Done" not in sitting.speeches[-1] and holders(place) == ["settings.toml"]
    assert "settings.toml" in sitting.notices[keeper.UNFINISHED]
    place.put({"settings.toml": place.files["settings.toml"].replace(b"seven", b"7")})
    assert "Done" in await (await sit(place, start="resume")).say("forget Maya", "erase")
    assert not holders(place)


@synchronous
async def test_her_name_is_struck_from_what_was_put_aside(place):
    await sit(place, "roll", "pig", **FAMILY)
    place.put({name: place.files[name][:-1] for name in ("family.json", "saves/airport.json")})
    sitting = await sit(place, "forget Maya", "erase", start="resume")
    assert "Done" in sitting.speeches[-1] and not holders(place)
    assert b"Leo" in place.files["family.json.damaged-1"]


@pytest.mark.parametrize(
    ("players", "said", "left"),
    [
        (("Ana", "Ana Maria"), "forget Ana Maria", "Ana"),
        (("Ana", "Ana Maria"), "forget Ana", "Ana Maria"),
        (("Maya", "Leo"), "forget Leo not Maya", "Maya"),
        (("Maya", "Leo"), "erase Maya but keep Leo", "Leo"),
    ],
)
@synchronous
async def test_only_the_child_who_is_meant_is_forgotten(place, players, said, left):
    await sit(place, said, "erase", game="airport", players=players)
    assert (await stored(place)).everyone == [left]


@pytest.mark.parametrize("damage", [b",}", b', "notes": 1}'], ids=["a comma", "an unknown key"])
@synchronous
async def test_a_family_file_that_cannot_be_read_whole_is_put_aside_and_said(place, damage):
    await sit(place, *PLAY, **FAMILY)
    place.put({"family.json": (damaged := place.files["family.json"][:-1] + damage)})
    sitting = await sit(place, "keep going", "you pick")
    assert "put it aside" in sitting.speeches[0] and place.files["family.json.damaged-1"] == damaged
    assert "aside" not in (await sit(place)).speeches[0]


@synchronous
async def test_a_family_file_from_a_newer_release_is_left_alone(place):
    place.put({"family.json": (newer := b'{"version": 99}')})
    sitting = await sit(place, "roll", **FAMILY)
    assert "left it alone" in sitting.speeches[0] and place.files["family.json"] == newer


@synchronous
async def test_the_children_of_release_2_0_0_open_whole(place):
    files = json.loads((FIXTURES / "release_2_0_0.json").read_text("utf-8"))
    place.put({name: text.encode() for name, text in files.items()})
    before = json.loads(files["family.json"])
    for _ in range(2):
        kept = await stored(place)
        assert kept.ages == {"Zoë": 6, "Leo": 3} and kept.preferences.volume == 8
        assert [kept.child(name).asked_level for name in ("Zoë", "Leo")] == [0, None]
        for name, child in before["children"].items():
            assert child["met"] == [[*vars(card).values()] for card in kept.child(name).met] != []
        assert kept.saves["pigeon"].components["rules"] == "chase" and len(kept.shelf) == 1
        await sit(place)
