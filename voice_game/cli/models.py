"""`voice-game models`, and fetching a model on first use."""

import contextlib
import shutil
import time
from argparse import Namespace
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from voice_game.channels.terminal import console, warn
from voice_game.downloads import models
from voice_game.downloads.download import Model, install
from voice_game.problem import Problem
from voice_game.recognition.moonshine import prepare

# After a failure, starts within this time do not wait on the network again.
RETRY_AFTER_S = 24 * 3600


def run(arguments: Namespace) -> int:
    out, failed = console(), False
    wanted = [*second_opinions(), *usable_voices()]
    if arguments.model:
        models.check_vosk(arguments.model)
        out.print(f"ready: {arguments.model}")
    else:
        wanted.insert(0, models.VOSK)
    for model in wanted:
        folder = models.root() / model.name
        try:
            models.verify(model, folder)
        except Problem:
            shutil.rmtree(folder, ignore_errors=True)
            try:
                download(model)
            except Problem as problem:
                warn(_unavailable(model, problem))
                failed = True
                continue
        if model is models.MOONSHINE:
            prepare(folder, afresh=True)
        out.print(f"ready: {folder}")
    return int(failed)


def usable_voices() -> tuple[Model, ...]:
    return models.VOICES if find_spec("piper") else ()


def second_opinions() -> tuple[Model, ...]:
    return (models.MOONSHINE,) if find_spec("onnxruntime") and find_spec("onnx") else ()


def obtain(model: Model, first_failure: Callable[[], None] = lambda: None) -> Path | None:
    """The model's folder, downloading it if need be. Only the first failure is announced."""
    folder, marker = models.root() / model.name, _marker(model)
    if folder.exists():
        return folder
    known = marker.exists()
    if known and abs(time.time() - marker.stat().st_mtime) < RETRY_AFTER_S:
        return None
    try:
        return download(model)
    except Problem as problem:
        with contextlib.suppress(OSError):
            marker.touch()
        if not known:
            warn(_unavailable(model, problem))
            first_failure()
        return None


def download(model: Model) -> Path:
    from rich.progress import BarColumn, DownloadColumn, Progress

    screen = console(stderr=True)
    screen.print(f"Downloading {model.name} ({model.size // 10**6} MB)")
    with Progress(
        BarColumn(),
        DownloadColumn(),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
    ) as bar:
        task = bar.add_task(model.name, total=model.size)
        folder = install(model, models.root(), lambda done: bar.update(task, completed=done))
    _marker(model).unlink(missing_ok=True)
    return folder


def _marker(model: Model) -> Path:
    return models.root() / f".{model.name}.unavailable"


def _unavailable(model: Model, problem: Problem) -> str:
    hearing = {models.VOSK: "listens with PocketSphinx", models.MOONSHINE: "hears less well"}
    fallback = hearing.get(model, "uses the system voice")
    return (
        f"Could not download {model.name}: {problem}. Until it is here the game {fallback}. "
        "Run `voice-game models` when you are online."
    )
