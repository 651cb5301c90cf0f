"""One policy for saves. Every test here runs on a computer's folder and on a phone's database."""

import asyncio
import functools
import itertools
import json
from pathlib import Path

import pytest

from tests.support.media import OnAComputer, OnAPhone, Sitting, stored
from tests.support.scenes import played
from voice_game.storage import keeper, save_format

FIXTURES = Path(__file__).with_name("fixtures")
AIRPORT = {"game": "airport", "players": ("Ana", "Ben")}
SAVE = "saves/airport.json"
START_OVER = ("start over", "new game", "airport", "roll")
# Each kind of write: a step, a setting, a game displaced, brought back, and put away.
DAY = ("you pick", "louder", *START_OVER, "the game we had before", "last round")
DAY += ("you pick",) * 6


def synchronous(test):
    return functools.wraps(test)(lambda **given: asyncio.run(test(**given)))


@pytest.fixture(params=[OnAComputer, OnAPhone])
def place(request, home, monkeypatch):
    monkeypatch.setattr(keeper, "RETRY_S", 0.01)
    made = request.param(home, monkeypatch)
    yield made
    made.faults.mend()


async def sit(place, *lines, **request):
    sitting = await Sitting(place.medium()).begin(**request)
    await sitting.say(*lines)
    return sitting


async def settled(sitting):
    """Nobody speaks, and the keeper is left to try again."""
    async with asyncio.timeout(60):
        while sitting.troubles and sitting.troubles[-1]:
            await asyncio.sleep(0.005)


def games(memory):
    return {*memory.saves.values(), *memory.shelf}


@pytest.mark.parametrize("fault", ["fails once", "keeps failing", "hangs"])
@synchronous
async def test_a_fault_at_any_step_of_any_write_loses_nothing_and_is_told_truly(
    place, fault, monkeypatch
):
    sitting, faults = await sit(place, "roll", **AIRPORT), place.faults
    for line in DAY:
        files, context = dict(place.files), sitting.host.context
        if sitting.turn.ask.kind == "setup" and line == "you pick":
            break
        for step in itertools.count():
            place.put(dict.fromkeys(place.files) | files)
            trial = await sit(place)
            trial.host.context, trial.turn = context, sitting.turn
            await trial.keeper.keep(context.memory)
            faults.plan(step, 1 if fault == "fails once" else 10**9, fault == "hangs")
            with monkeypatch.context() as patch:
                patch.setattr(keeper, "PATIENCE_S", 0.05 if fault == "hangs" else 60)
                speech = await trial.say(line)
            struck, faults.at = faults.steps > faults.at, faults.at
            if fault != "fails once":
                await assert_true_and_whole(place, context.memory, trial, speech)
            faults.mend()
            await settled(trial)
            assert games(trial.memory) <= games(kept := await stored(place)), (line, step)
            assert (kept.saves, kept.preferences) == (trial.memory.saves, trial.memory.preferences)
            if not struck:
                break
        sitting = trial
    assert not sitting.memory.saves and sitting.memory.shelf


async def assert_true_and_whole(place, before, trial, speech):
    files, at, place.faults.at = dict(place.files), place.faults.at, None
    kept = await Sitting(place.medium(files)).keeper.load()
    place.faults.at = at
    seeds = {record.seed for record in games(trial.memory) & games(before) if record.begun}
    assert seeds <= {record.seed for record in games(kept)}
    if "can't save" in speech:
        assert {r.seed for r in games(before) if r.begun} <= {r.seed for r in games(kept)}
    else:
        assert games(trial.memory) <= games(kept)


@pytest.mark.parametrize("hang", [False, True])
@pytest.mark.parametrize("lasting", [1, 10**9])
@synchronous
async def test_nothing_is_written_over_what_could_not_be_read(place, hang, lasting, monkeypatch):
    old = (await sit(place, "roll", "pig", "louder", **AIRPORT)).memory
    files, began = dict(place.files), place.faults.steps
    await Sitting(place.medium()).keeper.load()
    for step in range(place.faults.steps - began):
        place.put(dict.fromkeys(place.files) | files)
        place.faults.plan(step, lasting, hang)
        with monkeypatch.context() as patch:
            patch.setattr(keeper, "PATIENCE_S", 0.05 if hang else 60)
            sitting = await sit(place, game="airport", players=2, seed=7, start="new")
            await sitting.say("roll", "slower")
        assert old.saves["airport"] in games(sitting.memory) or "can't" in sitting.speeches[0]
        place.faults.mend()
        await settled(sitting)
        kept = await stored(place)
        assert (kept.saves, kept.shelf) == (sitting.memory.saves, (old.saves["airport"],))
        assert (kept.preferences.volume, kept.preferences.speed) == (8, 3)
        assert kept.preferences.names == ("Ana", "Ben") and not old.told - kept.told


