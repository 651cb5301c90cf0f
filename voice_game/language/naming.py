"""Finds a player's name in an utterance: "Red is Maya".

A name can be any word, so this works on the text as it was spelt, and not on known phrases.
"""

import re
from functools import lru_cache

from voice_game.core import COLOURS
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.text import describes, words
from voice_game.language.tokens import NO, Cue
from voice_game.language.vocabulary import Vocabulary

MAX_NAME_LENGTH = 40
UNRECOGNISED = "unk"
_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*")
_PASSED_OVER = (Cue.POLITE, Cue.EXCLAMATION, Cue.HESITATION, Cue.CORRECTION)
# The lists of frames under `[listening]`, and how plainly each says that a name follows.
_OUTRIGHT, _LIKELY, _POSSIBLE, _MENDING = "names", "seat_names", "own_names", "mended_names"
_JOINING = "joiners"


def naming(text: str, vocabulary: Vocabulary) -> list[Intent]:
    """One intent for each seat that is named, or none if the utterance is anything else."""
    found = [_clause(clause, vocabulary) for clause in _clauses(_WORD.findall(text), vocabulary)]
    return [intent for intent in found if intent] if all(found) else []


def _clauses(spelt: list[str], vocabulary: Vocabulary) -> list[list[str]]:
    """Cut at each "and", and before a second colour: "Red is Maya, Blue is Leo"."""
    clauses: list[list[str]] = [[]]
    for word in spelt:
        token = vocabulary.word(_plain(word))
        edge = not clauses[-1] or word is spelt[-1]
        another = _plain(word) in COLOURS and _plain("".join(clauses[-1][:1])) in COLOURS
        if token.cue is Cue.AND or (another and len(clauses[-1]) > 2):
            clauses.append([] if token.cue is Cue.AND else [word])
        elif not (edge and (token.cue in _PASSED_OVER or token.term == NO)):
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _clause(spelt: list[str], vocabulary: Vocabulary) -> Intent | None:
    plain = [_plain(word) for word in spelt]
    for kind, frame in _frames(vocabulary.catalogue):
        if not (match := frame.fullmatch(" ".join(plain))):
            continue
        name = spelt[plain.index(match["name"])]
        seat = match.groupdict().get("seat") or (vocabulary.just_named if kind == _MENDING else "")
        if (kind != _MENDING or seat) and _is_a_name(name, kind, name is spelt[0], vocabulary):
            heard = "" if match["name"] == UNRECOGNISED else name[0].upper() + name[1:]
            command = Command.JOIN if kind == _JOINING else Command.NAME_SEAT
            return Intent(Kind.COMMAND, None, command, (seat,) if seat else (), name=heard)
    return None


def _is_a_name(name: str, kind: str, opens_the_sentence: bool, vocabulary: Vocabulary) -> bool:
    plain = _plain(name)
    token = vocabulary.word(plain)
    if len(name) > MAX_NAME_LENGTH or plain in COLOURS:
        return False
    if kind == _MENDING and token.cue is not Cue.UNKNOWN:
        return False  # It is an answer to the question that followed.
    if plain in vocabulary.catalogue.first_names or (kind == _OUTRIGHT and token.term != NO):
        return True
    if token.cue is Cue.PERSON or token.player:
        return kind != _POSSIBLE
    capital = name.istitle() and not opens_the_sentence
    ordinary = vocabulary.is_everyday(plain) or describes(plain)
    strange = kind in (_LIKELY, _JOINING) and not ordinary
    return token.cue is Cue.UNKNOWN and not vocabulary.knows(plain) and (capital or strange)


def _plain(word: str) -> str:
    return "".join(words(word))


@lru_cache(maxsize=16)
def _frames(catalogue: Catalogue) -> list[tuple[str, re.Pattern[str]]]:
    slots = {"it": r"(?P<name>\S+)", "other": r"\S+", "colour": f"(?P<seat>{'|'.join(COLOURS)})"}
    return [
        (kind, re.compile(frame.replace("'", "").format(**slots)))
        for kind in (_OUTRIGHT, _LIKELY, _POSSIBLE, _JOINING, _MENDING)
        for frame in catalogue.listening[kind]
    ]
