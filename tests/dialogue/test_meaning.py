"""What a family means, in any words, and what is not for the host."""

import pytest

from tests.support.scenes import Family, registry
from voice_game.dialogue.inputs import SoundRestored
from voice_game.dialogue.states import State
from voice_game.language.text import number
from voice_game.registry import examples


def airport(*said, players=2):
    """At "Pig, or cat?"."""
    return Family(game="airport", players=players).say("roll", *said)


def pigeon(*said, players=("Ana", "Ben"), **request):
    return Family(game="pigeon", players=players, **request).say(*said)


def at_a_moment():
    family = Family(seed=22, game="airport", players=("Leo", "Maya"), join_in=True)
    while family.state is not State.JOINING_IN:
        family.say(family.ask.choices[-1])
    return family


def names(family):
    return [seat.name for seat in family.record.seats]


@pytest.mark.parametrize(
    "said",
    [
        *("we went the wrong way", "oops i spilled my juice", "you take over the driving"),
        *("we cross the bridge soon", "the dog was sick yesterday", "exit right"),
        *("continue for two miles", "starting route", "i took the wrong exit back there"),
    ],
)
def test_a_commands_words_inside_a_remark_do_nothing(said):
    family = airport("pig")
    record = family.record
    assert (family.say(said).speech, family.record, family.state) == ("", record, State.ASKING)


@pytest.mark.parametrize(
    ("said", "chosen"),
    [
        *(("everyone but the pig", "cat"), ("all but the pig", "cat")),
        *(("mummy i want the pig", "pig"), ("pig is the best one", "pig")),
        *(("the one with the curly tail", "pig"), ("i don't know/sounds good", "cat")),
    ],
)
def test_an_answer_in_other_words(said, chosen):
    assert airport(*said.split("/")).turn.events[0].passenger == chosen


@pytest.mark.parametrize(
    ("said", "volume"),
    [
        *(("turn it down to 10 percent", 1), ("volume 3 out of 10", 3), ("volume 50%", 5)),
        *(("turn it down to nine", 6), ("quiet voice please", 6), ("volume two out of five", 4)),
    ],
)
def test_a_level_in_other_words(said, volume):
    assert airport(said).context.preferences.volume == volume


def test_only_tries_at_the_question_count_as_misses():
    family = airport("save the game", "save the game", players=("Ana", "Ben"))
    assert "already saved" in family.speech and len(family.record.steps) == 1
    assert family.say("remove Ben", "remove Ben").record.seats[1].runner == "stand_in"
    assert len(family.say(*["louder"] * 5, sure=False).record.steps) == 1


def test_a_wish_gets_a_kind_word_and_undoes_nothing():
    family = airport("cat", "roll", "rabbit", "roll", players=("Leo", "Maya"))
    record = family.record
    assert (family.say("i wanted the pig").turn.command, family.record) == ("chat", record)
    assert len(airport("i want to go first").record.steps) == 1


@pytest.mark.parametrize("where", [airport, at_a_moment, lambda: airport("stop")])
@pytest.mark.parametrize("said", ["i swallowed a bead", "maya hit me", "my nose is bleeding"])
def test_a_hurt_child_is_heard_at_a_question_at_a_moment_and_in_a_pause(where, said):
    family = where().say(said)
    assert "grown-up" in family.speech and family.state is State.PAUSED


def test_joining_in_swallows_no_request():
    assert at_a_moment().say("leo is asleep").record.seats[0].runner == "stand_in"
    assert at_a_moment().say("we're here").state is State.CONFIRMING


@pytest.mark.parametrize(("reply", "volume"), [("yes", 6), ("quieter", 6), ("no", 7), ("", 7)])
def test_a_request_that_is_not_sure_is_offered(reply, volume):
    family = airport().say("quieter", sure=False)
    assert (family.speech, family.turn.offered) == ("Shall I talk more quietly?", "quieter")
    assert family.say(reply).memory.preferences.volume == volume and family.ask.kind == "choice"
    assert airport().say("quieter", sure=False).say("cat").turn.chose == "cat"


