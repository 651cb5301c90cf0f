"""Nothing that lasts changes on a hunch, and whatever changes can be taken back."""

from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.lasting import QUESTIONS, airport, children_of, rest_of
from tests.support.scenes import Family, until
from tests.support.simulation import simulate
from training.blind import in_the_blind_sets
from voice_game.dialogue import asking
from voice_game.dialogue.inputs import Commanded, SoundRestored, SpeechFinished
from voice_game.dialogue.sitting import Saving
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State
from voice_game.host import Host
from voice_game.language.intent import Command

OVERHEARD = (
    *("call me later", "I'm Batman", "Elmo is red", "her name is Rosie", "I'm Spiderman"),
    *("Maya will be seven in June", "my friend Sam is four", "Maya is not three", "Sam is four"),
    *("keep your voices down", "stop shouting", "talk slower Maya", "Leo speak up"),
    *("you've been in there ten minutes", "we were at the pool for an hour"),
)
CHANGES = (
    *("Leo is five", "red is Mia", "I'm Leo", "make it easier for Maya", "make it harder for Leo"),
    *("louder", "volume two", "less talking", "we can barely make you out", "Daddy wants to play"),
    *("we have ten minutes", "add five minutes", "cancel the timer", "it's bedtime", "skip Leo"),
    *("it's not bedtime", "I'm back", "last round", "play longer", "start over", "team game"),
    *("let's play pigeon", "the game we had before", "Maya is seven and Leo is four"),
)


def agreed(family, said):
    family.say(said)
    if family.state is State.GUESSING:
        return family.say("yes")
    return family.say(family.ask.choices[0]) if family.state is State.CONFIRMING else family


@pytest.mark.parametrize("question", QUESTIONS)
def test_overheard_talk_changes_nothing_at_any_question(question):
    before = QUESTIONS[question]().context
    for said in OVERHEARD:
        after = QUESTIONS[question]().copy().say(said).context
        assert (children_of(after), rest_of(after)) == (children_of(before), rest_of(before)), said


@settings(max_examples=250)
@given(
    st.sampled_from(["airport", "pigeon"]),
    st.integers(0, 5),
    st.lists(st.sampled_from([*CHANGES, *["you pick"] * 20]), max_size=10),
    st.sampled_from([*CHANGES, "you pick"]),
)
def test_oops_after_any_change_leaves_everything_as_it_was(game, seed, earlier, change):
    family = Family(game=game, players=("Maya", "Leo"), ages=(6, 3), seed=seed)
    for said in earlier:
        family = agreed(family, said) if family.ask and family.state is State.ASKING else family
    if family.state is not State.ASKING or (change == "you pick" and family.ask.kind == "roll"):
        return
    before = family.take(SpeechFinished()).context
    if agreed(family, change).context.sitting.changes[-1:] == before.sitting.changes[-1:]:
        assert children_of(family.context) == children_of(before)
    elif family.ask:
        after = family.say("oops").context
        assert replace(after.memory, told=before.memory.told) == before.memory
        assert after.arrangement == before.arrangement


def test_oops_takes_the_age_back_and_then_the_move():
    family = airport("roll", "pig", "Leo is five", "yes", "oops")
    assert family.memory.ages["Leo"] == 3 and family.ask.player == "blue"
    assert family.say("oops").ask.player == "red" and family.ask.kind == "choice"


def test_a_correction_is_about_the_move_whatever_was_changed_since():
    family = airport("roll", "pig", "louder", "no I said cat")
    assert family.record.steps[-1].value == "cat" and family.memory.preferences.volume == 8


def test_a_childs_things_stay_with_her():
    memory = simulate("airport", ("Maya", "Leo"), 1, ages=(6, 3)).memory
    maya, leo = (memory.child(name) for name in ("Maya", "Leo"))

    def things(family, name):
        child = family.memory.child(name)
        return child.age, [card.term for card in child.met]

    hers, his = ((child.age, [card.term for card in child.met]) for child in (maya, leo))
    for players in (("leo", "MAYA"), ("Maya",), ("Maya (My-uh)", "Leo")):
        family = Family(memory, game="airport", players=players)
        assert things(family, "Maya") == hers and len(family.memory.children) == 2
    family = Family(replace(memory, first=""), game="airport", players=("Maya", "Leo"))
    assert (
        things(family.say("I'm Elsa", "yes"), "Elsa") == hers
        and "Maya" not in family.memory.everyone
    )
    assert things(family.say("oops"), "Maya") == hers and "Elsa" not in family.memory.everyone
    family.say("I'm Leo", "yes")
    assert [seat.name for seat in family.context.play.seats] == ["Leo", "Maya"]
    assert (things(family, "Maya"), things(family, "Leo")) == (hers, his)


