"""A whole trip: a quiet child, questions with a right answer, the story, and ending on time."""

import random

import pytest

from tests.support.scenes import Family, registry, until
from tests.support.simulation import questions_to_find, simulate, travel
from voice_game.dialogue.child import Child, Postcard
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.sitting import Clock
from voice_game.dialogue.states import State

TWO = {"players": ("Maya", "Leo"), "ages": (6, 3)}
WAYS = [(game, way) for game, box in registry().games.items() for way in box.variants]


def airport(**request):
    return Family(game="airport", **TWO | request)


def finished(family):
    while not family.turn.end:
        family.say(family.ask.choices[-1])
    return family


@pytest.mark.parametrize("silent", ["red", "blue"])
@pytest.mark.parametrize(("game", "rules"), WAYS)
def test_a_silent_child_stops_nothing_and_no_question_has_one_option(game, rules, silent):
    asks = [turn.ask for turn in simulate(game, 2, 1, rules=rules, silent=silent).turns]
    assert not any(ask.resting for ask in asks) and silent in {ask.player for ask in asks}
    assert all(ask.choices[1:] for ask in asks if ask.kind == "choice")


@pytest.mark.parametrize("game", registry().games)
def test_an_empty_car_ends_in_a_pause_within_a_round(game):
    family = Family(game=game, **TWO)
    assert State.PAUSED in [family.say("").state for _ in range(16)]


def test_a_shy_child_is_played_for_until_he_speaks():
    family = airport().say("Maya's too shy to talk")
    assert family.ask.passing and "rolled" in family.say("").events
    family.say(family.ask.choices[-1])
    assert not family.context.sitting.quiet


def test_more_time_is_given_to_that_child():
    family = airport()
    assert not family.ask.unhurried and family.say("give her more time").ask.unhurried


def riddle(**request):
    family = airport(**request).say("tell me a riddle")
    return family, family.context.exchange.held.moment.right


@pytest.mark.parametrize("said", ["say that again", "give me a clue"])
def test_a_repeat_and_a_clue_give_nothing_away(said):
    family, animal = riddle()
    assert family.say(said).ask.kind == "quiz" and animal not in family.speech
    assert animal in family.ask.choices


def test_right_is_noticed_and_wrong_costs_nothing():
    family, animal = riddle()
    right, wrong = family.copy().say(f"is it a {animal}"), family.say("a dinosaur")
    assert right.turn.noted == {"correct": True} and "Yes!" in right.speech
    assert (
        animal in wrong.speech and wrong.ask.kind == "roll" and not wrong.turn.noted.get("correct")
    )


def test_riddles_have_three_levels():
    assert len({riddle(ages=(age, age))[0].speech for age in (3, 5, 6)}) == 3


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_the_eldest_has_sums_in_both_board_games(game):
    turns = simulate(game, 2, 2, ages=(6, 3)).turns
    assert {turn.ask.player for turn in turns if turn.ask.kind == "quiz"} == {"red"}


def test_the_host_finds_nearly_every_animal():
    animals, chance = registry().games["guess"].components["animals"], random.Random(1)
    assert len(animals) >= 60 and {*animals} == {*registry().catalogue.lists["riddles"]}
    assert sum(bool(questions_to_find(a, chance, False)) for a in animals) >= 0.9 * len(animals)


def test_names_and_ages_come_in_one_breath():
    family = Family().say("pigeon", "Maya and Leo, she's six and he's three", "red", "blue", "yes")
    assert {seat.colour: seat.name for seat in family.record.seats} == {
        "red": "Maya",
        "blue": "Leo",
    }
    assert family.memory.ages == {"Maya": 6, "Leo": 3}


def test_starting_goes_round_and_can_be_asked_for():
    family = finished(airport(rules="quick")).say("play again")
    assert family.ask.player == "blue" and family.memory.preferences.names == ("Maya", "Leo")
    assert airport().say("Leo goes first").ask.player == "blue"


