"""Small inputs that are easy to get wrong, by kind. The first wording of each was seen failing."""

import pytest

from tests.support.scenes import SCENES, Family
from voice_game.dialogue.inputs import SpeechFinished
from voice_game.dialogue.states import State


def each(*wordings):
    return pytest.mark.parametrize("said", wordings)


def airport(players=2):
    """At "Pig, or cat?"."""
    return Family(game="airport", players=players).say("roll")


def pigeon():
    return Family(game="pigeon", players=2).say("spin")


def runners(family):
    return [seat.runner for seat in family.record.seats]


def assert_nothing_changes(family, *utterances):
    memory = family.memory
    family.say(*utterances)
    assert family.ask is not None
    assert (family.memory.saves, family.memory.preferences) == (memory.saves, memory.preferences)


@each("you pick", "cat", "skip him", "last round", "i don't know", "who else")
def test_no_move_is_made_while_a_confirmation_is_open(said):
    family = airport().say("start over")
    assert_nothing_changes(family, said)
    assert family.state is State.CONFIRMING and "Start again?" in family.speech


@pytest.mark.parametrize("asked", ["start over", "we're nearly there", "let's play pigeon", "done"])
@each("help", "what do i say")
def test_help_is_about_the_confirmation(asked, said):
    family = airport().say(asked)
    choices = family.ask.choices
    assert "passenger" not in family.say(said).speech and "animal" not in family.speech
    assert (family.state, family.ask.choices) == (State.CONFIRMING, choices)
    assert family.speech.lower().count("keep going") == 2


@each("never mind", "cancel", "forget it", "oops", "no", "no, take that back", "carry on")
def test_a_confirmation_can_be_called_off(said):
    family = airport().say("start over")
    assert_nothing_changes(family, said)
    assert family.ask.kind == "choice" and "carry on as we were" in family.speech


@each("yes", "okay", "baba")
def test_a_confirmation_that_never_comes_is_explained(said):
    family = airport().say("start over", said)
    assert "I need to hear the words" in family.speech
    assert "I didn't hear, new game, so" in family.say(said).speech
    assert family.ask.kind == "choice"


@each(
    "are we almost home", "is this the last round", "when is the last round", "are we nearly there"
)
def test_a_question_about_the_last_round_starts_nothing(said):
    family = pigeon()
    assert_nothing_changes(family, said)
    assert family.state is State.ASKING


@each(
    "we're nearly there", "almost home", "time to finish", "okay let's make this the last round now"
)
def test_a_loose_last_round_waits_for_the_named_phrase(said):
    family = pigeon()
    assert_nothing_changes(family, said, "we're almost there")
    assert family.state is State.CONFIRMING
    assert family.say("last round").record.steps[-1].source == "last_round"


@each(
    *("shh the baby is sleeping", "Mum is asleep", "the dog fell asleep", "my foot is asleep"),
    *("daddy's asleep", "the pig is sleeping", "is Ben asleep", "Zed is asleep", "skip to my lou"),
)
def test_only_a_player_can_be_skipped(said):
    assert_nothing_changes(airport(("Ana", "Ben")), said)


@each("i don't want to play", "i quit", "i'm not playing any more", "i give up")
def test_one_child_cannot_end_the_game_for_everyone(said):
    family = airport()
    assert_nothing_changes(family, said)
    assert {"sit out", "all done"} < set(family.ask.choices)
    assert runners(family.say("sit out")) == ["stand_in", "child"]
    assert runners(airport().say(said, "blue")) == ["child", "stand_in"]
    assert airport().say(said, "all done").ask is None
    assert "sit out" not in airport(1).say(said).ask.choices


@each("we're here", "turn it off", "I think we should stop playing now", "i'm done")
def test_a_loose_goodbye_is_confirmed(said):
    family = airport().say(said, "yes")
    assert family.state is State.CONFIRMING and family.say("all done").ask is None


@each("he's asleep", "skip red")
def test_taking_a_seat_can_be_undone(said):
    family = airport()
    before = family.record
    assert family.say(said).record != before
    assert family.say("undo").record == before


