import numpy as np
import pytest

from tests.support.speakers import spoken
from voice_game.audio import samples
from voice_game.audio.room import Room
from voice_game.audio.samples import BLOCK_S
from voice_game.audio.sleeper import Sleeper
from voice_game.listening.endpointer import ONSET_DB


def live_room(noise_rms):
    taped = []
    room = Room(noise_rms, tape=taped.append)
    room.live = True
    return room, taped


@pytest.mark.parametrize("noise_rms", [0.0003, 0.01])
def test_a_long_quiet_is_left_out_and_a_call_comes_whole_with_what_led_up_to_it(noise_rms):
    room, taped = live_room(noise_rms)
    room.say(samples.levelled(spoken("let's play a game", "woman"), 3 * noise_rms), after_s=30)
    sleeper, read = Sleeper(room, ONSET_DB), []
    while room.seconds < 31.5 or sleeper.behind:
        read.append(sleeper.read(asleep=True)[0])
    assert len(read) * BLOCK_S < 8
    lately = round(4 / BLOCK_S)
    assert np.array_equal(read[-lately:], taped[-lately:])


def test_nothing_is_left_out_while_the_host_is_awake():
    room, taped = live_room(0.001)
    sleeper = Sleeper(room, ONSET_DB)
    assert np.array_equal([sleeper.read(asleep=False)[0] for _ in range(500)], taped)
