"""`voice-game models`, and fetching a model on first use."""

import contextlib
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from voice_game.channels.terminal import console, warn
from voice_game.cli import parts
from voice_game.downloads import derived, models
from voice_game.downloads.download import Model, install
from voice_game.downloads.transfer import Offline, Progress
from voice_game.problem import Problem
from voice_game.recognition import vosk_model

# Children are waiting, so play starts without a model that would not come in about this long.
WORTH_WAITING_S = 240.0
# The pace is judged over this long, which also lets a silent first address time out.
PACE_S = 8.0


def run(arguments: Namespace) -> int:
    out, failed = console(), False
    wanted = [*usable_voices()]
    if arguments.model and not models.is_ours(arguments.model):
        vosk_model.library()  # Without it, an intact model could fail its trial.
        out.print(f"ready: {models.checked_vosk(arguments.model)}")
    else:
        wanted.insert(0, models.VOSK)
    for model in wanted:
        try:
            out.print(f"ready: {_mended(model)}")
        except Problem as problem:
            warn(str(problem))
            failed = True
    for sentence in parts.lacking():
        out.print(f"note: {sentence}")
    vosk_model.library()
    return int(failed)


def usable_voices() -> tuple[Model, ...]:
    return models.VOICES if parts.has("piper") else ()


def obtain(model: Model, patient: bool = False) -> Path:
    """The model's folder, downloading it if need be. Every start tries, until it is here."""
    folder = models.root() / model.name
    if folder.exists():
        return folder
    if patient:
        return _Download(model).finished()
    # Vosk's addresses are not the hub's, so their silence says nothing of the others.
    earlier = (d.hindrance for d in _downloads if d.model is not models.VOSK or d.running)
    if not (hindrance := next(filter(None, earlier), None)):
        _downloads.append(download := _Download(model))
        return download.finished(patient=False)
    raise Problem(_unavailable(model, hindrance))


def _mended(model: Model) -> Path:
    folder = models.root() / model.name
    try:
        models.verify(model, folder)
    except Problem:
        _Download(model, replace=folder.exists()).finished()
    if model.recipe and parts.has("onnx"):
        derived.prepare(model, folder)
    return folder


class _Download:
    """Runs on a thread, so that play can leave a slow one to finish for next time."""

    def __init__(self, model: Model, replace: bool = False) -> None:
        self.model, self._replace = model, replace
        self._arrived: int | None = None
        self._gained = 0
        self._outcome: Path | Problem = Problem("it stopped unexpectedly")
        self._thread = threading.Thread(target=self._run, name="download", daemon=True)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def hindrance(self) -> str | None:
        """Why another download is not worth starting now."""
        if self._thread.is_alive():
            return "the connection is too slow"
        return "there is no connection" if isinstance(self._outcome, Offline) else None

    def finished(self, patient: bool = True) -> Path:
        model = self.model
        with _bar(model) as show:
            self._thread.start()
            judged_at, gained = time.monotonic(), 0
            while self._thread.is_alive():
                self._thread.join(0.1)
                show(self._arrived or 0)
                if not patient and time.monotonic() > judged_at + PACE_S:
                    to_come = model.size - (self._arrived or 0)
                    if (self._gained - gained) / PACE_S * WORTH_WAITING_S < to_come:
                        raise Problem(
                            f"{model.name} is slow to come, so it goes on downloading for next "
                            "time. `voice-game models` waits for it."
                        )
                    judged_at, gained = time.monotonic(), self._gained
        if isinstance(self._outcome, Problem):
            raise Problem(_unavailable(model, str(self._outcome))) from self._outcome
        return self._outcome

    def _run(self) -> None:
        try:
            self._outcome = install(self.model, models.root(), self._count, self._replace)
        except Problem as problem:
            self._outcome = problem

    def _count(self, arrived: int) -> None:
        # The first report includes whatever an earlier run fetched.
        self._gained += 0 if self._arrived is None else max(0, arrived - self._arrived)
        self._arrived = arrived


_downloads: list[_Download] = []


@contextlib.contextmanager
def _bar(model: Model) -> Iterator[Progress]:
    from rich import progress

    screen = console(stderr=True)
    screen.print(f"Downloading {model.name} ({model.size // 10**6} MB)")
    columns = progress.BarColumn(), progress.DownloadColumn()
    hidden = not screen.is_terminal
    with progress.Progress(*columns, console=screen, transient=True, disable=hidden) as bar:
        task = bar.add_task(model.name, total=model.size)
        yield lambda done: bar.update(task, completed=done)


def _unavailable(model: Model, reason: str) -> str:
    return (
        f"Could not download {model.name}: {reason}. Run `voice-game models` when you are online; "
        "each start tries again too."
    )
