from collections import Counter
from dataclasses import replace

import pytest

from tests.support.matches import new_match
from tests.support.scenes import played
from voice_game.core import Chance, End, IllegalChoice, Seat
from voice_game.games.airport import events
from voice_game.games.airport.state import Card, Day


def position(*values, planes=((), ()), rules="classic", **state):
    """Red to roll, with these planes; then the rolls and choices."""
    match = new_match(f"airport/{rules}", len(planes))
    aboard = {passenger for plane in planes for passenger in plane}
    state.setdefault("waiting", tuple(p for p in match.state.waiting if p not in aboard))
    return played(replace(match, state=replace(match.state, planes=planes, **state)), *values)


def values(match):
    return {option.value for option in match.pending.options}


def keys(match):
    return [event.key() for event in match.events]


def test_sixteen_passengers_four_for_each_destination():
    wishes = position().rules.parts.wishes
    assert Counter(wishes.values()) == {"beach": 4, "forest": 4, "city": 4, "mountain": 4}


def test_each_destination_has_cards_of_one_to_four_pictures():
    for place in ("beach", "forest", "city", "mountain"):
        assert sorted(c.pictures for c in position().state.stacks if c.place == place) == [
            1,
            2,
            3,
            4,
        ]


def test_two_dice_alike():
    first, second = zip(*(roll.split() for roll in position().pending.outcomes), strict=True)
    assert Counter(first) == Counter(second) == {"load_1": 12, "load_2": 6, "fly_1": 12, "fly_2": 6}


def test_stacks_are_shuffled_by_the_seed():
    arriving = position("fly_1 fly_1", planes=(("cat",), ()))
    tops = {
        replace(arriving, record=replace(arriving.record, seed=s)).draw().state.scores["red"]
        for s in range(40)
    }
    assert tops == {1, 2, 3, 4}


def test_the_player_chooses_one_of_the_two_dice():
    match = position("load_2 fly_1", planes=(("cat", "pig"), ()))
    assert values(match) == {"load", "fly"}
    assert played(match, "fly", "beach", "1").pending.player == "blue"


def test_load_one_takes_any_one_passenger():
    match = position("load_1 load_1")
    assert len(values(match)) == 16
    match = played(match, "panda")
    assert match.state.planes == (("panda",), ())
    assert match.pending.player == "blue"


def test_load_two_takes_two():
    assert position("load_2 fly_1", "cat", "pig").state.planes[0] == ("cat", "pig")


def test_the_second_passenger_may_be_declined_but_not_the_first():
    assert "done" not in values(position("load_2 load_2"))
    match = position("load_2 load_2", "cat", "done")
    assert (match.state.planes[0], match.pending.player) == (("cat",), "blue")


def test_no_second_passenger_is_offered_without_a_seat():
    assert position("load_2 load_2", "duck", planes=(("cat", "pig"), ())).pending.player == "blue"


def test_no_second_passenger_is_offered_when_none_is_left():
    match = position("load_2 load_2", waiting=("duck",))
    assert isinstance(match.pending, Chance)
    assert match.state.planes[0] == ("duck",)


def test_a_full_plane_must_fly():
    match = position("load_2 fly_1", planes=(("cat", "pig", "duck"), ()))
    assert values(match) == {"beach", "forest", "city"}


def test_an_empty_plane_may_not_fly():
    assert position("load_1 fly_2").pending.kind == "passenger"


def test_the_same_action_twice_uses_the_higher_die_without_asking():
    assert position("load_1 load_2", "cat").pending.kind == "second_passenger"


@pytest.mark.parametrize(
    ("roll", "plane"), [("fly_1 fly_2", ()), ("load_1 load_2", ("cat", "pig", "duck"))]
)
def test_neither_die_usable_rolls_again(roll, plane):
    pending = position(roll, planes=(plane, ())).pending
    assert (pending.kind, pending.player) == ("roll", "red")


def test_a_final_turn_is_not_rolled_again():
    match = position("load_1 load_1", "load_1 load_2", planes=((), ("pig",)), waiting=("cat",))
    assert "no_flight" in keys(match)
    assert match.pending.player == "red"


def test_flying_where_nobody_is_going_is_refused_with_a_reason():
    match = position("fly_1 fly_1", planes=(("cat", "pig"), ()))
    assert match.pending.refused["city"] == events.NobodyGoing("city")
    with pytest.raises(IllegalChoice):
        match.choose("city")


def test_everyone_for_a_place_gets_off_with_one_announced_card_each():
    match = position("fly_1 fly_1", "beach", "3", planes=(("cat", "pig", "hippo"), ()))
    assert match.events == (events.Souvenir("red", "cat", "shell", 3, 0, 3, "together"),)
    assert "3" not in match.pending.outcomes
    match = played(match, "4")
    assert match.events == (
        events.Souvenir("red", "hippo", "shell", 4, 3, 7, "together"),
        events.TripTotal("red", 7),
    )
    assert match.state.planes[0] == ("pig",)


def test_fly_two_reaches_two_places_and_no_more():
    plane = ("cat", "pig", "duck")
    match = position("fly_2 fly_1", "beach", "1", "city", "2", planes=(plane, ()))
    assert (match.state.planes[0], match.pending.player) == (("pig",), "blue")


def test_the_second_flight_may_be_declined():
    match = position("fly_2 fly_2", "beach", "1", "done", planes=(("cat", "pig"), ()))
    assert (match.state.planes[0], match.pending.player) == (("pig",), "blue")


def test_no_second_flight_is_offered_with_nobody_aboard():
    assert position("fly_2 fly_2", "1", planes=(("cat",), ())).pending.player == "blue"


