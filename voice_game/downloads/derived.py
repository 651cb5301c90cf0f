"""Quicker graphs are derived from the downloaded ones, once, and kept beside them."""

import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from voice_game.problem import Problem


def derive(module: str, product: Path, afresh: bool) -> None:
    """Runs the module on the model's folder, where the last thing that it makes is `product`.

    It gets a process of its own, because reading a graph takes twice the graph's size.
    """
    folder = product.parent
    if product.exists() and not afresh:
        return
    command = [sys.executable, "-P", "-m", module, str(folder)]
    try:
        with FileLock(folder / ".lock"):
            if afresh or not product.exists():
                subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise Problem(
            f"The model in {folder} cannot be made ready. See that the folder can be written to "
            "and has 80 MB free, then run `voice-game models`."
        ) from error