@each("undo", "oops", "take that back")
def test_the_last_move_can_be_taken_back_until_another_game_starts(said):
    def finished():
        family = pigeon().say("last round")
        while not family.turn.end:
            before = family.record
            family.say("you pick")
        return family.take(SpeechFinished()), before

    family, before = finished()
    assert family.say(said).record == before and family.ask.kind == "choice"
    family, _ = finished()
    assert "nothing to take back" in family.say("play again", "spin", said).speech


@each(
    *("i feel sick", "i need a wee", "i'm scared", "that's not fair", "i like trains"),
    *("my sock fell off", "can i have a biscuit", "we have a cat at home", "wow", "i love you"),
    *("it's raining", "mummy can we get a cat", "[unk] [unk] [unk] [unk] [unk]"),
)
def test_talk_that_is_no_attempt_is_never_a_miss(said):
    family = airport()
    assert_nothing_changes(family, *[said] * 12)
    assert family.context.troubles.misses == 0


@each("baba", "baba gaga dada wawa lala", "i want the dinosaur", "[unk]", "banana")
def test_a_child_who_is_not_understood_is_helped(said):
    assert airport().say(said, said).events[0] == "loaded"


@each("snorgle pig", "pig snorgle")
def test_what_was_half_heard_survives_a_silence_and_is_what_the_host_picks(said):
    assert airport().say(said, "", "yes").turn.events[0].passenger == "pig"
    assert airport().say(said, "baba", "baba").turn.events[0].passenger == "pig"


@each("fluffy pig", "the big fat wibbly pig please", "could i have the little pink piggy")
def test_describing_words_are_passed_over(said):
    assert airport().say(said).turn.chose == "pig"


@each(
    *("could you stop please", "stop for a minute", "stop, Red needs the toilet", "mute"),
    *(
        "shh the baby is sleeping",
        "would you mind pausing for a moment",
        "the phone's ringing, stop",
    ),
    *("hang on a sec", "can you be quiet for a bit", "everyone's asleep"),
)
def test_politeness_does_not_defeat_stop(said):
    family = airport()
    assert_nothing_changes(family, said)
    assert family.state is State.PAUSED


@pytest.mark.parametrize(
    ("said", "volume", "speed"),
    [
        ("could you speak louder", 8, 4),
        ("would you mind slowing down a little", 7, 3),
        ("louder and slower", 8, 3),
        ("quieter, faster", 6, 5),
        ("louder, no, quieter", 6, 4),
        ("turn it down to two", 2, 4),
        ("set the volume to three", 3, 4),
        ("volume 10 please and speed 2", 10, 2),
        ("turn the volume up", 8, 4),
        ("volume eleven", 7, 4),
        ("medium volume please", 5, 4),
        ("minimum volume", 1, 4),
        ("too slowly", 7, 5),
        ("hurry up", 7, 4),
        ("go faster", 7, 4),
        ("slow down daddy", 7, 4),
        ("turn the radio down", 7, 4),
        ("he shouts louder and louder", 7, 4),
    ],
)
def test_volume_and_speed(said, volume, speed):
    family = airport().say(said)
    assert (family.context.preferences.volume, family.context.preferences.speed) == (volume, speed)
    assert family.speech.count("?") <= 2 and len(family.record.steps) == 1


@pytest.mark.parametrize(
    ("said", "volume", "speed"), [("normal volume", 7, 2), ("talk at your usual speed", 3, 4)]
)
def test_volume_and_speed_go_back_to_normal(said, volume, speed):
    preferences = airport().say("volume three", "speed two", said).memory.preferences
    assert (preferences.volume, preferences.speed) == (volume, speed)


@each("cat, then stop", "cat and be quiet please", "stop and then the cat", "the cat. stop!")
def test_an_answer_and_a_stop_both_happen(said):
    family = airport().say(said)
    assert (family.turn.chose, family.turn.command, family.state) == ("cat", "pause", State.PAUSED)
    assert not any(line.role == "question" for line in family.turn.lines)