def test_one_game_alone_does_not_displace_the_family():
    alone = Family(airport().memory, game="pigeon", players=1, start="new")
    family = Family(alone.memory, game="airport", start="new")
    assert "Maya and Leo" in family.speech and "Leo is Blue" in family.say("everyone").speech


def test_a_sleeper_sleeps_on_into_the_next_game():
    family = finished(Family(game="pigeon", rules="quick", **TWO).say("Leo's asleep"))
    assert family.say("play again").context.asleep == {"blue"}


def test_the_story_tells_only_what_happened():
    family = finished(airport(rules="quick"))
    match = family.context.latest_play.match
    flown = {event.passenger for event in match.history() if event.key() == "souvenir"}
    told = family.say("tell us a story").speech.lower()
    named = {animal for animal in match.rules.parts.wishes if f"the {animal}" in told}
    assert named and named <= flown and len(told.split()) < 90


def test_bedtime_is_short_and_nobody_loses():
    played = simulate("airport", 2, 1, bedtime=True)
    said = " ".join(played.sentences)
    assert len(played.end.winners) == 2 and sum(played.speech_words) < 600
    assert "story of today" in said and "wins" not in said and "in front" not in said


@pytest.mark.parametrize("seed", range(2))
def test_a_trip_rests_and_ends_on_time(seed):
    said, family = travel(40, seed)
    assert abs(family.context.sitting.clock.now / 60 - 40) <= 2 and not family.memory.trip_s
    assert {record.game for record in family.context.sitting.played} == {*registry().games}
    assert any(turn.ask and turn.ask.resting for turn in said.turns)


def test_a_trip_goes_on_after_a_kill_and_knows_how_far_it_is():
    _, killed = travel(60, 1, until=600)
    family = Family(killed.memory, start="resume")
    assert family.context.on_a_trip
    assert "fifty minutes" in family.say("are we nearly there").speech
    assert "can't see the road" in airport().say("are we nearly there").speech


def test_stop_in_a_rest_keeps_the_host_quiet():
    family = airport().insist("keep them busy for an hour")
    while not family.ask.resting:
        family.say(family.ask.choices[-1])
    assert not family.copy().say("", "", "").ask.resting
    assert family.say("stop", *[""] * 6).ask.resting


def test_a_command_for_the_house_frees_the_speaker_and_is_nothing_in_a_car():
    said = "turn off the kitchen lights"
    assert airport(in_a_house=True).say(said).state is State.PAUSED
    assert not airport().say(said).turn.lines


@pytest.mark.parametrize("said", ["louder", "we have ten minutes", "whose turn is it"])
def test_a_grown_ups_request_does_not_give_a_riddle_away(said):
    family, animal = riddle()
    assert family.say(said).turn.command and animal not in family.speech
    assert family.say(animal).turn.noted == {"correct": True}


def test_giving_up_on_a_riddle_is_not_called_a_good_try():
    family, animal = riddle()
    assert family.say("you pick").speech.startswith(f"It's the {animal}!")


def test_the_youngest_starts_a_first_game_whoever_was_named_first():
    family = Family().say("airport", "Maya and Leo, she's six and he's three")
    assert "Maya, pick a colour" in family.speech and "goes first" not in family.speech
    assert "Leo" in family.say("red").speech and family.say("blue").ask.player == "blue"


@pytest.mark.parametrize(
    "said",
    [
        ["this is Mia and this is Ben"],
        ["I'm Mia and he's Ben"],
        ["Mia", "Ben", "nobody else"],
        ["Mia", "Ben", "that's all"],
    ],
)
def test_two_children_are_met_however_they_are_introduced(said):
    setup = Family(game="airport").say(*said).context.activity
    assert (setup.count, setup.names) == (2, ("Mia", "Ben"))


def test_half_heard_names_are_read_back_and_kept_with_their_ages_only_after_a_yes():
    family = Family(game="airport").say("Maya and Leo, she's six and he's three", sure=False)
    assert "Maya and Leo?" in family.speech and not family.memory.children
    denied = family.copy().say("no")
    assert "Tell me your names" in denied.speech and not denied.memory.children
    assert "Maya, pick a colour" in family.say("yes").speech
    assert [family.memory.child(name).age for name in ("Maya", "Leo")] == [6, 3]


