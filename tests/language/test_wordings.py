import pytest

from tests.support.scenes import Family
from tests.support.wordings import FOLDER, effects, is_right, moves, rows
from voice_game.dialogue.stakes import typed


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.tsv")))
def test_the_wordings_that_1_1_0_was_tuned_on_stay_right_and_no_remark_makes_a_move(name):
    tried = [(said, effects(scene, said), wanted) for scene, _, said, wanted in rows(name)]
    wrong = [said for said, got, wanted in tried if not is_right(got, wanted)]
    assert len(wrong) <= len(tried) / 25, wrong
    assert not [said for said, got, wanted in tried if wanted == "nothing" and moves(got)]


@pytest.mark.parametrize(
    ("scene", "said", "effect"),
    [
        ("passenger", "the one rolling in the mud", "chose:pig"),
        ("colour", "the colour of broccoli", "chose:green"),
        ("roll", "shall we wind this silly thing up", "asks_first"),
        ("roll", "please cover theo's next few turns", "away:blue"),
        ("roll", "whack it up to the max", "volume:10"),
        ("roll", "turn it all the way down", "volume:1"),
    ],
)
def test_key_words_give_the_gist(scene, said, effect):
    assert effects(scene, said) == {effect}


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        ("passenger", "not the one rolling in the mud"),
        ("passenger", "we saw one rolling in the mud"),
        ("passenger", "is that the one in the mud"),
        ("passenger", "the one in the mud with whiskers"),
        ("roll", "don't cover theo's turns"),
        ("roll", "the baby can cover theo's turns"),
    ],
)
def test_a_clue_that_is_denied_talked_about_or_ambiguous_makes_no_move(scene, said):
    assert not moves(effects(scene, said))


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        ("action", "penguins can't fly"),
        ("action", "birds can fly"),
        ("action", "why don't elephants fly"),
        ("destination", "we didn't go to the beach"),
        ("roll", "that lorry is going too fast"),
    ],
)
def test_what_other_things_do_or_cannot_do_is_a_remark(scene, said):
    assert effects(scene, said) == {"nothing"}


def test_a_clue_never_confirms_a_drastic_step():
    assert effects("passenger", "take it from the top") == {"asks_first"}
    assert effects("confirm", "take it from the top") == {"still_confirming"}


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("no more jokes", "less_talking"),
        ("no more talking", "pause"),
        ("pick for me", "you_pick"),
        ("choose for us please", "you_pick"),
        ("he stole my turn", "turn_dispute"),
        ("when is my turn", "whose_turn"),
        ("play without me", "sit_out"),
        ("give me a second", "wait"),
        ("a quicker game", "quick_game"),
    ],
)
def test_a_short_request_is_not_taken_for_the_listed_phrase_inside_it(said, command):
    intent = typed(Family(game="airport", players=("Kitty", "Theo")).ask, said).intent
    assert command in (intent.command, intent.topic)


def test_claiming_ones_own_turn_still_rolls():
    assert effects("roll", "it's my turn") == {"chose:roll"}


def test_a_grumble_about_the_last_move_does_not_undo_it():
    assert not moves(effects("after_move", "i never get the pig"))
