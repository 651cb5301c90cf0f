"""Who sits where, under what name, and how that name is said."""

import pytest

from tests.support.scenes import Family, until
from voice_game.core import Seat
from voice_game.dialogue.states import State
from voice_game.language.text import words
from voice_game.narration.narrator import Line
from voice_game.narration.voicing import voiced
from voice_game.storage.names import checked_players


def pigeon(*said, players=("Ana", "Ben"), **request):
    return Family(game="pigeon", players=players, **request).say(*said)


def names(family):
    return [seat.name for seat in family.context.activity.seats]


def test_a_seated_child_gets_no_second_seat():
    family = Family(players=("Ana", "Ben")).say("Ben wants to play")
    assert "Ben is already playing" in family.speech
    assert names(family.say("pigeon")) == ["Ana", "Ben"]


@pytest.mark.parametrize("options", [{}, {"players": ("Ana", "Ben")}])
def test_a_change_before_a_resume_holds(options):
    family = Family(pigeon("spin").memory, game="pigeon", **options)
    family.say("Daddy wants to play", "red is Zoe", "yes", "keep going")
    assert names(family) == ["Zoe", "Ben", "Daddy"]


def test_undo_says_when_it_takes_a_seat_back():
    family = pigeon("spin", "bunny", "Daddy wants to play", "spin", "oops")
    assert "takes Daddy out" in family.speech and names(family) == ["Ana", "Ben"]


def test_he_is_the_child_who_was_just_spoken_to():
    def invites_the_other_child(family):
        ask, play = family.ask, family.context.play
        return ask.kind == "join_in" and play and ask.player not in (None, play.player)

    families = (Family(game="airport", players=2, join_in=True, seed=seed) for seed in range(20))
    family = next(
        f for f in families for _ in range(25) if invites_the_other_child(f.say("you pick"))
    )
    invited = family.ask.player
    assert family.say("he's asleep").context.asleep == {invited}


def test_a_name_that_ends_like_a_rough_number_stays_whole():
    family = Family(game="airport", players=("Jenish", "Leo"))
    assert family.say("Jenish is six").memory.child("Jenish").age == 6
    assert words("Jenish") == ("jenish",)


def test_names_that_are_counted_are_kept():
    assert names(Family().say("pigeon", "Leo and Maya", "red", "blue")) == ["Leo", "Maya"]
    alone = Family(pigeon().memory, start="new").say("pigeon", "just me", "red")
    family = Family(alone.memory, start="new").say("pigeon", "Ana and Ben", "red", "blue")
    assert names(family) == ["Ana", "Ben"]


def test_the_host_gives_up_its_seat():
    assert pigeon("blue is Maya", players=("Leo",)).context.play.children == {"red", "blue"}
    family = pigeon("Ana wants to play", "Ben wants to play", "Zoe wants to play", players=("Leo",))
    assert names(family) == ["Leo", "Zoe", "Ana", "Ben"]


def test_a_result_is_retold_with_the_names_that_it_had():
    family = pigeon("last round", players=("Ana",))
    while not family.turn.end:
        family.say("you pick")
    assert "Daddy" not in family.say("Daddy wants to play", "stop", "keep going").speech


def test_a_reload_leaves_a_sleeper_asleep_and_another_day_does_not():
    memory = pigeon("Ben is asleep", "spin").memory
    assert Family(memory, start="resume", reloaded=True).context.asleep == {"blue"}
    assert not Family(memory, start="resume").context.asleep


def test_a_nap_keeps_the_way_to_play():
    family = pigeon("goodbye", "let's play a game", always_on=True, rules="team")
    assert family.say("new game", "pigeon", "same players").context.play.rules == "team"


def test_seats_can_be_changed_while_paused():
    assert pigeon("stop", "skip Ben").context.asleep == {"blue"}
    assert names(pigeon("stop", "red is Zoe", "yes")) == ["Zoe", "Ben"]
    assert until(State.PAUSED, pigeon("skip Ben"), "skip Ana").context.asleep == {"blue"}


@pytest.mark.parametrize(
    "typed", ["Ana, Ben", "Ana and Ben", "Ana & Ben", "Ana;Ben", "Ana\uff0cBen", "Ana, and Ben,"]
)
def test_a_list_of_names_as_people_type_it(typed):
    assert checked_players(typed) == ("Ana", "Ben")


@pytest.mark.parametrize("typed", ["2", "two", "2 players", "Two kids", " 2, "])
def test_a_number_of_players_as_people_type_it(typed):
    assert checked_players(typed) == 2


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *((name, "Red") for name in ("美玲", "Саша", "محمد")),
        *(("Mia🦄", "Mia"), ("MIA", "Mia"), ("Ben Jr", "Ben Junior"), ("AJ", "AJ"), ("Zoë", "Zoë")),
    ],
)
def test_a_name_is_said_so_that_it_sounds_right(name, said):
    assert voiced([Line(f"Go, {name}!")], [Seat("red", name)])[0].text == f"Go, {said}!"


def test_a_parent_can_write_how_a_name_sounds():
    family = pigeon(players=("Niamh (Neeve)", "Ben"))
    assert "Niamh is Red" in family.speech and family.say("skip Niamh").context.asleep == {"red"}
    assert voiced([Line("Niamh!")], family.context.play.seats)[0].text == "Neeve!"
