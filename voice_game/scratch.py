"""Somewhere to pass a file to a library that insists on one."""

import os
import tempfile

_MEMORY = "/dev/shm"


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """In memory where possible, so that the host speaks and listens with a full disk."""
    parent = _MEMORY if os.access(_MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="voice-game-", dir=parent, ignore_cleanup_errors=True)
