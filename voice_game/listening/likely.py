"""What a family is likely to say at a question, as examples for a recogniser to learn from."""

from collections.abc import Sequence
from itertools import cycle, islice

from voice_game.core import COLOURS
from voice_game.language.answers import refusals
from voice_game.language.text import phrase_words
from voice_game.language.tokens import NO, YES, Cue
from voice_game.language.vocabulary import Vocabulary, shared_entries

# How many examples each kind gets. Their shares are the recogniser's prior odds.
_BARE_ANSWERS, _OTHER_WORDINGS, _FRAMED_ANSWERS = 600, 300, 600
_COMMAND_NAME_REPEATS, _SENTENCE_REPEATS = 4, 6
# Children mostly give back the host's own words.
_OFFERED_REPEATS = 3


def answers(vocabulary: Vocabulary) -> list[str]:
    terms = [vocabulary.catalogue.term(option.term) for option in vocabulary.options]
    names = [phrase for term in terms for phrase in term.heard[:1] or term.weak[:1]]
    return list(dict.fromkeys([*names, *filter(vocabulary.find, (YES, NO))]))


def sentences(vocabulary: Vocabulary) -> list[str]:
    catalogue = vocabulary.catalogue
    own = dict(vocabulary.entries())
    slots: dict[str, list[str]] = {}
    for phrase, token in own.items():
        if not token.weak and token.term not in (YES, NO):
            slots.setdefault(token.term, []).append(phrase)
    # The last question's answers come up only in a correction.
    past = [t for t in slots if not vocabulary.find(t) and t not in vocabulary.refused]
    corrections = [
        frame.replace("{it}", slots[term][0])
        for term in past
        for frame in catalogue.listening["corrections"]
    ]
    words = [word for term, said in slots.items() if vocabulary.find(term) for word in said[:2]]
    frames = catalogue.listening["frames"]
    offered = [catalogue.term(option.term).name.lower() for option in vocabulary.offered]
    words += offered * _OFFERED_REPEATS
    framed = [frame.replace("{it}", word) for word in words for frame in frames]
    # Nobody turns down what is not on offer.
    if refused := [slots[term][0] for term in vocabulary.refused if term in slots]:
        wanting = [f for f in frames if not _refuses(f.replace("{it}", offered[0]), vocabulary)]
        framed += [frame.replace("{it}", word) for word in refused for frame in wanting]
    commands = [p for p, token in shared_entries(catalogue) if token.cue is Cue.COMMAND]
    players = [*COLOURS, *map(str.lower, vocabulary.names.values())]
    scale = max(1, round(len(framed) / _FRAMED_ANSWERS))
    unframed = [
        *_spread([*answers(vocabulary), *offered], _BARE_ANSWERS),
        *_spread([p for p, token in own.items() if token.term not in past], _OTHER_WORDINGS),
        *corrections,
        *namings(vocabulary, catalogue.listening["stand_ins"]),
        *(
            f.replace("{it}", catalogue.term(game).heard[0])
            for game in vocabulary.games
            for f in catalogue.listening["games"]
        ),
        *commands,
        *catalogue.listening["examples"],
        *(
            p
            for c in catalogue.commands
            for p in catalogue.term(c).heard[:4] * _COMMAND_NAME_REPEATS
        ),
        *(*catalogue.listening["sentences"], YES, NO) * _SENTENCE_REPEATS,
        *(frame.replace("{it}", who) for who in players for frame in catalogue.listening["seats"]),
    ]
    return _spread(framed, _FRAMED_ANSWERS) + unframed * scale


def namings(vocabulary: Vocabulary, names: Sequence[str]) -> list[str]:
    frames = vocabulary.catalogue.listening["spoken_names"]
    openings = dict.fromkeys(f.replace("{colour}", colour) for f in frames for colour in COLOURS)
    return [opening.replace("{it}", name) for opening in openings for name in names]


def phrases(vocabulary: Vocabulary) -> list[str]:
    entries = (*vocabulary.entries(), *shared_entries(vocabulary.catalogue))
    names = map(str.lower, vocabulary.names.values())
    clues = (clue for o in vocabulary.offered for clue in vocabulary.catalogue.term(o.term).clues)
    return list(dict.fromkeys([*(phrase for phrase, _ in entries), *names, *clues]))


def _refuses(text: str, vocabulary: Vocabulary) -> bool:
    return bool(refusals(vocabulary.spot(phrase_words(text)), vocabulary))


def _spread(examples: Sequence[str], count: int) -> list[str]:
    return list(islice(cycle(examples), max(count, len(examples))))
