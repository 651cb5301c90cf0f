"""Turns the classifier's labels for a sentence into intents, each with its probability."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from voice_game.language.amounts import has_a_unit
from voice_game.language.answers import answer
from voice_game.language.classifier import ASIDE, IT, NAME, PLAYER
from voice_game.language.commanding import command
from voice_game.language.counting import head_count
from voice_game.language.intent import VOICE, Command, Intent, Kind
from voice_game.language.naming import named_in
from voice_game.language.tokens import NO, YES, Cue, Token, words_of
from voice_game.language.vocabulary import Vocabulary

_WORTH_RESOLVING, _BEYOND_DOUBT = 0.04, 0.9
_WORTH_READING_BACK, _READ_BACK = 0.002, 0.7
_NOT_FOR_US, _A_TRY = Intent(Kind.ASIDE), Intent(Kind.MISS)


def inferred(tokens: list[Token], vocabulary: Vocabulary) -> list[tuple[Intent, float]]:
    """The likeliest first."""
    # Calling off a confirmation costs nothing, so any sign of it will do.
    if (calling_off := vocabulary.only("never_mind")) and (
        tokens[0].term == NO or (answer(tokens, vocabulary) or _A_TRY).option == calling_off
    ):
        return [(Intent(Kind.ANSWER, calling_off), 1.0)]
    named = {token.term for token in tokens if token.is_content}
    intents: dict[Hashable, Intent] = {}
    chances: Counter[Hashable] = Counter()
    for label, chance in _with_amounts(labels_of(tokens, vocabulary), tokens, vocabulary).items():
        if chance >= _WORTH_RESOLVING or label == ASIDE:
            intent = _resolved(label, tokens, vocabulary) or _NOT_FOR_US
            # "Set the volume to three" leaves nothing to infer, though not every word is listed.
            plain = chance > _BEYOND_DOUBT and label in VOICE and label in named
            if label in VOICE and _said_to_a_child(tokens, vocabulary):
                intent = replace(intent, guessed=True)
            intents[intent.key or intent.kind] = replace(intent, hinted=not plain)
            chances[intent.key or intent.kind] += chance  # type: ignore[assignment]
    return [(intents[key], chance) for key, chance in chances.most_common()]


def _said_to_a_child(tokens: list[Token], vocabulary: Vocabulary) -> bool:
    """As "Leo, speak up" is: a name, an order, and nothing else."""
    rest = [token for token in tokens if token.cue not in (Cue.COMMAND, Cue.POLITE)]
    return bool(rest) and all(token.player or vocabulary.is_a_stranger(token) for token in rest)


def _with_amounts(
    labels: dict[str, float], tokens: list[Token], vocabulary: Vocabulary
) -> dict[str, float]:
    """An amount that fits a timer or an age is evidence too, though only enough for a question."""
    timed = has_a_unit(words_of(tokens))
    for label in (Command.SET_TIMER, Command.SET_AGE):
        # A bare number is in all kinds of sentence, but an age must have a name beside it too.
        least = _WORTH_READING_BACK if timed or label is Command.SET_AGE else _WORTH_RESOLVING
        likely = labels[label] > least or any(t.term == label for t in tokens)
        intent = _resolved(label, tokens, vocabulary) if likely else None
        if intent and intent.level and labels[label] < _READ_BACK:
            left = (1 - _READ_BACK) / (1 - labels[label])
            return {
                other: chance * (1 if chance > _BEYOND_DOUBT or other == Command.PAUSE else left)
                for other, chance in labels.items()
            } | {label: _READ_BACK}
    return labels


def labels_of(tokens: list[Token], vocabulary: Vocabulary) -> dict[str, float]:
    classify = vocabulary.catalogue.classifier.chances
    labels = classify(masked := _masked(tokens, vocabulary))
    if IT in masked:
        # An option's word may be part of a need: "throw", in "I'm going to throw up".
        plain = classify(words_of(tokens))
        labels[Command.NEEDS_GROWN_UP] = max(x[Command.NEEDS_GROWN_UP] for x in (labels, plain))
        # Or of a squabble, as in "he stole my turn", though "it's my turn" still asks for a roll.
        for about in (Command.TURN_DISPUTE, Command.WHOSE_TURN):
            labels[about] = max(labels[about], plain[about] * (1 - labels["answer"]))
    return labels


def _masked(tokens: list[Token], vocabulary: Vocabulary) -> list[str]:
    """With a placeholder for each option and name, so that a new game needs no refit."""
    catalogue, masked = vocabulary.catalogue, []
    for token in tokens:
        thing = token.is_content and token.term not in catalogue.commands
        if thing and (
            vocabulary.find(token.term) if token.player else vocabulary.concerns(token.term)
        ):
            masked.append(IT)
        elif token.player:
            masked.append(PLAYER)
        else:
            masked += [NAME] if vocabulary.is_a_stranger(token) else token.words
    return masked


def _resolved(label: str, tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    if label == "answer" or (label == Command.CHANGE_GAME and not vocabulary.games):
        counted = head_count(tokens, vocabulary) if vocabulary.counting else None
        plain = [token for token in tokens if token.cue is not Cue.POLITE]
        return counted or answer(plain, vocabulary) or _described(plain, vocabulary) or _A_TRY
    if label in ("about", "meaning"):
        return _asked_about(label, tokens, vocabulary)
    # A command that is on offer is an answer. One that is being confirmed takes its very name.
    if (option := vocabulary.only(label)) and option.value != YES:
        return Intent(Kind.ANSWER, option)
    intent = command(label, tokens, vocabulary)
    return named_in(tokens, intent, vocabulary) if intent else None


def _described(tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    """Finds the pig in "the one with the curly tail", and leaves any "not" to do its work."""
    clued = [Token(Cue.TERM, term) if (term := vocabulary.clue(t.words)) else t for t in tokens]
    return answer(clued, vocabulary) if clued != tokens else None


def _asked_about(label: str, tokens: list[Token], vocabulary: Vocabulary) -> Intent | None:
    options = (vocabulary.find(t.term) for t in tokens if t.cue is Cue.TERM and t.is_content)
    option, meaning = next(filter(None, options), None), command("meaning", tokens, vocabulary)
    defining = label == "meaning" or any(token.words in (("a",), ("an",)) for token in tokens)
    if meaning and meaning.terms and (defining or not option):
        return meaning
    return Intent(Kind.ABOUT, option) if option else meaning if label == "meaning" else None
