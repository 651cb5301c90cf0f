"""Speaking and listening together, from audio, faster than real time."""

from collections import deque
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tests.support.car import HOST_RMS, Car, Echo
from tests.support.scenes import SCENES, Family, registry
from tests.support.speakers import spoken
from voice_game.audio import samples
from voice_game.audio.device import SoundLost
from voice_game.cli.demo import NoStore, SyntheticFamily
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import SoundRestored
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.request import Request
from voice_game.dialogue.sitting import Saving
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import Heard
from voice_game.host import Host
from voice_game.listening.turn_taking import PATIENCE_S
from voice_game.synthesis.playback import SENTENCE_PAUSE_S


def level(text):
    return samples.levelled(spoken(text, "man"), HOST_RMS)


def settled(vosk, **options):
    car = Car(vosk, **options)
    car.put(SCENES["passenger"]().turn)
    return car


class Tally:
    def __init__(self):
        self.replies = []

    def said(self, lines, turn):
        pass

    def asked(self, ask):
        pass

    def heard(self, heard, reply):
        self.replies.append(reply.chose or reply.command)


@pytest.mark.parametrize("game", registry().games)
def test_a_whole_game_from_hello_to_goodbye_through_real_vosk(vosk, game):
    with Car(vosk, noise_rms=0.005) as car:
        family, tally = SyntheticFamily(car.room, lambda text, ask: level(text), seed=1), Tally()
        context = Context.opening(registry(), Memory(), Request(1, game, rules="quick"))
        Host(context, [family, tally]).run(car.channel, NoStore())
    assert family.end.winners
    assert tally.replies.count(None) < len(tally.replies) / 10


@pytest.mark.parametrize(("delay_ms", "wobble"), [(60, 0), (250, 0), (100, 0.2)])
def test_the_host_never_answers_itself(vosk, delay_ms, wobble):
    with Car(vosk, echo=Echo(delay_ms, wobble)) as car:
        heard = [
            car.put(SCENES[scene]().turn) for scene in ("roll", "action", "spin", "way", "roll")
        ]
        assert heard == [Heard()] * 5
        assert car.channel.ears.echo.trusted is (not wobble)


def test_where_echo_cannot_be_cancelled_it_takes_turns(vosk):
    with settled(vosk, echo=Echo(100, wobble=0.2)) as car:
        turn = SCENES["destination"]().turn
        assert car.put(turn, level("forest"), car.length_s(turn.lines) + 1).text == "forest"


def overdriven(delay_ms):
    """A small speaker that distorts, whose echo is steady but cannot be cancelled."""
    echo = Echo(delay_ms)
    return lambda block: echo(np.tanh(block * 20) / 10)


def test_a_quick_answer_is_heard_whole_where_they_take_turns(vosk):
    turn = SCENES["roll"]().turn
    turn = replace(turn, lines=turn.lines[-2:])
    with settled(vosk, voice="neural", echo=overdriven(60)) as car:
        for thinking_s, speaker in product((0, 0.1, 0.4), ("man", "woman", "child")):
            ends_s = car.length_s(turn.lines) - SENTENCE_PAUSE_S + 0.06
            said = samples.levelled(spoken("goodbye", speaker), HOST_RMS)
            heard = car.put(turn, said, ends_s + thinking_s)
            assert (heard.intent.command, heard.sure) == ("quit", True)
            car.hush()
        assert not car.channel.ears.echo.trusted
        assert car.put(turn) == Heard()


def test_a_listener_that_has_fallen_behind_parts_the_hosts_last_word_from_the_answer(vosk):
    turn = SCENES["roll"]().turn
    turn = replace(turn, lines=turn.lines[-2:])
    with settled(vosk, echo=overdriven(60)) as car:
        read = car.room.read
        backlog = deque(read() for _ in range(20))
        car.room.read = lambda: (backlog.append(read()), backlog.popleft())[1]
        for word, command in (("goodbye", "quit"), ("what", "repeat"), ("louder", "louder")):
            heard = car.put(turn, level(word), car.length_s(turn.lines) - 0.1)
            assert (heard.intent.command, heard.intent.option) == (command, None)
            car.hush()


