"""The sounds of English, one letter each, and what small children make of them.

A pronunciation is a plain string, such as "kAt" for cat, so that it can be stored and compared
like any other text. The ear's first output is a blank, and the rest follow `ALPHABET`.
"""

import re
from functools import lru_cache
from itertools import combinations

# CMUdict's names for them, each with its letter.
_VOWELS = "AA:a AE:A AH:V AO:O AW:W AY:Y EH:E ER:R EY:e IH:I IY:i OW:o OY:Q UH:U UW:u"
_CONSONANTS = (
    "B:b CH:C D:d DH:D F:f G:g HH:h JH:J K:k L:l M:m N:n NG:N P:p R:r S:s SH:S T:t TH:T V:v W:w "
    "Y:y Z:z ZH:Z"
)
LETTERS = {pair[:-2]: pair[-1] for pair in f"{_VOWELS} {_CONSONANTS}".split()}
ALPHABET = "".join(LETTERS.values())
VOWELS = ALPHABET[: len(_VOWELS.split())]

_VOWEL, _CONSONANT = f"[{VOWELS}]", f"[^{VOWELS}]"
# What speech therapists call phonological processes.
HABITS = {
    "fronting": (("k", "t"), ("g", "d"), ("N", "n"), ("S", "s")),
    "gliding": ((f"[rl](?={_VOWEL})", "w"),),
    "stopping": (("^[sSCT](?![ptk])", "t"), ("^f", "p"), ("^[zJD]", "d"), ("v", "b")),
    "final stopping": (("r?[sSCT]$", "t"), ("f$", "p"), ("[zJ]$", "d")),
    "vowelising": (("Vl$", "u"), (f"(?<={_VOWEL})r(?!{_VOWEL})", ""), ("R$", "V")),
    "pet names": ((f"(?<={_VOWEL})(n?)t?[VI]n$", r"\1i"), (f"(?<={_VOWEL}.)[VI][st]+$", "i")),
    "clusters": (
        ("^s(?=[ptkmnw])", ""),
        ("(?<=[pbtdkgfT])[rlw]", ""),
        ("st$", "t"),
        (f"nt(?={_VOWEL})", "n"),
    ),
    "endings": ((f"(?<={_VOWEL})r?[ptkdgsCnl]+$", ""),),
    "weak syllables": (
        (f"^{_CONSONANT}*[VIR](?={_CONSONANT}*{_VOWEL}.)", ""),
        (f"(?<={_VOWEL})[rlw][VI](?=.)", ""),
    ),
    "lisping": (("T", "f"), ("s", "T"), ("z", "D")),
    "voicing": (("^p", "b"), ("^t", "d"), ("^k", "g")),
    "devoicing": (("b$", "p"), ("d$", "t"), ("g$", "k"), ("z$", "s")),
    "softening": (("C", "S"), ("J", "d"), ("^h", "")),
}


def with_habits(sounds: str, habits: tuple[str, ...]) -> str:
    for pattern, sound in (rule for habit in habits for rule in HABITS[habit]):
        sounds = re.sub(pattern, sound, sounds)
    return sounds


@lru_cache(maxsize=512)
def toddler_forms(sounds: str) -> dict[str, int]:
    """Each other way that one or two habits would say a word, with how many it takes."""
    forms = {sounds: 0}
    for count in (1, 2):
        for habits in combinations(HABITS, count):
            forms.setdefault(with_habits(sounds, habits), count)
    return {form: count for form, count in forms.items() if count and len(form) > 1}
