"""A few families' worth of the families benchmark, so that its targets do not slip unseen."""

from functools import cache

import pytest

from tests.support.simulation import Playthrough, evenings, novelty, simulate
from voice_game.dialogue.turn import Turn
from voice_game.narration.narrator import Line

both_games = pytest.mark.parametrize("game", ["airport", "pigeon"])


@cache
def six_games(game):
    return evenings(game, 3, 50, 6, join_in=True)


@both_games
def test_few_sentences_repeat_and_a_sixth_game_is_still_new(game):
    assert sum(one.repeated for one in six_games(game)) / 6 <= 0.15
    assert novelty(game, six_games(game)) >= 0.25


@both_games
def test_every_game_has_moments_and_short_speeches(game):
    assert min(one.moments for one in six_games(game)) >= 6
    words = [count for one in six_games(game) for count in one.speech_words]
    assert sum(count <= 35 for count in words) >= 0.95 * len(words)


@both_games
def test_joining_in_keeps_four_children_from_waiting_long(game):
    on, off = (simulate(game, 4, 50, join_in=join_in) for join_in in (True, False))
    assert on.longest_wait_s < 45 < off.longest_wait_s


def test_a_sentence_that_differs_only_in_a_name_or_number_is_not_new():
    def game(*sentences):
        return Playthrough([Turn(tuple(map(Line, sentences)), None)])

    first = game("The cat gives Red one seashell!")
    second = game("The pig gives Blue three acorns!", "The pig finds a puddle.")
    assert novelty("airport", [first, second]) == 0.5
