"""Keeps the sentences that figures are measured on out of those that the classifier learns from."""

from pathlib import Path

from voice_game.language.text import words
from voice_game.registry import examples

BLIND = Path(__file__).parents[1] / "benchmarks/blind"


def in_the_blind_sets() -> set[str]:
    """The examples that are, whichever child they name."""
    lines = (line for path in BLIND.glob("*.tsv") for line in path.read_text("utf-8").splitlines())
    blind = {
        _plain(cell)
        for line in lines
        for cell in line.split("\t")
        if "_" not in cell and " " in cell
    }
    return {sentence for _, sentence in examples() if _plain(sentence) in blind}


def _plain(sentence: str) -> tuple[str, ...]:
    return tuple("player" if word in ("maya", "leo") else word for word in words(sentence))