def test_a_misheard_name_does_not_take_a_cousins_things():
    memory = airport(players=("Mia", "Leo")).memory
    family = Family(memory, game="pigeon", players=2).say("red is Mia", "no red is Maya")
    assert (
        family.memory.ages == {"Mia": 6, "Leo": 3} and family.context.play.seats[0].name == "Maya"
    )


def test_a_voice_setting_that_was_inferred_lasts_for_the_sitting():
    family = airport("we can barely make you out")
    assert (family.context.preferences.volume, family.memory.preferences.volume) == (8, 7)
    assert family.say("louder").memory.preferences.volume == 9


def test_a_paused_host_takes_only_plain_requests():
    family = airport(
        "stop", "we can barely make you out", "call me later", "time for a sleepy voice"
    )
    assert rest_of(family.context) == rest_of(airport().context) and not family.speech
    assert family.say("louder").context.preferences.volume == 8


@pytest.mark.parametrize(
    ("said", "minutes"),
    {
        "we have an hour and a half": 90,
        "three quarters of an hour": 45,
        "one hour and ten minutes": 70,
        "1/2 an hour": 30,
        "7.5 minutes": 8,
        "1½ hours": 90,
        "we've got 120 minutes": 120,
        "two and a quarter hours": 135,
        "an hour twenty": 80,
        "an hour and, um, five minutes": 65,
        "twentyish minutes": 20,
        "sixish minutes": 6,
        "1hr15": 75,
        "set a timer for ten minutes": 10,
        "we'll be there in a quarter of an hour": 15,
        "we have ten minutes, no, fifteen": 15,
        "twenty minutes not thirty": 20,
    }.items(),
)
def test_a_length_of_time_is_read_in_parts(said, minutes):
    assert airport(said).turn.noted == {"minutes": minutes}


@pytest.mark.parametrize(
    ("said", "minutes"),
    {
        "add five minutes": 25,
        "take five minutes off": 15,
        "+10 min": 30,
        "-5 min": 15,
        "another quarter of an hour": 35,
        "cut it to ten minutes": 10,
        "how long have we got": 20,
        "cancel the timer": None,
        "cancel the twenty minute timer": None,
        "we don't need a timer": None,
    }.items(),
)
def test_a_timer_is_changed_asked_about_and_cancelled(said, minutes):
    assert airport("we have twenty minutes", said).turn.noted == {"minutes": minutes}


@pytest.mark.parametrize(
    ("said", "minutes"),
    [("we have until six", 20), ("until quarter past seven", 95), ("until 6:30", 50)],
)
def test_a_clock_time_is_that_time_or_else_is_asked_about(said, minutes):
    host = Host(airport().context, clock=lambda: datetime(2030, 1, 1, 17, 40))
    host.consider(typed(asking.ask(host.context), said))
    assert host.reply(Saving()).noted == {"minutes": minutes}
    family = airport(said)
    assert family.speech == "How many minutes?" and family.say("twenty").turn.noted == {
        "minutes": 20
    }


@pytest.mark.parametrize(
    ("said", "offered"),
    {
        "I thought we had two hours but it's really fifty minutes": "fifty minutes",
        "Leo will say he's nine but he's four": "four",
        "I'm afraid it's another fifty minutes of motorway": "finish in fifty minutes",
        "2.5 hrs left on the road": "one hundred and fifty minutes",
        "Leo's two, sorry, four, he's four": "four",
        "ten minutes short of an hour": "fifty minutes",
        "we said half an hour but it's more like twenty minutes": "twenty minutes",
        "Leo is two months shy of six": "five",
        "Leo's coming up on five": "four",
        "change Leo's age from three to four": "four",
        "it's Leo's fourth birthday today": "four",
        "we're there in seven minutes, so make it a short one": "seven minutes",
        "swimming starts at five so we have thirty minutes": "thirty minutes",
        "Leo's three, oh wait, no, he turned four in May": "four",
    }.items(),
)
def test_the_amount_that_stands_is_the_one_read_back(said, offered):
    assert offered in airport(said).speech


def test_a_bare_fraction_is_no_length_of_time():
    before = airport("we have twenty minutes")
    after = before.copy().say("chop the timer in half")
    assert after.context.arrangement.deadline == before.context.arrangement.deadline


def test_a_doubt_between_two_numbers_is_asked_about():
    family = airport("we have ten or twenty minutes")
    assert "twenty minutes?" in family.speech and family.context.arrangement.deadline is None


@pytest.mark.parametrize(
    ("said", "age"),
    {
        "Leo is eighteen months old": 1,
        "Leo is three not four": 3,
        "Leo is nearly five": 4,
        "Leo is two and a half": 2,
        "Leo's four, sorry, five": 5,
        "Leo is 3 years and 11 months": 3,
    }.items(),
)
def test_an_age_is_read_in_whole_years(said, age):
    assert airport(said, ages=()).memory.ages == {"Leo": age}


