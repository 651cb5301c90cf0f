"""How alike two texts sound, judged from their spelling.

A small child's "five" may be written down as "fine", but hardly as "garden".
"""

import re
from functools import lru_cache

# English spelling, reduced to one letter a sound. Every vowel is "a".
_RESPELLINGS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"[^a-z ]|\b[kw](?=[nr])|(?<=w)h|(?<=[aeiou])gh|(?<=t)w(?=o\b)", ""),
        (r"\bon(?=e\b|ce\b)", "wan"),
        (r"(?<=[aeiouy][^aeiouy ])e(?=s?\b)", ""),
        ("ph", "f"),
        ("t?ch|dg|j", "J"),
        ("sh", "S"),
        ("th", "T"),
        ("c(?=[eiy])", "s"),
        ("qu", "kw"),
        ("ck?", "k"),
        ("x", "ks"),
        ("ng", "n"),
        (r"(?:[aeiou]|(?<=\w)y)[aeiouy]*(?:w(?![aeiou]))?", "a"),
        (" ", ""),
        (r"(.)\1", r"\1"),
    )
]
# Sounds that children swap, and that noise blurs.
_FAMILIES = ("pbf", "tdk", "kgd", "ptk", "fvT", "szST", "SJt", "mn", "lrwy", "vwb", "Td")
_NEAR = {(a, b) for family in _FAMILIES for a in family for b in family}


@lru_cache(maxsize=4096)
def _sounds(text: str) -> str:
    for pattern, sound in _RESPELLINGS:
        text = pattern.sub(sound, text)
    return text


@lru_cache(maxsize=4096)
def likeness(one: str, other: str) -> float:
    """From 0 to 1, by the edit distance between their sounds."""
    ours, theirs = _sounds(one), _sounds(other)
    row = list(map(float, range(len(theirs) + 1)))
    for a in ours:
        above, row = row, [row[0] + 1]
        for at, b in enumerate(theirs):
            swap = 0 if a == b else 0.5 if (a, b) in _NEAR else 1
            row.append(min(above[at] + swap, above[at + 1] + 1, row[at] + 1))
    return 1 - row[-1] / max(len(ours), len(theirs), 1)


def syllables(text: str) -> int:
    return _sounds(text).count("a")