def test_after_the_last_passenger_everyone_rolls_once_more_with_the_loader_last():
    match = position("load_1 load_1", planes=((), ("pig",), ("duck",)), waiting=("cat",))
    order = []
    while not isinstance(match.pending, End):
        order.append(match.pending.player)
        match = played(match, "load_1 load_1")
    assert order == ["blue", "green", "red"]


def test_an_empty_plane_is_skipped_in_the_final_round():
    match = position("load_1 load_1", waiting=("cat",))
    assert events.EmptyPlaneSkipped("blue") in match.events
    assert match.pending.player == "red"


def test_passengers_left_aboard_score_nothing():
    assert position("load_1 load_1", "load_1 load_1", waiting=("cat",)).pending.scores["red"] == 0


def finished(red, blue):
    won = tuple(tuple(Card("city", pictures) for pictures in cards) for cards in (red, blue))
    return position("load_1 load_1", "load_1 load_1", waiting=("cat",), won=won)


def test_pictures_count_not_cards():
    assert finished([1, 2], [4]).pending == End(("blue",), {"red": 3, "blue": 4})


def test_a_tie_is_a_shared_win():
    assert finished([1, 3], [4]).pending.winners == ("red", "blue")


def test_each_total_is_told_and_the_last_is_kept_back():
    assert finished([4, 3], [2]).events[-2:] == (
        events.Counted("red", 7),
        events.OneMore("blue", 2),
    )


def test_last_round_gives_everyone_one_more_turn():
    match = played(position().call_last_round(), "load_1 load_1", "cat")
    assert match.pending.player == "blue"
    assert isinstance(played(match, "load_1 load_1", "pig").pending, End)


def test_with_no_souvenirs_there_is_nothing_to_count():
    assert keys(finished([], []))[-2:] == ["no_flight", "nothing_to_count"]
    assert "counting_began" in keys(finished([], [1]))


@pytest.mark.parametrize(
    ("roll", "plane", "allowed"),
    [
        ("load_2 fly_1", (), events.MayLoad("red", 2)),
        ("load_2 load_2", ("cat", "pig"), events.MayLoad("red", 1)),
        ("fly_2 fly_2", ("cat", "pig"), events.MayFly("red", 2)),
        ("fly_2 fly_2", ("cat", "hippo"), events.MayFly("red", 1)),
    ],
)
def test_the_dice_are_told_as_what_can_really_be_done(roll, plane, allowed):
    assert allowed in position(roll, planes=(plane, ())).events


def first_offer(seed, runner="child"):
    match = played("airport", "load_1 load_1", seed=seed)
    return tuple(match.with_seats((Seat("red", runner=runner), Seat("blue"))).advice()[:2])


def test_who_is_offered_first_varies_with_the_seed():
    offers = [first_offer(seed) for seed in range(1, 60)]
    assert offers[0] == ("cat", "pig")
    assert len({passenger for offer in offers for passenger in offer}) == 16
    wishes = position().rules.parts.wishes
    assert all(wishes[one] != wishes[other] for one, other in offers)


def test_the_host_ranks_its_own_choices_as_it_does_a_childs():
    assert all(first_offer(seed, "host") == first_offer(seed, "child") for seed in range(9))


def test_a_gentle_host_plays_weakly_until_it_is_behind():
    level = position("load_2 load_2", "cat")
    assert (level.advice()[-1], level.advice(gentle=True)[0]) == ("done", "done")
    behind = position("load_2 load_2", "cat", won=((), (Card("city", 1),)))
    assert behind.advice(gentle=True)[-1] == "done"


def test_comfort_is_something_true():
    def comfort(**state):
        match = position(**state)
        return match.rules.report(match.state, "comfort", "blue")

    assert comfort(won=((), (Card("city", 3),))) == [events.GladOfSouvenirs("blue", 3)]
    assert comfort(planes=((), ("pig",))) == [events.GladOfPassengers("blue", ("pig",))]
    assert comfort(planes=(("pig",), ())) == [events.GladOfPlane("blue")]


def cards(count):
    return ((Card("city", 1),) * count, ())


def test_a_quick_game_closes_the_airport_when_the_tickets_run_out():
    tickets = position(rules="quick").rules.parts.tickets
    assert tickets < 16
    match = position("load_2 load_2", "cat", rules="quick", won=cards(tickets - 1))
    assert "tickets_ran_out" in keys(match)
    assert isinstance(played(match, "load_1 load_1").pending, End)


def team(*values, delivered=15, gone=0, **state):
    state = {"planes": (("cat",), ()), "waiting": (), "won": cards(delivered)} | state
    return position(*values, rules="team", day=Day(20, gone), **state)


def test_a_team_wins_together_when_the_last_animal_arrives_even_on_the_last_turn():
    end = team("fly_1 fly_1", "2", gone=19).pending
    assert (end.won, end.winners) == (True, ("red", "blue"))


def test_a_team_loses_together_at_bedtime():
    late = {"delivered": 14, "planes": (("cat",), ("pig",))}
    assert team("fly_1 fly_1", "2", gone=18, **late).pending.player == "blue"
    match = team("fly_1 fly_1", "2", gone=19, **late)
    assert events.TimePassed("bedtime", 1) in match.events
    assert (match.pending.won, match.pending.winners) == (False, ())


def test_a_team_with_nobody_left_to_load_rolls_again_at_no_cost():
    match = team("load_1 load_2")
    assert (keys(match)[-1], match.state) == ("nobody_to_load", team().state)


@pytest.mark.parametrize(("gone", "won"), [(4, True), (15, False)])
def test_a_team_that_stops_early_wins_if_it_is_on_time(gone, won):
    match = team(delivered=7, gone=gone).call_last_round()
    assert played(match, "fly_1 fly_1", "2").pending.won is won
