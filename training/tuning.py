"""Tunes the ear for a set time, with the CTC loss. It can be stopped, and goes on where it was."""

import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from training import network
from training.clips import Shelf
from training.speakers import LEARN, WEIGH
from training.staging import Said, Stage
from voice_game.audio.samples import LISTENING_RATE as RATE
from voice_game.downloads.transfer import fetch
from voice_game.listening.phonemes import ALPHABET

Batch = tuple[Tensor, list[str]]

_ENCODER_RATE, _HEAD_RATE, _WARM_UP_STEPS = 3e-4, 1.5e-3, 150
# The rate falls to nothing over this last share of the time.
_COOLING = 0.65
# How often a batch is followed by one in which the host is speaking, and how long its clips are.
_OVER_THE_HOST, _STOP_WINDOW = 0.11, RATE * 11 // 10
_BATCH_S, _BATCHES_A_STEP, _VOICES_A_ROUND, _CHECK_EVERY_S = 11, 2, 1500, 300


def tune(work: Path, minutes: float, threads: int = 1) -> None:
    """Writes `ear.npz` and a row of `curve.tsv` in `work`, every five minutes."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    fetch(network.MOONSHINE, work / "moonshine.onnx", lambda _: None)
    ear, shelf = network.from_moonshine(work / "moonshine.onnx"), Shelf(work / "clips")
    head = [*ear.head.parameters(), *ear.out.parameters()]
    groups = [{"params": [*ear.layers.parameters()]}, {"params": head}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    done: dict[str, Any] = {"seconds": 0.0, "steps": 0, "heard": 0.0}
    if (checkpoint := work / "checkpoint.pt").exists():
        weights, moments, done = torch.load(checkpoint)
        ear.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    began, checked, losses = time.monotonic() - done["seconds"], done["seconds"], []
    while done["seconds"] < 60 * minutes:
        stage = Stage(shelf.of(LEARN), np.random.default_rng(done["steps"]))
        for at, batch in enumerate(batches(stage, _VOICES_A_ROUND)):
            loss = _loss(ear(batch[0]), batch[1])
            (loss / _BATCH_S).backward()  # type: ignore[no-untyped-call]
            losses.append(loss.item() / max(1, sum(map(len, batch[1]))))
            done["heard"] += batch[0].numel() / RATE
            if (at + 1) % _BATCHES_A_STEP == 0:
                done["steps"] += 1
                left = max(0, 1 - (time.monotonic() - began) / (60 * minutes))
                share = min(done["steps"] / _WARM_UP_STEPS, left / _COOLING, 1)
                optimiser.param_groups[0]["lr"] = _ENCODER_RATE * share
                optimiser.param_groups[1]["lr"] = _HEAD_RATE * share
                torch.nn.utils.clip_grad_norm_(ear.parameters(), 5.0)
                optimiser.step()
                optimiser.zero_grad()
        done["seconds"] = time.monotonic() - began
        if done["seconds"] >= min(checked + _CHECK_EVERY_S, 60 * minutes):
            checked = done["seconds"]
            torch.save((ear.state_dict(), optimiser.state_dict(), done), checkpoint)
            network.export(ear, work / "ear.npz")
            row = checked / 60, done["heard"] / 3600, np.mean(losses), *_errors(ear, work, shelf)
            with (work / "curve.tsv").open("a") as curve:
                print(*(f"{value:.3f}" for value in row), sep="\t", file=curve)
            losses.clear()


def batches(stage: Stage, voices: int) -> Iterator[Batch]:
    """Voices of about one length go together, with as much around them as the listener keeps."""
    groups: list[list[Said]] = [[]]
    for said in sorted((stage.voice() for _ in range(voices)), key=lambda said: len(said.audio)):
        if len(groups[-1]) * (len(said.audio) / RATE + 0.35) > _BATCH_S:
            groups.append([])
        groups[-1].append(said)
    for at in stage.chance.permutation(len(groups)):
        group = groups[at]
        length = len(group[-1].audio) + int(stage.chance.uniform(0.18, 0.5) * RATE)
        leads = (int((length - len(s.audio)) * stage.chance.uniform(0.2, 0.7)) for s in group)
        heard = [stage.heard(s.audio, lead, length) for s, lead in zip(group, leads, strict=True)]
        yield torch.tensor(np.stack(heard) / 2), [said.sounds for said in group]
        if "host" in stage.clips and stage.sometimes(_OVER_THE_HOST):
            group = [stage.over_the_host(_STOP_WINDOW) for _ in range(_BATCH_S - 1)]
            yield torch.tensor(np.stack([s.audio for s in group]) / 2), [s.sounds for s in group]


def _loss(chances: Tensor, spoken: list[str]) -> Tensor:
    wanted = torch.tensor(
        [1 + ALPHABET.index(sound) for sound in "".join(spoken)], dtype=torch.long
    )
    frames, lengths = [chances.shape[1]] * len(spoken), [len(sounds) for sounds in spoken]
    return torch.ctc_loss(chances.transpose(0, 1), wanted, frames, lengths, 0, 2, True)


def _errors(ear: network.Network, work: Path, shelf: Shelf) -> tuple[float, float]:
    """The loss and the share of errors for each phoneme, always on the same held-out sounds."""
    if not (kept := work / "checks.pt").exists():
        torch.save(list(batches(Stage(shelf.of(WEIGH), np.random.default_rng(0)), 400)), kept)
    loss, errors, count = 0.0, 0, 0
    with torch.no_grad():
        for audio, spoken in torch.load(kept):
            chances = ear(audio)
            loss, count = loss + _loss(chances, spoken).item(), count + sum(map(len, spoken))
            for best, sounds in zip(chances.argmax(-1).tolist(), spoken, strict=True):
                errors += _distance("".join(ALPHABET[n - 1] for n, _ in groupby(best) if n), sounds)
    return loss / count, errors / count


def _distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for at, letter in enumerate(one, 1):
        last, row = row, [at]
        for column, wanted in enumerate(other):
            row.append(min(row[-1] + 1, last[column + 1] + 1, last[column] + (letter != wanted)))
    return row[-1]
