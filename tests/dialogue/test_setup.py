from tests.support.scenes import SCENES, Family, played
from voice_game.core import Seat
from voice_game.dialogue.inputs import SpeechFinished
from voice_game.dialogue.memory import Memory


def test_from_hello_to_the_first_roll():
    family = SCENES["game"]()
    assert (family.ask.kind, family.ask.choices) == ("setup", ("airport", "pigeon"))
    assert "flew on a plane last" in family.say("airport", "two").speech
    family.say("yellow", "red")
    assert [seat.colour for seat in family.record.seats] == ["yellow", "red"]
    assert (family.ask.kind, family.ask.player) == ("roll", "yellow")


def test_the_last_colour_is_not_asked_for():
    family = Family().say("airport", "four", "green", "blue", "red")
    assert (family.ask.kind, family.record.seats[-1].colour) == ("roll", "yellow")


def test_with_game_and_players_the_first_question_is_the_roll():
    assert Family(game="pigeon", players=3).ask.kind == "roll"


def test_answering_ahead_skips_questions():
    assert Family().say("airport with two players", "red and blue").ask.kind == "roll"


def test_a_colour_that_cannot_be_had_brings_an_offer_of_two_free_ones():
    for said in ("i want to be pink", "green"):
        assert SCENES["second colour"]().say(said).ask.choices == ("blue", "red")


def test_an_age_gets_the_range():
    assert "one to four" in SCENES["count"]().say("i'm six").speech


def test_one_child_plays_against_the_host():
    family = Family(game="pigeon", players=1)
    assert [seat.runner for seat in family.record.seats] == ["child", "host"]
    family.say("spin", "you pick")
    assert family.ask.player == "red"
    assert any(step.source == "host" for step in family.record.steps)


def test_names_are_used_and_a_returning_family_is_only_asked_if_they_are_the_same():
    family = Family(game="airport", players=("Mia", "Leo"))
    assert "Mia, say roll" in family.speech
    again = Family(family.memory, game="pigeon")
    assert again.ask.choices == ("new players", "same players")
    assert again.say("same").record.seats == (Seat("red", "Mia"), Seat("blue", "Leo"))


def test_new_players_are_counted_afresh():
    family = Family(Memory(party=(Seat("red"), Seat("blue"))), game="pigeon")
    assert "Who's playing?" in family.say("new players").speech


def test_a_saved_game_is_offered_and_recapped():
    family = SCENES["saved"]().say("the one we were playing before")
    assert "Red's turn. Bus, three!" in family.speech
    assert family.ask.choices == ("key", "bunny")


def test_the_other_games_save_is_offered_when_it_is_chosen():
    saves = {game: played(game).draw().record for game in ("airport", "pigeon")}
    assert (
        "We didn't finish Airport" in Family(Memory(saves=saves)).say("new game", "airport").speech
    )


def test_resume_without_a_save_says_so():
    assert "no saved game" in Family(start="resume").speech


def test_a_mishearing_in_the_lobby_can_be_undone():
    family = Family().say("airport", "two", "red", "blue", "oops")
    assert (family.ask.choices, family.memory.saves) == (("blue", "green", "yellow"), {})


def test_another_game_is_offered_with_new_dice():
    family = Family(game="pigeon", players=2).say(
        "last round", "spin", "you pick", "spin", "you pick"
    )
    assert Family(family.memory, start="resume").turn.end == family.turn.end
    assert not family.take(SpeechFinished()).memory.saves
    assert family.ask.choices[-1] == "play again"
    record = family.say("play again").record
    assert (record.game, record.seed, len(record.seats)) == ("pigeon", 2, 2)
