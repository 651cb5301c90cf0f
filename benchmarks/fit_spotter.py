"""Fits the spotter of "stop". Voices and noises are mixed as spectrograms, afresh at every step.

There is one network for each fold, fitted without that fold's speakers and sounds. Play takes their
mean. Gathering takes the one that has not met the case, so the decider learns how far to trust the
spotter on a stranger's voice.
"""

from collections import defaultdict

import jax
import numpy as np
import optax

from benchmarks.cases import FOLDS, Stage
from benchmarks.common import header, row
from voice_game.audio import samples
from voice_game.recognition import spotter
from voice_game.recognition.spotter import BANDS, SPACINGS, TAPS, log_odds, spectrogram

WIDTH, STEPS, BATCH, FRAMES = 48, 2500, 48, 110
_PITCHES = (0.88, 0.94, 1, 1.06, 1.13, 1.22)
# What is said, what is said under it, and how often. Only "stop" counts.
_MIXES = (
    *(("stop", None, 3), ("made stop", None, 2), ("stop", "child", 7), ("made stop", "child", 3)),
    *(("stop", "talk", 1), ("word", None, 3), ("made word", None, 4), ("child", None, 5)),
    *(("word", "child", 6), ("made word", "child", 4), ("talk", None, 3), ("sound", None, 1)),
)


def material(recordings):
    """For each kind of clip: its fold, and its spectrogram at each pitch."""
    kinds = defaultdict(list)
    for kind, fold, audio in Stage(recordings, 0).every_clip():
        audio = audio[np.argmax(np.abs(audio) > np.abs(audio).max() / 30) :][:96_000]
        pitched = (samples.resample(audio, 16_000 * pitch, 16_000) for pitch in _PITCHES)
        kinds[kind].append((fold, [spectrogram(one) for one in pitched]))
    return kinds


class Mixer:
    def __init__(self, kinds, folds, seed):
        self._chance = np.random.default_rng(seed)
        self._kinds = {k: [c for fold, c in own if fold in folds] for k, own in kinds.items()}

    def batch(self, mixes=None):
        shares = np.array([share for *_, share in _MIXES])
        picks = self._chance.choice(len(_MIXES), BATCH, p=shares / shares.sum())
        mixes = mixes or [_MIXES[pick] for pick in picks]
        stops = np.float32(["stop" in said for said, *_ in mixes])
        return np.float32([self._mixed(said, under) for said, under, _ in mixes]), stops

    def _mixed(self, said, under):
        chance = self._chance
        start = chance.integers(8, 30)
        power = self._voice(said, start + chance.integers(25) * bool(under))
        if under:
            power += self._voice(under, start) * 10 ** chance.uniform(-1, 0.1)
        if chance.random() < 0.3:
            power += self._voice(chance.choice(["sound", "talk"]), 0) * 10 ** chance.uniform(-2, -1)
        rumble = np.geomspace(1, 10 ** chance.uniform(-1.5, 1), BANDS)
        rumble *= 10 ** chance.uniform(-4, -1) / rumble.sum()
        power += rumble * chance.gamma(3, 1 / 3, power.shape)
        if chance.random() < 0.1:
            power[:, :3] *= 1e-3  # A hands-free microphone.
            power[:, 29:] *= 1e-4
        return power

    def _voice(self, kind, start):
        """At some pitch and pace, through some microphone, and with its loud frames at about 1."""
        chance, clips = self._chance, self._kinds[kind]
        power = clips[chance.integers(len(clips))][chance.integers(len(_PITCHES))]
        if kind in ("talk", "sound"):
            power, start = power[chance.integers(max(1, len(power) - FRAMES)) :], 0
        pace = chance.uniform(0.5, 0.8) if chance.random() < 0.15 else chance.uniform(0.8, 1.25)
        power = power[np.arange(0, len(power), pace)[: FRAMES - start].astype(int)]
        power = power * np.exp(
            np.interp(range(BANDS), np.linspace(0, BANDS, 7), chance.normal(size=7))
        )
        placed = np.zeros((FRAMES, BANDS))
        placed[start : start + len(power)] = power / (
            np.sort(power.sum(axis=1))[-15:].mean() + 1e-12
        )
        return placed


def _fitted(mixer, seed):
    chance, weights = np.random.default_rng(seed), {"out": np.zeros(WIDTH), "bias": np.zeros(())}
    for layer in range(len(SPACINGS)):
        inputs = TAPS * (WIDTH if layer else BANDS)
        weights[f"w{layer}"] = chance.normal(0, (2 / inputs) ** 0.5, (inputs, WIDTH))
        weights[f"b{layer}"] = np.zeros(WIDTH)
    optimiser = optax.adamw(optax.cosine_onecycle_schedule(STEPS, 4e-3, 0.1), weight_decay=0.2)

    def loss(weights, power, stops):
        odds = log_odds(power, weights, jax.numpy)
        return optax.sigmoid_binary_cross_entropy(odds, 0.02 + 0.96 * stops).mean()

    @jax.jit
    def step(weights, state, power, stops):
        changes, state = optimiser.update(jax.grad(loss)(weights, power, stops), state, weights)
        return optax.apply_updates(weights, changes), state

    state = optimiser.init(weights)
    for _ in range(STEPS):
        weights, state = step(weights, state, *mixer.batch())
    return jax.device_get(weights)


def fit(kinds, folds=range(FOLDS)):
    members = [_fitted(Mixer(kinds, {*range(FOLDS)} - {fold}, fold), fold) for fold in folds]
    with spotter.WEIGHTS.open("wb") as file:
        np.savez(file, **{name: np.float16([m[name] for m in members]) for name in members[0]})
    header("said", "over", 'taken for "stop", %, by the network that has not met the speaker')
    for mix in _MIXES:
        batches = (Mixer(kinds, {fold}, 9).batch([mix] * 200)[0] for fold in folds)
        odds = np.array([log_odds(*pair) for pair in zip(batches, members, strict=True)])
        row(mix[0], mix[1] or "", 100 * np.mean(odds > 0))