def test_an_early_answer_cuts_the_question_but_not_the_news(vosk):
    turn = SCENES["destination"]().turn
    with settled(vosk, echo=Echo(250)) as car:
        began, news_s = car.room.seconds, car.length_s(x for x in turn.lines if x.role == "news")
        assert car.put(turn, level("forest"), after_s=1.0).text.endswith("forest")
        assert car.room.seconds - began < news_s
        while car.channel.playback.speaking:
            assert (
                car.room.playlist.tags <= {"news", "question"}
                and car.channel.playback.playing == "news"
            )
            car.channel.playback.pump()
            car.room.read()
        assert car.room.seconds - began >= news_s - SENTENCE_PAUSE_S  # None follows the last line.


def test_stop_silences_everything(vosk):
    with settled(vosk, echo=Echo(60)) as car:
        assert car.put(SCENES["destination"]().turn, level("stop"), after_s=1.0).text == "stop"
        car.room.read()
        assert not car.channel.playback.speaking


def test_stop_is_obeyed_over_an_echo_that_cannot_be_cancelled(vosk):
    # The neural voice never says a thing the same way twice, so the benchmark counts for that one.
    with settled(vosk, echo=Echo(100, wobble=0.2)) as car:
        assert car.put(SCENES["passenger"]().turn, level("stop"), after_s=2.0).text == "stop"
        assert not car.channel.ears.echo.trusted


def test_endless_noise_does_not_hold_a_turn_open(vosk):
    bursts = np.random.default_rng(0).normal(size=(150, 6400)) * (np.arange(6400) < 4000) * 0.1
    with settled(vosk) as car:
        car.put(SCENES["roll"]().turn, bursts.ravel().astype(np.float32))
        assert car.room.family.busy
        assert car.room.seconds - car.asked_at < 2 * PATIENCE_S


@pytest.mark.parametrize("thinking_s", [0.2, 2])
def test_a_child_whose_word_is_never_taken_for_speech_still_gets_a_move(vosk, thinking_s):
    family, squeak = SCENES["destination"](), np.sin(np.arange(4000) / 1.5) * np.hanning(4000) / 30
    with Car(vosk) as car:
        heard = []
        for _ in range(3):
            after_s = car.length_s(family.turn.lines) + thinking_s
            heard.append(car.put(family.turn, squeak.astype(np.float32), after_s))
            family.take(heard[-1])
    assert [h.text for h in heard] == ["", "[unk]", "[unk]"]
    assert family.turn.ask.kind in ("roll", "join_in")


def test_a_microphone_of_exact_zeros_is_reported_aloud_once(vosk):
    family = SCENES["roll"]()
    with Car(vosk, noise_rms=0) as car:
        first, second = car.put(family.turn), car.put(family.turn)
    assert "may be muted" in family.take(first).speech
    assert second == Heard()


def test_a_faint_microphone_is_reported_aloud_once_and_the_answers_still_count(vosk):
    family = SCENES["destination"]()
    with Car(vosk, noise_rms=0.00005) as car:
        after_s = car.length_s(family.turn.lines) + 1
        heard = [car.put(family.turn, level("forest") / 50, after_s) for _ in range(5)]
    assert [h.text for h in heard] == ["forest"] * 5
    [tipped] = [h for h in heard if h.notice]
    assert "very faint" in family.take(tipped).speech


def test_lost_sound_comes_back_with_a_recap(vosk, monkeypatch):
    def vanish():
        raise SoundLost

    family = SCENES["way"]()
    with Car(vosk) as car:
        monkeypatch.setattr(car.room, "read", vanish)
        assert car.put(family.turn) == SoundRestored()
    assert "I lost the sound" in family.take(SoundRestored()).speech
    assert "It's Blue's turn" in family.speech and family.ask.kind == "choice"


@pytest.mark.parametrize("lost", [False, True])
def test_a_finished_game_stays_saved_if_the_sound_goes_during_its_result(vosk, lost):
    family = Family(game="airport", players=2, rules="quick", bedtime=True)
    while (before := family.copy()).ask and family.say(family.ask.choices[-1]).ask:
        pass
    host = Host(before.context)
    host.consider(typed(before.ask, before.ask.choices[-1]))
    turn = host.reply(Saving())

    def gone():
        raise SoundLost

    with Car(vosk) as car:
        car.channel.speak(replace(turn, lines=turn.lines[:1]), host.preferences, list)
        car.room.read = gone if lost else car.room.read
        host.waiting(cut_short=not car.channel.finish())
    assert bool(host.context.memory.saves) == lost
