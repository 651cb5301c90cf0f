"""Fits the spotter of "stop", on what Moonshine's encoder makes of voices over one another.

There is one network for each fold, fitted without that fold's speakers and sounds. Play takes their
mean. Gathering takes the one that has not met the case, so the decider learns how far to trust the
spotter on a stranger's voice.
"""

from collections import defaultdict
from typing import NamedTuple

import jax
import numpy as np
import optax

from benchmarks.cases import FOLDS, Stage
from benchmarks.common import header, row
from tests.support.cabin import CONDITIONS, retuned, staged
from voice_game.audio import samples
from voice_game.audio.room import speech_band_rms
from voice_game.audio.samples import LISTENING_RATE
from voice_game.recognition import spotter
from voice_game.recognition.spotter import TAPS, log_odds

MIXTURES, WIDTH, STEPS, BATCH, KEPT = 12_000, 40, 1500, 32, 0.6
# In samples. Lengths are rounded up to the step, so that mixtures can be stacked.
_LONGEST, _LEAD, _PAUSE, _STEP = 16_000, 1900, 1200, 2560
# What is said, what is said under it, and how often. Only "stop" counts.
_MIXES = (
    *(("stop", None, 2), ("made stop", None, 1), ("stop", "child", 7), ("made stop", "child", 4)),
    *(("stop", "talk", 2), ("word", None, 4), ("made word", None, 4), ("child", None, 6)),
    *(("word", "child", 4), ("made word", "child", 3), ("talk", None, 4), ("sound", None, 1)),
)
_PLACES = ("car", "quiet") * 5 + tuple(CONDITIONS)


class Mixture(NamedTuple):
    fold: int
    mix: tuple
    frames: np.ndarray


def mixtures(recordings, moonshine):
    chance, clips = np.random.default_rng(0), defaultdict(list)
    for kind, fold, audio in Stage(recordings, 0).every_clip():
        clips[kind, fold].append(audio[np.argmax(np.abs(audio) > np.abs(audio).max() / 30) :])

    def voice(kind, fold):
        audio = clips[kind, fold][chance.integers(len(clips[kind, fold]))]
        start = chance.integers(max(1, len(audio) - _LONGEST)) * (kind in ("talk", "sound"))
        audio = retuned(audio[start:][:_LONGEST], chance, 1.2)
        return audio / speech_band_rms(audio) if audio.any() else voice(kind, fold)

    shares = np.array([share for *_, share in _MIXES])
    for number in range(MIXTURES):
        fold, mix = number % FOLDS, _MIXES[chance.choice(len(_MIXES), p=shares / shares.sum())]
        audio = voice(mix[0], fold)
        if mix[1]:
            under = voice(mix[1], fold) * np.float32(10 ** chance.uniform(-0.4, 0.05))
            audio = samples.mixed(np.pad(audio, (chance.integers(4000), 0)), under)
        place = CONDITIONS[_PLACES[chance.integers(len(_PLACES))]]
        sound = voice("talk" if "talk" in place.sounds else "sound", fold) if place.sounds else None
        heard, start_s = staged(audio, place, sound, chance)
        # A high voice is slowed before Moonshine hears it.
        heard = heard[round(start_s * LISTENING_RATE) - _LEAD :] - heard.mean()
        speed = chance.choice([1, 0.9, 0.9])
        length = round((_LEAD + len(audio) + _PAUSE) / speed)
        heard = samples.resample(heard, LISTENING_RATE * speed, LISTENING_RATE)
        frames = moonshine.encode(heard[: length + -length % _STEP]).midway
        yield Mixture(fold, mix, np.float16(frames))


def _fitted(mixtures, seed):
    chance, alike = np.random.default_rng(seed), defaultdict(list)
    for mixture in mixtures:
        alike[len(mixture.frames)].append(mixture)
    some = np.concatenate([mixture.frames for mixture in mixtures[:500]], dtype=np.float32)
    scale = {"mean": some.mean(axis=0), "spread": some.std(axis=0) + 1e-3}
    weights = {
        "sounds": chance.normal(0, 0.03, (some.shape[1], WIDTH)),
        "shapes": chance.normal(0, 0.08, (TAPS * WIDTH, WIDTH)),
        "out": chance.normal(0, 0.05, WIDTH),
        "bias": np.zeros(()),
    }
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(STEPS, 3e-3, 0.1), weight_decay=0.5)

    def loss(weights, frames, stops, kept):
        dropped = scale | {"spread": scale["spread"] * KEPT / (kept + 1e-9)}
        odds = log_odds(frames, weights | dropped, jax.numpy)
        return optax.sigmoid_binary_cross_entropy(odds, 0.01 + 0.98 * stops).mean()

    @jax.jit
    def step(weights, state, *batch):
        changes, state = optimiser.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, changes), state

    state = optimiser.init(weights)
    for _ in range(STEPS):
        group = alike[len(mixtures[chance.integers(len(mixtures))].frames)]
        batch = [group[at] for at in chance.integers(len(group), size=BATCH)]
        frames, stops = zip(*((m.frames, "stop" in m.mix[0]) for m in batch), strict=True)
        kept = chance.random((BATCH, 1, some.shape[1])) < KEPT
        weights, state = step(weights, state, *map(np.float32, (frames, stops, kept)))
    return jax.device_get(weights) | scale


def fit(mixtures):
    members = [_fitted([m for m in mixtures if m.fold != fold], fold) for fold in range(FOLDS)]
    with spotter.WEIGHTS.open("wb") as file:
        np.savez(file, **{name: np.float16([m[name] for m in members]) for name in members[0]})
    header("said", "over", 'taken for "stop", %, by the network that has not met the speaker')
    for mix in _MIXES:
        odds = [log_odds(m.frames, members[m.fold]) for m in mixtures if m.mix == mix]
        row(mix[0], mix[1] or "", 100 * np.mean(np.array(odds) > 0))
