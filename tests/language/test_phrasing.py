"""Whatever the host can say can be put together from the phone's recordings."""

from functools import cache

import pytest

from tests.support.scenes import Family, registry
from tests.support.simulation import evenings
from voice_game.browser.recordings import Recordings
from voice_game.core import Seat
from voice_game.narration.narrator import Line
from voice_game.narration.phrasing import spelt, to_record
from voice_game.narration.voicing import voiced
from voice_game.registry import examples

WAYS = [(game, way) for game, box in registry().games.items() for way in box.variants]


@cache
def recorded():
    return to_record(registry().catalogues)


def unsayable(lines):
    return {line.text for line in lines if None in spelt(line.text, line.speaker, recorded())}


@pytest.mark.parametrize(("game", "rules"), WAYS)
def test_every_line_of_a_game_is_covered(game, rules):
    played = evenings(
        game,
        ("Leo", "Maya", "Daddy"),
        1,
        2,
        style="random",
        rules=rules,
        join_in=True,
        ages=(3, 6),
        lost=0.1,
    )
    assert unsayable(line for one in played for turn in one.turns for line in turn.lines) == set()


def test_every_reply_to_a_request_is_covered():
    for _, example in dict(examples()).items():
        family = Family(game="airport", players=("Leo", "Maya")).say("roll")
        family.say(example.format(it="pig", player="Leo", name="Oscar"))
        assert unsayable(family.turn.lines) == set()


def test_a_sentence_with_no_blanks_is_one_recording_and_others_are_few():
    assert len(spelt("Your plane has three seats.", "host", recorded())) == 1
    assert [key for _, key in spelt("Pig, or cat?", "host", recorded())] == ["pig", "or cat?"]
    assert [who for who, _ in spelt("Nice bus, Leo.", "character", recorded())] == [
        "character",
        "host",
    ]


def test_a_name_with_no_recording_becomes_the_colour():
    seats = [Seat("red", "Xiomarra"), Seat("blue", "Leo")]
    calls = Recordings('{"host": {"leo": [0, 0, 9]}}', dict).calls
    said = voiced([Line("Xiomarra is Red."), Line("Xiomarra and Leo!")], seats, calls)
    assert [line.text for line in said] == ["Red.", "Red and Leo!"]
