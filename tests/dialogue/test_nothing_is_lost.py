"""Whatever is said, a child is seated, and a game with a move stays until its result is heard."""

import random

import pytest

from tests.support.scenes import Family, played
from voice_game.dialogue.inputs import SpeechFinished
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State

SAYINGS = (
    *("oops", "oops", "oops", "Daddy wants to play", "Ana is asleep", "skip red", "skip blue"),
    *("i don't want to play", "sit out", "start over", "new game", "team game", "quick game"),
    *("let's play pigeon", "let's play airport", "the game we had before", "last round", "stop"),
    *("last round", "keep going", "play longer", "goodbye", "i feel sick", "", "baba", "i'm back"),
)


def kept(memory, begun=True):
    """An undo may take a game back to before its first move."""
    records = (*memory.saves.values(), *memory.shelf)
    return {(r.game, r.seed) for r in records if r.begun or not begun}


def names_the_winner(speech):
    return any(words in speech for words in (" wins", "win together", "I won", "team"))


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_answers_and_commands(seed):
    chance, owed, spoken_before = random.Random(seed), set(), ""
    options = {"players": ("Ana", "Ben")[: seed % 2 + 1], "join_in": seed % 3 == 0}
    family = Family(rules="quick", **options)
    for turn in range(150):
        if family.ask is None:
            family = Family(family.memory, seed=1000 * turn, **options)
        else:
            said = chance.choice(chance.choice([SAYINGS, family.ask.choices]))
            family.take(typed(family.ask, said))
        assert not family.context.play or family.context.play.children
        assert owed <= kept(family.memory, begun=False), family.speech
        owed, speech, turn_before = kept(family.memory), family.speech, family.turn
        if family.ask and chance.random() < 0.8:
            family.take(SpeechFinished()).turn = turn_before
            for game, seed_of_game in owed - kept(family.memory):
                ended = family.context.sitting.result.record
                assert (ended.game, ended.seed) == (game, seed_of_game)
                assert family.context.sitting.result.line.text[:-1] in speech + spoken_before
            owed, spoken_before = kept(family.memory), ""
        else:
            spoken_before = speech + spoken_before


def test_the_host_never_plays_a_game_away_by_itself():
    family = Family(game="airport", players=("Ana",))
    family.say("Daddy wants to play", "Ana is asleep", "roll")
    family = Family(family.memory, start="resume", reloaded=True).say("oops")
    assert family.ask.player == "red" and "over to Ana" in family.speech and not family.turn.end


@pytest.mark.parametrize(
    "said",
    [
        "start over/new game/oops",
        "start over/new game/the game we had before",
        "start over/new game/airport/oops/oops",
        "start over/new game/airport/roll/oops",
        "start over/new game/airport/roll/you pick/the game we had before",
        "let's be a team/team game/oops",
        "let's play pigeon/pigeon/spin/you pick/our old game",
        "red is Maya/start over/new game/oops",
    ],
)
def test_a_game_that_was_left_comes_back(said):
    family = Family(game="airport", players=2).say("roll", "pig")
    played_so_far = family.record.steps
    assert family.say(*said.split("/")).context.play.match.record.steps == played_so_far
    assert family.record == family.context.play.match.record


def test_asking_for_other_rules_at_the_offer_of_a_save_can_be_undone():
    saves = {"airport": played("airport", "load_1 load_1").record}
    family = Family(Memory(saves=saves), game="airport", players=2).say("a quick game", "undo")
    assert "We didn't finish" in family.speech and family.memory.saves == saves


def at_the_last_move(**request):
    family = Family(game="airport", players=2, rules="quick", **request)
    while not family.context.sitting.result:
        family.say("you pick" if family.state is State.ASKING else "")
    return family


@pytest.mark.parametrize("join_in", [False, True])
@pytest.mark.parametrize("said", ["stop", "goodbye", "i feel sick"])
def test_a_game_whose_ending_was_cut_off_stays_until_it_is_heard(join_in, said):
    family = at_the_last_move(join_in=join_in)
    family.take(typed(family.ask, said)).take(SpeechFinished())
    later = Family(family.memory, start="resume")
    assert later.turn.end and names_the_winner(later.speech)
    assert not later.take(SpeechFinished()).memory.saves
