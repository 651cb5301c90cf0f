import pytest

from tests.support.wordings import FOLDER, effects, is_right, moves, rows


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.tsv")))
def test_nine_in_ten_of_the_wordings_that_1_1_0_was_tuned_on_are_right_and_no_remark_makes_a_move(
    name,
):
    tried = [(said, effects(scene, said), wanted) for scene, _, said, wanted in rows(name)]
    wrong = [said for said, got, wanted in tried if not is_right(got, wanted)]
    assert len(wrong) <= len(tried) / 10, wrong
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
