import pytest

from tests.support.scenes import SCENES, Family, played, registry
from voice_game.dialogue.conversation import foresee
from voice_game.dialogue.guards import SILENCES_BEFORE_SLEEP
from voice_game.dialogue.memory import Preferences
from voice_game.dialogue.states import State


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize(
    ("said", "command"),
    [("say it again", "repeat"), ("help", "help"), ("what's the score", "status")],
)
def test_repeat_help_and_status_work_at_any_question(scene, said, command):
    family = SCENES[scene]()
    choices = family.ask.choices
    assert family.say(said).speech
    assert (family.turn.command, family.ask.choices) == (command, choices)


@pytest.mark.parametrize("scene", SCENES)
def test_goodbye_works_at_any_question(scene):
    family = SCENES[scene]()
    saves = dict(family.memory.saves)
    assert (family.say("goodbye").ask, family.turn.command) == (None, "quit")
    assert family.memory.saves == saves


def test_repeat_includes_what_was_rolled():
    family = SCENES["spin"]().say("spin")
    rolled = family.speech.split("!")[0]
    assert family.say("what").speech.startswith(rolled)


def test_help_twice_gives_the_rules():
    assert "most souvenirs wins" in SCENES["action"]().say("help", "help").speech


@pytest.mark.parametrize(
    ("scene", "said", "fact"),
    [
        ("way", "whose turn is it", "It's Blue's turn."),
        ("after the forest", "am i winning", "Red has two souvenirs. Blue has no souvenirs."),
        ("way", "what do i need", "Blue needs the bunny, the hot dog, the license and the key."),
        ("action", "who's on my plane", "Red has the cat and the pig on board."),
        ("way", "where's the pigeon", "The Pigeon is near the bunny."),
        ("way", "which way is closer", "I'd pick bunny."),
        ("way", "how far is the hot dog", "One spin to the hot dog!"),
        ("passenger", "where is the zebra going", "the city."),
    ],
)
def test_a_fact_and_then_the_question_again(scene, said, fact):
    family = SCENES[scene]().say(said)
    assert fact in family.speech
    assert family.speech.endswith(("?", "roll!"))


def test_who_else_comes_round_to_every_passenger():
    family = SCENES["passenger"]()
    assert len({name for _ in range(8) for name in family.say("who else").ask.choices}) == 16


def test_you_pick_names_what_it_picked():
    family = SCENES["passenger"]().say("that one")
    assert (family.turn.chose, family.turn.command) == (None, "you_pick")
    assert "Cat!" in family.speech


def test_undo_never_rolls_again():
    family = SCENES["spin"]().say("spin", "you pick", "spin")
    second_spin = family.record.steps[-1]
    assert family.say("undo").ask.player == "red"
    assert family.say(family.ask.choices[0], "spin").record.steps[-1] == second_spin
    assert "nothing to take back" in SCENES["spin"]().say("spin", "undo").speech


def test_no_i_said_undoes_and_answers():
    family = SCENES["after the forest"]().say("no i said beach")
    assert [step.value for step in family.record.steps[-3:-1]] == ["fly_1 fly_1", "beach"]


def test_undo_goes_back_past_the_hosts_own_turn():
    family = Family(game="pigeon", players=1).say("spin", "you pick", "undo")
    assert (family.ask.player, len(family.record.steps)) == ("red", 1)


def test_stop_is_silent_and_calling_out_the_answer_resumes_without_moving():
    family = SCENES["action"]()
    steps = family.record.steps
    assert (family.say("stop").speech, family.ask.kind) == ("", "paused")
    assert (family.say("load").ask.kind, family.record.steps) == ("choice", steps)


def test_a_sleeping_player_is_played_for_until_they_are_back():
    family = Family(game="pigeon", players=("Mia", "Leo")).say("mia is asleep")
    assert family.ask.player == "blue"
    assert "Welcome back, Mia!" in family.say("she's awake").speech
    assert [seat.runner for seat in family.record.seats] == ["child", "child"]


def test_the_host_does_not_play_on_when_everyone_sleeps():
    assert Family(game="pigeon", players=2).say("skip him", "skip him").ask.kind == "paused"


def test_starting_over_needs_the_named_phrase_and_keeps_the_save():
    family = SCENES["action"]()
    record = family.record
    assert family.say("start over", "yes", "yes").ask.kind == "choice"
    assert family.say("start over", "new game").ask.choices == (
        "airport",
        "pigeon",
        "guess the animal",
    )
    assert family.say("the one we were playing before").record == record


def test_comforts_are_remembered_and_have_limits():
    family = SCENES["roll"]().say("louder", "slower", "less talking")
    assert family.memory.preferences == Preferences(volume=8, speed=3, talk="less")
    assert family.say(*["quieter"] * 12).memory.preferences.volume == 1


