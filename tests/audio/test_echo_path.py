"""The echo filter alone, with no WebRTC behind it to hide its faults."""

import subprocess

import numpy as np
import pytest

from tests.support.car import Echo
from tests.support.speakers import CHECKOUT, spoken
from voice_game.audio import effects
from voice_game.audio.echo import EchoRemover
from voice_game.audio.echo_path import EchoPath
from voice_game.audio.novelty import novelty
from voice_game.audio.samples import (
    BLOCK,
    LISTENING_RATE,
    SPEAKING_RATE,
    mixed,
    power,
    resample,
    silence,
)

SECOND = LISTENING_RATE


def host(seconds):
    line = spoken("the pigeon wants to drive the bus, so who has the ticket for the beach")
    return np.resize(line, seconds * SECOND)


def residue(path, echo, played, near=None):
    near = silence(len(played)) if near is None else near
    blocks = zip(played.reshape(-1, BLOCK), near.reshape(-1, BLOCK), strict=True)
    return np.concatenate([path.subtract(echo(out) + voice, out) for out, voice in blocks])


def decibels(one, other):
    return 10 * np.log10(power(one) / power(other))


@pytest.mark.parametrize("delay_ms", [20, 250, 500])
def test_it_learns_an_echo_within_seconds(delay_ms):
    played = host(8)
    assert decibels(played, residue(EchoPath(), Echo(delay_ms), played)[-2 * SECOND :]) > 20


def test_a_child_who_talks_over_the_host_comes_through_whole():
    path, echo = EchoPath(), Echo(100)
    residue(path, echo, host(8))
    child = np.resize(spoken("i want the elephant", "child"), 2 * SECOND)
    assert decibels(child, residue(path, echo, host(2), child) - child) > 15


def test_it_follows_a_speaker_that_has_moved():
    path, played = EchoPath(), host(12)
    residue(path, Echo(100), host(6))
    assert decibels(played, residue(path, Echo(105), played)[-2 * SECOND :]) > 10


def test_with_nothing_played_nothing_is_touched():
    child = np.resize(spoken("beach", "child"), SECOND)
    assert np.array_equal(residue(EchoPath(), Echo(100), silence(SECOND), child), child)


def test_an_echo_that_it_cannot_follow_leaves_no_ghost_in_the_silence_after():
    path, echo = EchoPath(), Echo(100, wobble=0.2)
    residue(path, echo, host(8))
    assert not residue(path, echo, silence(SECOND))[SECOND * 2 // 5 :].any()


def test_an_echo_whose_delay_jumps_is_no_novelty_and_a_voice_over_it_is():
    played = spoken("the pigeon wants to drive the bus", "man")[: 80 * BLOCK]
    echo = np.concatenate([played[77:][: 20 * BLOCK], played[9000:][: 20 * BLOCK]])
    voice = np.resize(spoken("stop"), len(echo))
    assert novelty(echo, played) < 0.05 and novelty(echo + voice, played) > 0.25


def test_the_phone_finds_the_same_novelty(tmp_path):
    played = host(2)[: 80 * BLOCK]
    heard = played[77:][: 40 * BLOCK] + np.resize(spoken("stop"), 40 * BLOCK) / 4
    for name, audio in (("heard", heard), ("played", played)):
        audio.astype("<f4").tofile(tmp_path / name)
    command = ["npx", "tsx", "test/run-novelty.ts", tmp_path / "heard", tmp_path / "played"]
    found = float(subprocess.check_output(command, cwd=CHECKOUT / "web"))
    assert 0.05 < found < 0.95 and found == pytest.approx(novelty(heard, played), abs=0.002)


def test_a_sharp_word_just_after_the_cue_is_not_taken_for_its_echo():
    cue = resample(effects.sound(effects.LISTENING), SPEAKING_RATE, SECOND)
    played = mixed(np.pad(host(2), (0, SECOND * 3 // 2)), np.pad(cue, (135 * BLOCK, 0)))
    pulse = np.sin(np.arange(100) * 0.27) * np.exp(-np.arange(100) / 14)
    word = np.outer([0.1] + [0.03] * 44, pulse).ravel()
    heard, echo = mixed(0 * played, np.pad(word, (157 * BLOCK, 0))), EchoRemover()
    for blocks in zip(heard.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True):
        echo.process(*blocks)
        echo.note(False)
    assert echo.trusted and not echo.is_echo(20)


@pytest.mark.parametrize(("jump_ms", "child"), [(90, False), (170, False), (0, True)])
def test_what_leaks_when_the_delay_jumps_is_an_echo_and_a_child_is_not(jump_ms, child):
    played, echo, paths = host(7), EchoRemover(), (Echo(60), Echo(60 + jump_ms))
    before, after = (np.concatenate([*map(path, played.reshape(-1, BLOCK))]) for path in paths)
    heard = np.concatenate([before[: -12 * BLOCK], after[-12 * BLOCK :]]).astype(np.float32)
    heard[-12 * BLOCK :] += child * spoken("pig", "boy")[: 12 * BLOCK]
    for blocks in zip(heard.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True):
        echo.process(*blocks)
        echo.note(False)
    assert echo.trusted
    assert (echo.is_echo(16), echo.trusted) == (not child, child)
