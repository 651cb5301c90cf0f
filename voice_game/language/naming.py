"""Finds players' names in an utterance: "Red is Mary Jane", "Mummy and Daddy want to play".

A name can be any word, so this works on the text as it was spelt, and not on known phrases.
"""

import re
from dataclasses import replace
from functools import lru_cache

from voice_game.core import COLOURS
from voice_game.language.catalogue import Catalogue
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.text import words
from voice_game.language.tokens import NO, Cue, Token
from voice_game.language.vocabulary import Vocabulary

MAX_NAME_LENGTH = 40
UNRECOGNISED = "unk"
_WORD = re.compile(r"[^\W\d_]+(?:['\u2019.-][^\W\d_]+)*")
_PASSED_OVER = (Cue.POLITE, Cue.HESITATION, Cue.CORRECTION)
# The lists of frames under `[listening]`, and how plainly each says that a name follows.
_OUTRIGHT, _LIKELY, _POSSIBLE, _MENDING = "names", "seat_names", "own_names", "mended_names"
_JOINING = "joiners"


def naming(text: str, vocabulary: Vocabulary) -> list[Intent]:
    """One intent for each seat that is named, or none if the utterance is anything else."""
    found: list[Intent] = []
    for clause in reversed(_clauses(_WORD.findall(text), vocabulary)):
        joining = [*clause, "is", "joining"] if found and found[0].command is Command.JOIN else []
        if not (intent := _clause(clause, vocabulary) or _clause(joining, vocabulary)):
            return []
        # A name all alone may only be somebody being called.
        found.insert(
            0, replace(intent, hinted=True) if words(text) == words(intent.name) else intent
        )
    return found


def named_in(tokens: list[Token], intent: Intent, vocabulary: Vocabulary) -> Intent | None:
    """The name for a request that the classifier found, if it takes one."""
    if intent.command not in (Command.JOIN, Command.NAME_SEAT):
        return intent
    catalogue = vocabulary.catalogue
    listed = {*catalogue.first_names, *catalogue.listening["titles"]}
    name = next((t.words[0] for t in tokens if t.words[0] in listed and not t.player), "")
    return replace(intent, name=name.title()) if name or intent.command is Command.JOIN else None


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
    plain = " ".join(map(_plain, spelt))
    for kind, frame in _frames(vocabulary.catalogue):
        if not (match := frame.fullmatch(plain)):
            continue
        first = plain[: match.start("name")].count(" ")
        parts = spelt[first : first + len(match["name"].split())]
        seat = match.groupdict().get("seat") or (vocabulary.just_named if kind == _MENDING else "")
        plainly = kind if len(parts) == 1 or kind != _OUTRIGHT else _LIKELY
        if (kind == _MENDING and not seat) or not all(
            _is_a_name(part, plainly, part is spelt[0], vocabulary) for part in parts
        ):
            continue
        name = " ".join(part[0].upper() + part[1:] for part in parts)
        name = "" if UNRECOGNISED in match["name"].split() else name
        hinted = bool(name) and not _is_plain(plain, parts, vocabulary)
        command = Command.JOIN if kind == _JOINING else Command.NAME_SEAT
        seat = vocabulary.seat_of(words(name)) if kind == _JOINING else seat
        return Intent(
            Kind.COMMAND, None, command, (seat,) if seat else (), name=name, hinted=hinted
        )
    return None


def _is_plain(sentence: str, parts: list[str], vocabulary: Vocabulary) -> bool:
    """Pretend play is full of the same frames: "I'm Batman", "her name is Rosie", "Elmo is red"."""
    catalogue, opening = vocabulary.catalogue, sentence.split()[0]
    listed = {*catalogue.first_names, *catalogue.listening["titles"], *vocabulary.remembered}
    known = _plain(parts[0]) in listed or bool(vocabulary.seat_of(words(" ".join(parts))))
    of_a_seat = opening.removesuffix("s") in COLOURS or (
        opening == "call" and sentence.split()[1] in COLOURS
    )
    if of_a_seat:
        return (
            known
            or not vocabulary.is_english(_plain(parts[0]))
            or "called" in sentence
            or "name" in sentence
        )
    return known and opening not in ("his", "her")


def _is_a_name(name: str, kind: str, opens_the_sentence: bool, vocabulary: Vocabulary) -> bool:
    plain, catalogue = _plain(name), vocabulary.catalogue
    token = vocabulary.word(plain)
    if plain in COLOURS or (kind == _MENDING and token.cue is not Cue.UNKNOWN):
        return False  # After a name, it is an answer to the question that followed.
    if plain in catalogue.first_names or (kind == _OUTRIGHT and token.term != NO):
        return True
    if plain in catalogue.listening["titles"] or token.player:
        return kind != _POSSIBLE
    capital = name.istitle() and not opens_the_sentence
    strange = kind in (_LIKELY, _JOINING) and not vocabulary.is_english(plain)
    return token.cue is Cue.UNKNOWN and (capital or strange)


def _plain(word: str) -> str:
    return "".join(words(word))


@lru_cache(maxsize=16)
def _frames(catalogue: Catalogue) -> list[tuple[str, re.Pattern[str]]]:
    colour = f"(?P<seat>{'|'.join(COLOURS)})"
    slots = {"it": r"(?P<name>\S+(?: \S+)?)", "other": r"\S+", "colour": colour}
    return [
        (kind, re.compile(frame.replace("'", "").format(**slots)))
        for kind in (_OUTRIGHT, _LIKELY, _POSSIBLE, _JOINING, _MENDING)
        for frame in catalogue.listening[kind]
    ]