@each("keep going and louder", "louder, then carry on")
def test_two_requests_while_paused(said):
    family = airport().say("stop", said)
    assert (family.ask.kind, family.memory.preferences.volume) == ("choice", 8)


@pytest.mark.parametrize("asked", ["what's the score", "whose turn is it", "what are the rules"])
def test_repeat_gives_what_was_last_said(asked):
    family = airport().say(asked)
    told = [line for line in family.turn.lines if line.role == "news"]
    assert [x for x in family.say("say that again").turn.lines if x.role == "news"] == told
    assert family.turn.lines[-1].role == "question"


@pytest.mark.parametrize(
    ("said", "colour"),
    [
        *(("the third one", "green"), ("fourth", "yellow"), ("number three", "green")),
        *(("the second colour please", "blue"), ("the last one", "yellow")),
    ],
)
def test_ordinals(said, colour):
    assert Family().say("airport", "two", said).turn.chose == colour


def test_there_is_no_third_of_two():
    assert_nothing_changes(airport(), "the third one")


@each(
    "cancel that",
    "cancel the pig",
    "scratch that",
    "could you undo that please",
    "that's not what i meant",
)
def test_taking_back(said):
    family = airport()
    before = family.record
    assert family.say("pig", said).record == before


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *(("Kitty", "Kitty is asleep"), ("Kitty", "skip Kitty"), ("Mary-Lou", "Mary-Lou's asleep")),
        *(
            ("Daddy", "daddy has fallen asleep"),
            ("Iris", "Iris's sleeping"),
            ("Jo", "red's asleep"),
        ),
    ],
)
def test_a_player_is_known_by_name_in_any_form(name, said):
    family = airport(("Theo", name) if "red" not in said else (name, "Theo")).say(said)
    assert [seat.name for seat in family.record.seats if seat.runner == "stand_in"] == [name]


def test_a_name_that_is_also_an_answer_still_answers():
    assert airport(("Kitty", "Theo")).say("kitty").turn.chose == "cat"


@each("Leo's back", "leo is awake", "Leo woke up", "red's back")
def test_a_player_comes_back_by_name(said):
    assert runners(airport(("Leo", "Theo")).say("skip Leo", said)) == ["child", "child"]


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        *(("way", "go away pigeon"), ("way", "back off, pigeon"), ("way", "my bunny is at home")),
        *(
            ("action", "stop flying"),
            ("action", "there was a fly"),
            ("action", "can you see the beach"),
        ),
        *(("roll", "is it my go yet"), ("roll", "do we roll now"), ("roll", "daddy go")),
        *(
            ("passenger", "i have a cat"),
            ("passenger", "that's a pig"),
            ("passenger", "i love my cat"),
        ),
        ("destination", "can we go to the beach tomorrow"),
    ],
)
def test_a_game_word_in_a_remark_makes_no_move(scene, said):
    assert_nothing_changes(SCENES[scene](), *[said] * 6)


@each("let's play pigeon", "can we play the bus game instead", "switch to pigeon")
def test_changing_games_is_confirmed_and_keeps_the_save(said):
    family = airport()
    saved = family.record
    assert_nothing_changes(family, said, "yes")
    assert family.say("pigeon", "long game").ask.choices == ("spin",)
    assert family.memory.saves["airport"] == saved


def test_driving_to_the_switch_asks_which_of_several_buses():
    moves = "spin/key/spin/key/spin/hot dog/spin/license/spin/bunny/spin/switch"
    several = Family(game="pigeon", players=3, seed=137).say(*moves.split("/"))
    assert several.events == ["drove"] and several.ask.kind == "choice"
    assert {"red", "blue"} < {option.value for option in several.ask.vocabulary.options}


@pytest.mark.parametrize(
    ("said", "count"),
    [
        *(("two kids and mummy", 3), ("one boy and one girl", 2), ("me and my two brothers", 3)),
        *(("mum, dad and two children", 4), ("a boy and a girl", 2), ("two girls", 2)),
        *(("number four", 4), ("three kids and two grown ups", None), ("one two three", 3)),
    ],
)
def test_counting_people(said, count):
    assert Family(game="airport").say(said).context.activity.count == count
