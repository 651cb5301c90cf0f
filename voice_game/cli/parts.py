"""The parts that are left out where they have no build, and what play does without each."""

from importlib.util import find_spec

_WITHOUT = {
    "piper": "Piper is not installed, so the system voice speaks.",
    "pywebrtc_audio": 'pywebrtc-audio is not installed, so only "stop" interrupts the host.',
}


def has(module: str) -> bool:
    return find_spec(module) is not None


def lacking(*modules: str) -> list[str]:
    """A sentence for each of these parts, or of all, that this computer does not have."""
    return [_WITHOUT[module] for module in modules or _WITHOUT if not has(module)]
