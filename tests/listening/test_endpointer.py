"""The endpointer on sketched sounds. A sketch is a list of (blocks, level)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_game.listening import endpointer, trimming
from voice_game.listening.endpointer import Began, Ended, Endpointer, Measure, Paused

QUIET, WORD = (40, 0), (25, 40)


def events(sketch, gain_db=0, silence_s=0.5):
    state, found = Endpointer(), []
    measures = [Measure(db + gain_db, db) for count, db in sketch for _ in range(count)]
    for now, measure in enumerate(measures, 1):
        state, event = endpointer.step(state, measure)
        if isinstance(event, Paused):
            state = endpointer.wait(state, silence_s)
        found += [(now, event)] if event else []
    return found


def spans(sketch, **options):
    """The first and last block of each utterance that was decoded to its end."""
    found, span = [], None
    for now, event in events(sketch, **options):
        if isinstance(event, Paused):
            end = now - len(event.after)
            span = end - len(event.during), end
        elif isinstance(event, Ended) and event.decoded:
            found.append(span)
    return found


@pytest.mark.parametrize("gain_db", [-60, 0, 30])
def test_a_word_is_found_at_any_gain(gain_db):
    assert spans([QUIET, (25, 40), QUIET], gain_db=gain_db) == [(40, 65)]


def test_a_bump_starts_nothing():
    assert events([QUIET, (2, 40), QUIET]) == []


def test_faint_consonants_belong_to_their_word():
    hiss, closure = (5, 18), (3, 0)
    assert spans([QUIET, hiss, closure, WORD, closure, hiss, QUIET]) == [(40, 81)]


@pytest.mark.parametrize(("silence_s", "count"), [(0.24, 2), (1.0, 1)])
def test_the_decider_says_how_long_a_pause_ends_the_turn(silence_s, count):
    assert len(spans([QUIET, WORD, (30, 0), WORD, QUIET, QUIET], silence_s=silence_s)) == count


def test_a_near_voice_is_cut_out_of_talk_that_never_stops():
    radio = (60, 28)
    assert spans([radio, WORD, radio]) == [(60, 85)]


def test_a_soft_not_is_kept_with_the_answer_that_it_turns_down():
    assert spans([QUIET, (16, 29), WORD, QUIET]) == [(40, 81)]


sounds = st.tuples(st.integers(1, 120), st.integers(0, 50))


@given(st.lists(sounds, max_size=12))
def test_events_come_in_an_order_that_a_driver_can_follow(sketch):
    previous = None
    for now, event in events([*sketch, QUIET]):
        if isinstance(event, Paused):
            assert isinstance(previous, Began) and event.during
        if isinstance(event, Ended):
            assert 0 < event.blocks <= now and (isinstance(previous, Paused) or not event.decoded)
        previous = event
    assert previous is None or isinstance(previous, Ended)


def test_trimming_keeps_the_lead_and_shortens_a_pause_for_thought():
    ages = trimming.kept([True] * 10 + [False] * 40 + [True] * 10)
    assert ages == [*range(60 + trimming.LEAD, 45, -1), *range(15, 0, -1)]
