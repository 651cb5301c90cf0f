from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sayings import FURTHER, USUAL, gloss
from tests.support.scenes import SCENES
from voice_game.dialogue.stakes import typed
from voice_game.language.intent import Kind
from voice_game.language.reading import interpret, understand
from voice_game.listening import likely


@cache
def vocabulary(scene):
    return SCENES[scene]().ask.vocabulary


@pytest.mark.parametrize(("scene", "said", "meaning"), USUAL + FURTHER)
def test_what_families_say(scene, said, meaning):
    assert gloss(understand(said, vocabulary(scene))) == meaning


@pytest.mark.parametrize(
    ("scene", "said"), [(s, said) for s, said, m in USUAL + FURTHER if m in "-?"]
)
def test_talk_that_is_no_answer_makes_no_move(scene, said):
    family = SCENES[scene]()
    saves, legal = dict(family.memory.saves), family.ask.vocabulary.options
    family.say(said)
    assert (family.memory.saves, family.ask.vocabulary.options) == (saves, legal)


@given(st.sampled_from(USUAL), st.randoms(use_true_random=False))
def test_case_spacing_and_punctuation_do_not_matter(row, chance):
    scene, said, meaning = row
    words = (chance.choice([str.upper, str.title, str.lower])(word) for word in said.split())
    typed = "".join(word + chance.choice([" ", "  ", ", ", "... ", "!\t", "-"]) for word in words)
    assert (
        gloss(understand(typed.replace("'", chance.choice("'\u2019")), vocabulary(scene)))
        == meaning
    )


NEGATIONS = [
    *("not {}", "not the {}", "no {}", "i don't want {}", "i do not want the {}", "never {}"),
    *("anything but {}", "don't pick {}", "please not the {} one", "um no not {}", "no no not {}"),
    *("i don't like the {}", "don't go to the {}", "{} no", "{} no wait", "i hate the {}"),
]


@pytest.mark.parametrize("scene", SCENES)
def test_a_negated_choice_is_never_played(scene):
    menu = vocabulary(scene)
    for option in menu.options:
        for phrase in menu.catalogue.term(option.term).heard[:1]:
            for negation in NEGATIONS:
                meaning = understand(negation.format(phrase), menu)
                declining = "no" in option.also and "no" in negation.split()
                assert meaning.option != option or declining, negation.format(phrase)


@settings(max_examples=400)
@given(st.sampled_from(list(SCENES)), st.data())
def test_any_run_of_known_phrases_yields_only_legal_options(scene, data):
    menu = vocabulary(scene)
    own = [phrase for phrase, _ in menu.entries()]
    pieces = st.sampled_from(likely.phrases(menu)) | st.sampled_from([*own, "no", "not", "other"])
    meaning = understand(" ".join(data.draw(st.lists(pieces, max_size=6))), menu)
    assert {meaning.option, *meaning.options} <= {None, *menu.options}
    assert meaning.kind is not Kind.REFUSED or meaning.terms[0] in menu.refused


@pytest.mark.parametrize(
    ("said", "more"),
    [("um", True), ("not the", True), ("fly no", True), ("i want to", True), ("fly", False)],
)
def test_an_unfinished_answer_is_waited_for(said, more):
    assert interpret(said, vocabulary("action")).leads_on is more


def test_one_strange_word_beside_an_answer_is_checked():
    heard = typed(SCENES["colour"]().ask, "zorp red")
    assert (heard.intent.option.value, heard.sure) == ("red", False)
