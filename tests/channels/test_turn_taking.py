"""Turn-taking alone, with no sound: events in, actions out."""

from dataclasses import replace

import pytest

from tests.support.scenes import SCENES
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import Heard
from voice_game.language.intent import Kind
from voice_game.listening import turn_taking as tt


class Floor:
    def __init__(self, scene="destination", trusted=True, **ask):
        self.state, self.trusted = tt.TurnTaking(), trusted
        self.reply(scene, **ask)

    def send(self, event):
        self.state, actions = tt.step(self.state, event)
        return actions

    def reply(self, scene, **ask):
        turn = SCENES[scene]().turn
        self.ask = replace(turn.ask, **ask)
        assert self.send(tt.Replied(turn.lines, self.ask)) == [tt.Play(turn.lines)]

    def wait(self, seconds, playing=None, **block):
        event = tt.BlockHeard(playing, echo_trusted=self.trusted, **block)
        return [a for _ in range(round(seconds / tt.BLOCK_S)) for a in self.send(event)]

    def hear(self, text, lasting_s=0.5, sure=True):
        heard = replace(typed(self.ask, text), sure=sure)
        return self.send(tt.UtteranceHeard(heard, round(lasting_s / tt.BLOCK_S)))


def kinds(actions):
    return [type(action) for action in actions]


def test_without_echo_cancelling_it_listens_only_once_the_echo_has_died():
    floor = Floor(trusted=False)
    assert floor.wait(2, "question") + floor.wait(tt.ECHO_TAIL_S - 0.1) == []
    assert floor.wait(0.2) == [tt.Listen(floor.ask), tt.Cue(), tt.Wait()]


@pytest.mark.parametrize(("said", "keep_news"), [("forest", True), ("stop", False)])
def test_a_clear_answer_or_command_cuts_the_host_short(said, keep_news):
    floor = Floor()
    floor.wait(2, "news")
    assert floor.hear(said, sure=False) + floor.hear("my sock fell off") == []
    stop, wait, deliver = floor.hear(said)
    assert (stop, wait, deliver.heard.text) == (tt.Stop(keep_news), tt.Wait(True), said)


def test_an_answer_said_again_during_its_own_news_is_not_a_second_answer():
    floor = Floor("roll")
    floor.wait(1, "question")
    floor.hear("roll")
    floor.reply("roll")
    floor.wait(1, "news")
    assert floor.hear("roll") == []
    floor.wait(1, "question")
    assert tt.Deliver in kinds(floor.hear("roll"))


@pytest.mark.parametrize(
    ("kind", "hearing", "patience_s"),
    [("choice", False, 8), ("choice", True, 14), ("join_in", False, 2.5)],
)
def test_patience(kind, hearing, patience_s):
    floor = Floor(kind=kind)
    floor.wait(1, "question")
    assert tt.Deliver not in kinds(floor.wait(patience_s - 0.1, hearing=hearing))
    assert floor.wait(0.2, hearing=hearing) == [tt.Deliver(Heard())]


@pytest.mark.parametrize(
    ("kind", "sounds", "misses"),
    [
        ("choice", [1, 1, 1, 0, 1], [False, True, True, False, False]),
        ("choice", [3, 2, 1, 4], [False] * 4),
        ("paused", [1, 1], [False] * 2),
    ],
)
def test_a_lone_sound_each_time_the_question_is_put_is_a_miss(kind, sounds, misses):
    floor, heard = Floor(kind=kind, trusted=False), []
    for count in sounds:
        floor.wait(1, "question")
        floor.wait(tt.ECHO_TAIL_S + 2)
        floor.wait(tt.BLOCK_S, passed_over=90)  # The echo of the cue.
        floor.wait(count * tt.BLOCK_S, passed_over=40)
        [deliver] = floor.wait(tt.PATIENCE_S)
        heard.append(deliver.heard)
        floor.reply("destination", kind=kind)
    assert [h.intent.kind is Kind.MISS and bool(h.text) for h in heard] == misses


@pytest.mark.parametrize(("began_s", "kind"), [(0.1, Kind.MISS), (-0.3, None)])
def test_where_echo_is_cancelled_a_lone_sound_counts_from_the_cue_itself(began_s, kind):
    floor = Floor()
    for _ in range(2):
        floor.wait(1, "question")
        floor.wait(1)
        floor.wait(tt.BLOCK_S, passed_over=round((1 - began_s) / tt.BLOCK_S))
        [deliver] = floor.wait(tt.PATIENCE_S)
        floor.reply("destination")
    assert (deliver.heard.intent.kind if deliver.heard.text else None) is kind


def test_babbling_along_with_the_host_is_no_answer_except_at_a_moment_to_join_in():
    for kind, delivered in (("choice", []), ("join_in", [tt.Deliver])):
        floor = Floor(kind=kind)
        floor.wait(1, "question")
        floor.wait(0.3)
        assert kinds(floor.hear("[unk]", lasting_s=1)) == delivered


def test_a_shout_over_the_invitation_counts_when_the_invitation_ends():
    floor = Floor(kind="join_in")
    floor.wait(1, "question")
    assert floor.hear("[unk]") == []
    assert floor.wait(0.1)[-1].heard.text == "[unk]"


def test_shouting_does_not_spill_into_the_next_question():
    floor = Floor(kind="join_in")
    floor.wait(1, "question")
    floor.wait(0.5)
    floor.hear("no")
    floor.reply("ticket")
    floor.wait(1, "news")
    assert floor.hear("no") == []
    floor.wait(1, "question")
    assert floor.hear("no", lasting_s=1.5) == []
    assert tt.Deliver in kinds(floor.hear("no", lasting_s=0.5))


def test_the_last_words_are_heard_out():
    floor = Floor()
    floor.send(tt.Replied((), None))
    assert tt.Finish() not in floor.wait(1, "news") + floor.wait(tt.ECHO_TAIL_S - 0.1)
    assert floor.wait(1) == [tt.Finish()]