def test_a_rule_is_taught_once_and_the_host_gets_briefer():
    family = Family(game="airport", players=2)
    speeches = [family.say("you pick").speech for _ in range(40)]
    assert sum("Your plane has three seats" in speech for speech in speeches) == 1
    assert not any("Who gets on?" in speech for speech in speeches[25:])
    assert len(Family(family.memory, game="airport", players=2, start="new").speech) < len(
        Family(game="airport", players=2).speech
    )


def test_a_name_is_only_ever_text():
    name = "{0}|*win*|> A. {x"
    lines = Family(game="pigeon", players=(name, "Zoë")).turn.lines
    assert f"{name}, your turn." in [line.text for line in lines]
    assert "win" not in [line.sound for line in lines]


def test_always_on_it_sleeps_and_wakes_to_offer_the_saved_game():
    family = Family.at(played("pigeon", "bus 3"), always_on=True).say("goodbye")
    assert family.state is State.ASLEEP
    assert family.say("goodbye", "help", "pigeon", "").speech == ""
    assert family.say("let's play a game").ask.choices == ("new game", "keep going")


def test_always_on_a_long_pause_turns_into_sleep():
    family = Family(game="pigeon", players=2, always_on=True).say(
        "stop", *[""] * SILENCES_BEFORE_SLEEP
    )
    assert family.state is State.ASLEEP


def test_foreseeing_changes_nothing_and_comes_true():
    family = SCENES["way"]()
    foreseen = foresee(family.context)
    assert set(family.say("hot dog").turn.lines) <= set(foreseen)


@pytest.mark.parametrize("said", ["yeah", "okay", "me", "come on", "i want to go"])
def test_a_driver_on_the_phone_does_not_end_a_pause(said):
    family = SCENES["roll"]().say("stop", said)
    assert (family.speech, family.ask.kind) == ("", "paused")


def test_a_half_heard_stop_is_obeyed_and_another_command_when_it_is_repeated():
    assert SCENES["roll"]().say("stop", sure=False).ask.kind == "paused"
    family = SCENES["roll"]().say("louder", sure=False)
    assert family.memory.preferences.volume == 7
    assert family.say("louder", sure=False).memory.preferences.volume == 8
    assert not family.record.steps


def test_a_result_that_was_cut_off_is_told_again():
    family = Family(game="pigeon", players=2)
    while not family.turn.end:
        family.say("you pick")
    winner = family.turn.end.winners[0].capitalize()
    assert f"{winner} wins" in family.say("stop", "keep going").speech


def test_skipping_someone_who_is_not_playing_takes_no_seat():
    family = Family(game="pigeon", players=2).say("skip green")
    assert "Green isn't in this game" in family.speech
    assert {seat.runner for seat in family.record.seats} == {"child"}


def test_a_name_that_is_an_everyday_word_is_still_both():
    family = Family(game="pigeon", players=("Ana", "Will"))
    assert family.say("i will spin").turn.chose == "spin"
    assert [seat.runner for seat in family.say("skip will").record.seats] == ["child", "stand_in"]


@pytest.mark.parametrize("game", ["airport", "pigeon"])
@pytest.mark.parametrize("moves", [0, 1, 3, 20])
def test_the_last_round_can_be_called_off_until_another_game_starts(game, moves):
    family = Family(game=game, players=2).say("last round")
    while moves and family.context.play:
        family, moves = family.say("you pick"), moves - 1
    assert "no last round" in family.say("play longer").speech
    assert family.say(*["you pick"] * 12).context.play
    assert registry().games[game].replay(family.record).state == family.context.play.match.state


def test_an_end_that_the_game_has_reached_itself_is_said_to_stand():
    family = Family(game="airport", players=2)
    while "airport_emptied" not in family.events:
        family.say("you pick")
    assert "This is the last round" in family.say("play longer").speech


def test_starting_over_in_the_lobby_keeps_the_given_players():
    assert "Ana, say roll" in Family(players=("Ana", "Ben")).say("start over", "airport").speech


def test_the_rules_are_the_chosen_games_before_it_begins():
    assert "most souvenirs wins" in Family(game="airport").say("what are the rules").speech


def test_always_on_a_radio_does_not_keep_it_from_sleeping():
    family = Family(game="pigeon", players=2, always_on=True).say(
        "stop", *["and now the news"] * 50
    )
    assert family.state is State.ASLEEP


@pytest.mark.parametrize("misheard", ["joke", "help", "riddle"])
def test_an_answer_that_is_always_half_heard_as_a_request_does_not_hold_up_the_game(misheard):
    family = SCENES["action"]()
    before = family.record.steps
    assert family.say(misheard, sure=False).turn.command
    assert family.record.steps == before
    # A riddle takes one of these for a guess.
    assert any(family.say(misheard, sure=False).record.steps != before for _ in range(3))


@pytest.mark.parametrize("said", ["stop", "i feel sick"])
def test_a_half_heard_stop_or_need_is_obeyed_every_time(said):
    family = SCENES["action"]()
    for _ in range(3):
        assert family.say(said, sure=False).ask.kind == "paused"
        family.say("keep going")
