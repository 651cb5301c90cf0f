"""Questions with a right answer: sums, riddles and guesses. Each is a moment with an `answer`."""

from dataclasses import replace

from voice_game.core import Option, Question
from voice_game.dialogue.child import EASY, HARD, MIDDLING, known_as
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Doubted, Input
from voice_game.dialogue.prompt import Prompt
from voice_game.language.text import number
from voice_game.narration.narrator import Moment

_CHOICES = 4
# A child who is this far up or down, in riddles got at once against riddles missed, changes level.
_A_RUN = 2


def question(context: Context, moment: Moment, player: str) -> Prompt:
    """The answer is listened for among its neighbours. Anything else is simply not it."""
    pool = context.narrator().catalogue.lists.get(moment.among) or [*map(number, range(100))]
    first = pool.index(moment.right) // _CHOICES * _CHOICES
    options = tuple(Option(term, term) for term in pool[first : first + _CHOICES])
    return Prompt.of("quiz", Question("quiz", player, options, spoken=_CHOICES))


def is_right(moment: Moment, given: Input) -> bool:
    option = given.intent.option if isinstance(given, Doubted) else None
    option = given.option if isinstance(given, Answered) else option
    return option is not None and option.term == moment.right


def at_her_level(context: Context, moment: Moment, player: str | None) -> Moment:
    """A question for everybody suits the eldest, and its clues suit the rest."""
    party = context.latest_play.party if context.latest_play else context.memory.party
    levels = [_level(context, known_as(seat)) for seat in party if player in (None, seat.colour)]
    return _with(moment, level=max(levels, default=MIDDLING), clues=1)


def easier(moment: Moment) -> Moment | None:
    fields = dict(moment.fields)
    if not moment.among or moment.learns or fields["level"] == EASY:
        return None
    return _with(moment, level=fields["level"] - 1, clues=fields["clues"] + 1)


def note(context: Context, moment: Moment, player: str | None, right: bool) -> Context:
    if not (player and context.latest_play and moment.among) or moment.learns:
        return context
    name, form = known_as(context.latest_play.seat(player)), context.sitting.form
    step = (dict(moment.fields)["clues"] == 1) if right else -1
    return context.in_the_sitting(
        form={**form, name: max(-_A_RUN, min(_A_RUN, form.get(name, 0) + step))}
    )


def _level(context: Context, name: str) -> int:
    child = context.memory.child(name)
    drift = int(context.sitting.form.get(name, 0) / _A_RUN) * (child.asked_level is None)
    return max(EASY, min(HARD, child.level + drift))


def _with(moment: Moment, **fields: int) -> Moment:
    return replace(moment, fields=tuple((dict(moment.fields) | fields).items()))