def test_an_old_timer_does_not_end_a_new_sitting():
    family = airport("we have one minute", "roll", "pig")
    assert "Nearly time" in family.speech
    resumed = Family(family.say("goodbye").memory, start="resume")
    assert resumed.context.play.match.state.turns.left is None


@pytest.mark.parametrize(
    "said",
    [
        *("it's not bedtime", "cancel bedtime", "don't talk louder", "don't tell me a joke"),
        *("no need to go any faster", "please don't start a new game", "never mind the riddle, no"),
        *(
            "we don't want a team game",
            "I can't stand one more riddle",
            "do not raise the volume",
            "talking faster won't be necessary",
            "I didn't say last round",
            "don't set a timer for ten minutes",
        ),
    ],
)
def test_what_is_denied_is_not_done(said):
    before, family = airport("roll", "pig"), airport("roll", "pig", said)
    assert rest_of(family.context) == rest_of(before.context) and family.ask == replace(
        before.ask, vocabulary=family.ask.vocabulary
    )
    assert family.turn.command not in ("joke", "riddle")


def test_a_denial_covers_both_of_two_names():
    assert airport("roll", "pig", "don't put Leo and Maya in one team").turn.command is None


@pytest.mark.parametrize(
    ("on", "off"),
    [
        ("it's bedtime", "it's not bedtime"),
        ("it's bedtime", "stop bedtime"),
        ("we have ten minutes", "no timer"),
        ("Leo is asleep", "Leo isn't asleep"),
        ("less talking", "more talking"),
        ("last round", "it's not the last round"),
    ],
)
def test_what_is_turned_on_can_be_turned_off(on, off):
    plain, family = rest_of(airport().context), airport(on)
    assert rest_of(family.context) != plain
    assert rest_of(agreed(family, off).context) == plain


@pytest.mark.parametrize("said", ["make it harder for Leo", "this is too easy for Leo"])
def test_harder_is_harder(said):
    assert agreed(airport(), said).context.young == set()


@pytest.mark.parametrize("game", ["airport", "pigeon"])
@pytest.mark.parametrize(
    "babble", ["gaba doo", "ba ba ba", "goo goo ga ga", "[unk] [unk] [unk] [unk]"]
)
def test_a_child_who_only_babbles_finishes_with_a_sibling(game, babble):
    family, pauses = Family(game=game, players=2, rules="quick"), 0
    for _ in range(600):
        pauses += family.ask.resting
        hers = family.ask.player == "red" and not family.ask.resting
        if family.say(babble if hers else family.ask.choices[-1]).turn.end:
            # Before anybody has spoken, a long run of sounds could as well be the radio.
            assert pauses == ("unk" in babble)
            return
    pytest.fail("the game did not end")


@pytest.mark.parametrize(
    "radio", ["[unk] [unk] [unk] [unk]", "and now for the weather in your area"]
)
def test_the_radio_alone_ends_in_a_pause(radio):
    family = until(State.PAUSED, Family(game="airport", players=2), radio)
    assert not family.record.steps
    begun = until(State.PAUSED, Family(game="airport", players=2).say("roll", "pig"), radio)
    assert begun.context.play.match.state.turns.taken <= 2


@pytest.mark.parametrize("said", ["go away pig", "pig, go away", "get lost pig"])
def test_an_animal_that_is_sent_away_does_not_board(said):
    assert Family(game="airport", players=2).say("roll", said).turn.chose == "cat"


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("speak up love", "louder"),
        ("hang on I've got a phone call", "pause"),
        ("we'll finish this tomorrow", "quit"),
    ],
)
def test_a_drivers_words_are_heeded(said, command):
    assert airport(said).turn.command == command


@pytest.mark.parametrize("ending", [{"minutes": 1}, {"bedtime": True}])
@pytest.mark.parametrize("cut", [[Command.PAUSE, Command.RESUME], [None]], ids=["a tap", "a lock"])
def test_a_closing_speech_that_is_cut_off_is_said_again(ending, cut):
    family = until(State.ENDED, airport(rules="quick", **ending), "you pick")
    result = family.context.sitting.result.line.text.rstrip("!.")
    for command in cut:
        assert family.memory.saves
        family.take(Commanded.of(command) if command else SoundRestored())
    assert result in family.speech or ("win" in result and "win" in family.speech)
    assert family.ask is None
    assert not family.take(SpeechFinished()).memory.saves


def test_no_example_is_in_a_blind_set():
    assert len(in_the_blind_sets()) == 0