@synchronous
async def test_what_is_promised_follows_how_saving_goes_at_once(place):
    sitting = await sit(place, "roll", **AIRPORT)
    place.faults.plan(0, 10**9)
    assert "storage is full" in await sitting.say("pig")
    assert "can't save" not in await sitting.say("roll")
    speech = await sitting.say("let's play pigeon")
    assert "I can't save this one" in speech and "I'll save" not in speech
    await sitting.say("keep going")
    place.faults.mend()
    speech = await sitting.say("goodbye")
    assert "I can save again" in speech and "I'll keep your game" in speech
    assert (await stored(place)).saves == sitting.memory.saves


@synchronous
async def test_saving_starts_again_by_itself_after_goodbye(place):
    sitting = await sit(place, "roll", **AIRPORT)
    place.faults.plan(0, 10**9)
    assert "couldn't keep" in await sitting.say("pig", "goodbye")
    place.faults.mend()
    await settled(sitting)
    assert (await stored(place)).saves == sitting.memory.saves


@pytest.mark.parametrize("way", [START_OVER, ("let's be a team", "team game", "roll")])
@synchronous
async def test_a_displaced_game_comes_back_by_voice_on_another_day(place, way):
    sitting = await sit(place, "roll", "pig", **AIRPORT)
    old = sitting.memory.saves["airport"]
    await sitting.say(*way, "you pick", "goodbye")
    new = sitting.memory.saves["airport"]
    later = await sit(place, "the game we had before")
    assert "Back to Airport" in later.speeches[-1]
    assert ((kept := await stored(place)).saves["airport"], kept.shelf) == (old, (new,))


@synchronous
async def test_a_game_with_no_move_displaces_nothing(place):
    sitting = await sit(place, "roll", "pig", **AIRPORT)
    saves = sitting.memory.saves
    await sitting.say(*START_OVER[:-1], "goodbye")
    assert ((kept := await stored(place)).saves, kept.shelf) == (saves, ())


@synchronous
async def test_every_displaced_game_is_kept_and_can_be_reached(place):
    sitting = await sit(place, "roll", "pig", **AIRPORT)
    first = sitting.memory.saves["airport"]
    await sitting.say(*START_OVER * 12)
    later = await sit(place, "keep going", *["the game we had before"] * 12)
    assert later.memory.saves["airport"] == first and len((await stored(place)).shelf) == 12


@synchronous
async def test_a_new_game_with_the_same_seed_displaces_the_old(place):
    old = (await sit(place, "roll", "pig", **AIRPORT)).memory.saves["airport"]
    await sit(place, "roll", "cat", start="new", **AIRPORT)
    assert (await stored(place)).shelf == (old,)


@synchronous
async def test_a_damaged_save_falls_back_to_the_step_before_and_is_kept(place):
    sitting = await sit(place, "roll", **AIRPORT)
    before = sitting.memory.saves
    await sitting.say("pig")
    place.put({SAVE: b"{"})
    later = await sit(place, start="resume")
    assert later.memory.saves == before and "went back to the last good one" in later.speeches[0]
    assert place.files[f"{SAVE}.damaged-1"] == b"{"


@synchronous
async def test_a_newer_save_is_left_alone_and_is_not_then_denied(place):
    place.put({SAVE: (newer := b'{"version": 999}')})
    sitting = await sit(place, "roll", start="resume", **AIRPORT)
    assert "left it alone" in sitting.speeches[0] and "no saved game" not in sitting.speeches[0]
    assert (await sit(place)).memory.saves == sitting.memory.saves and place.files[SAVE] == newer


@pytest.mark.parametrize("spare", ["saves/airport.v1.json", "saves/airport.v2.json"])
@synchronous
async def test_a_game_under_a_spare_name_is_the_later_and_neither_is_lost(place, spare):
    older, later = (played("airport", "load_1 load_1", seed=seed).record for seed in (1, 2))
    place.put({SAVE: save_format.encode(older, 5), spare: save_format.encode(later, 1)})
    sitting = await sit(place, "keep going", "you pick")
    assert ((kept := await stored(place)).saves, kept.shelf) == (sitting.memory.saves, (older,))
    assert kept.saves["airport"].seed == 2 and spare not in place.files


@pytest.mark.parametrize("version", ["v1", "v2"])
@synchronous
async def test_the_saves_and_family_of_every_release_open_whole(place, version):
    paths = (FIXTURES / version).rglob("*.json")
    files = {path.relative_to(FIXTURES / version).as_posix(): path.read_bytes() for path in paths}
    place.put(files)
    kept = await stored(place)
    assert list(kept.saves.values()) == [
        save_format.decode(files[f"saves/{game}.json"])[0] for game in ("pigeon", "airport")
    ]
    assert kept.told == json.loads(files["family.json"])["told"]