def test_a_name_that_is_also_an_answer_or_a_command():
    assert not airport("well done Kitty", players=("Kitty", "Ben")).turn.events
    assert pigeon("spin", "key please Bunny", players=("Bunny", "Ben")).turn.chose == "key"
    assert airport("Skip wants the cat", players=("Skip", "Ben")).turn.chose == "cat"


@pytest.mark.parametrize(
    ("name", "said"), [("Søren", "Soren"), ("A.J.", "AJ"), ("Tom Reed", "Tom")]
)
def test_a_name_spelt_plainly_or_in_part_is_that_child(name, said):
    family = pigeon(f"{said} wants to play", f"{said} is asleep", players=("Zoë", name))
    assert [seat.runner for seat in family.record.seats] == ["child", "stand_in"]


def test_names_of_two_words_and_two_who_join_at_once():
    family = pigeon("Red is Mary Jane", "yes", "Grandma Sue wants to play")
    assert names(family) == ["Mary Jane", "Ben", "Grandma Sue"]
    assert names(pigeon("Mummy and Daddy want to play"))[2:] == ["Mummy", "Daddy"]
    assert "over forty letters" in pigeon(f"red is called {'a' * 41}").speech


@pytest.mark.parametrize(
    ("family", "said", "words"),
    [
        (airport, "what's a souvenir", "little present"),
        (airport, "is there a dog", "haven't met"),
        (airport, "is there a giraffe", "Yes! The giraffe"),
        (airport, "what's your name", "don't have a name"),
        (airport, "i love you", "kind"),
        (airport, "what other games are there", "Airport, Pigeon and Guess the Animal"),
        (lambda: pigeon("spin", seed=112), "what's a depot", "garage"),
        (pigeon, "i don't like the pigeon", "pretend"),
        (pigeon, "why can't he drive", "pedals"),
    ],
)
def test_a_child_who_talks_to_the_host_gets_a_sentence_and_then_the_question(family, said, words):
    family = family()
    choices = family.ask.choices
    assert words in family.say(said).speech and family.turn.lines[-1].role == "question"
    assert (family.turn.command, family.ask.choices) == ("chat", choices)


def test_nobody_pauses_by_accident_and_a_paused_host_says_once_how_to_go_on():
    assert airport("Leo stop it, it's my turn", players=("Leo", "Maya")).state is State.ASKING
    family = airport("stop", "hello?")
    assert "keep going" in family.speech and family.say("mummy it's broken").speech == ""


def test_every_label_leads_somewhere_and_every_command_has_examples():
    catalogues = [game.catalogue for game in registry().games.values()]
    labels = {label for label, _ in examples()}
    chat = {key[5:] for c in catalogues for key in c.wordings if key.startswith("chat.")}
    meant = {key for catalogue in catalogues for key in catalogue.commands} | chat
    assert labels == meant | {"answer", "about", "aside", "never_mind"}
    assert labels == set(catalogues[0].classifier.chances(["a"]))


def test_lost_sound_at_a_shout_or_a_confirmation_asks_the_same_thing_again():
    for family in (at_a_moment(), airport("start over")):
        state, choices, record = family.state, family.ask.choices, family.record
        family.take(SoundRestored())
        assert (family.state, family.ask.choices, family.record) == (state, choices, record)
        assert "lost the sound" in family.speech and family.turn.lines[-1].role == "question"


@pytest.mark.parametrize(
    ("said", "count"), [("me and my wee brother", 2), ("it's only me on my own", 1)]
)
def test_a_head_count_is_not_cut_into_requests(said, count):
    family = Family(game="airport").say(said)
    assert family.state is State.ASKING and family.turn.chose == number(count)


def test_an_age_is_not_given_to_the_wrong_child_when_a_name_is_lost():
    family = airport("leo turned three last week and meyer is six", players=("Leo", "Maya"))
    assert family.say("yes").memory.ages == {"Leo": 3}