def test_the_eldest_is_told_where_each_animal_goes_and_left_to_work_it_out():
    family = airport().say("roll")
    assert "City duck, forest pig, or beach cat?" in family.speech
    assert family.copy().say("forest pig").turn.chose == "pig"


def test_the_story_has_something_of_each_childs():
    for seed in range(4):
        told = finished(airport(rules="quick", seed=seed)).say("tell us a story").speech
        assert "Maya" in told and "Leo" in told


def test_a_child_who_blurts_out_her_animal_is_answered():
    family = Family(game="guess", **TWO)
    while family.context.prompt.question.kind not in ("moving", "coat", "legs", "home"):
        family.say(family.ask.choices[-1])
    asked = family.ask.choices
    assert "secret" in family.say("it's a cow").speech and family.ask.choices == asked


def test_in_a_rest_it_still_knows_how_far_it_is():
    family = airport().insist("keep them busy for an hour")
    while not family.ask.resting:
        family.say(family.ask.choices[-1])
    assert "minutes to go" in family.say("are we nearly there").speech and family.ask.resting


def test_a_smart_speaker_is_never_told_to_stop_or_keep_going_since_it_has_a_wake_word():
    said, _ = travel(30, 1, in_a_house=True)
    paused = until(State.PAUSED, airport(in_a_house=True), "")
    speech = " ".join([*(line.text for t in said.turns for line in t.lines), paused.speech])
    assert "Wake me" in speech and "keep going" not in speech and "say stop" not in speech


def test_a_forgotten_child_is_not_offered_as_one_of_the_family():
    alone = Family(airport().memory, game="pigeon", players=("Maya",), start="new")
    family = Family(alone.memory, game="airport", start="new").say("forget Leo", "erase")
    assert "Done" in family.speech and "Leo" not in family.speech


def test_the_result_is_given_if_another_game_is_named_in_the_same_breath_as_the_last_move():
    family = airport(rules="quick", seed=2)
    while not family.copy().say(family.ask.choices[-1]).turn.end:
        family.say(family.ask.choices[-1])
    assert family.say(f"{family.ask.choices[-1]} and pigeon").turn.end
    assert family.say("pigeon").context.play.game == "pigeon"


def test_starting_over_with_everything_settled_begins_the_game():
    family = finished(Family(rules="chase", **TWO)).say("different game", "start over")
    assert family.ask.kind == "roll"


def test_an_old_trip_does_not_overrule_todays_timer():
    family = Family(travel(60, 1, until=200)[1].memory, start="resume", minutes=10)
    assert family.context.arrangement.deadline == 600 and not family.context.on_a_trip


def test_asking_for_more_between_games_does_not_end_a_trip():
    family = finished(airport(rules="quick", minutes=60, trip=True))
    while family.ask.kind != "setup":
        family.say("")
    assert family.say("play some more").context.on_a_trip


@pytest.mark.parametrize(("said", "minutes"), [("for half an hour", 30), ("until twelve", 20)])
def test_a_trip_that_is_asked_for_late_has_its_own_length_and_no_rest_at_first(said, minutes):
    family = Family(**TWO)
    late = Clock(now=3600, time_of_day=11 * 3600 + 40 * 60)
    family.context = family.context.in_the_sitting(clock=late)
    assert family.insist(f"keep them busy {said}").turn.noted == {"minutes": minutes}
    assert not family.say("airport").ask.resting


def test_a_postcard_follows_its_child_to_another_seat():
    card = Postcard("airport", "cat", 0)
    family = airport(memory=Memory().knowing(Child("Leo", met=(card,)))).say("roll")
    family.insist("Blue is Maya")
    for _ in range(4):
        family.say(family.ask.choices[-1])
    assert "cat" not in {one.term for one in family.memory.child("Maya").met if one.arrived}
