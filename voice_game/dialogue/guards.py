"""The conditions in the machine's table. Each looks, and changes nothing."""

from dataclasses import replace

from voice_game.dialogue import children, moments, moves, repair, seats, timing
from voice_game.dialogue.commands import POLICIES, Policy
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Commanded, Confided, Doubted, Input
from voice_game.language.intent import Command
from voice_game.language.tokens import NO, YES

GUESSES_AT_A_QUESTION = 2
# This many asides count as a silence, so that endless talk cannot hold a turn open.
ASIDES_IN_A_SILENCE = 3
# About two minutes.
SILENCES_BEFORE_SLEEP = 15


def says_yes(_: Context, answer: Answered) -> bool:
    return answer.option.value == YES


def says_no(_: Context, answer: Answered) -> bool:
    return answer.option.value == NO


def all_done(_: Context, answer: Answered) -> bool:
    return answer.option.value == Command.QUIT


def worth_checking(context: Context, doubt: Doubted) -> bool:
    spare = context.troubles.guesses < GUESSES_AT_A_QUESTION
    return spare and doubt.intent.option is not None and context.question.kind != "roll"


def worth_offering(context: Context, doubt: Doubted) -> bool:
    if not doubt.intent.command or out_of_place(context, doubt) or lacks_a_game(context, doubt):
        return False
    spare = context.troubles.guesses < GUESSES_AT_A_QUESTION
    return (
        spare and not names_a_stranger(context, doubt) and not _policy(doubt).trusts(doubt.intent)
    )


def worth_confirming(context: Context, doubt: Doubted) -> bool:
    hinted = Commanded(replace(doubt.intent, hinted=True))
    return worth_offering(context, doubt) and needs_confirming(context, hinted)


def is_a_request(_: Context, doubt: Doubted) -> bool:
    """Only tries at the question count as misses."""
    return doubt.intent.command is not None


def offering(context: Context, _: Input) -> bool:
    return context.proposal is not None and context.proposal.command is not None


def answers_the_offer(context: Context, answer: Answered) -> bool:
    return offering(context, answer) and answer.option.value in (YES, NO)


def first_miss(context: Context, _: Input) -> bool:
    return not context.troubles.misses


def host_may_pick(context: Context, _: Input) -> bool:
    """No new game starts unless someone asks for it."""
    return context.question.question.kind != "again"


def not_for_long(context: Context, _: Input) -> bool:
    return (context.troubles.asides + 1) % ASIDES_IN_A_SILENCE != 0


def nudges_left(context: Context, _: Input) -> bool:
    return context.troubles.silences < len(repair.NUDGES)


def tired(context: Context, _: Input) -> bool:
    return context.request.always_on and context.troubles.silences + 1 >= SILENCES_BEFORE_SLEEP


def always_on(context: Context, _: Input) -> bool:
    return context.request.always_on


def nothing_to_wait_for(context: Context, _: Input) -> bool:
    return context.request.always_on and not context.play


def moment_is_due(context: Context, _: Input) -> bool:
    return moments.due(context) is not None


def sitting_is_over(context: Context, _: Input) -> bool:
    return timing.sitting_is_over(context)


def names_a_stranger(context: Context, commanded: Commanded | Doubted) -> bool:
    intent = commanded.intent
    return intent.command is Command.FORGET and not children.meant(context, intent)


def round_unheard(context: Context, _: Input) -> bool:
    play = context.play
    return play is not None and moves.starts_a_turn(context) and play.children <= context.helped


def out_of_place(context: Context, commanded: Commanded | Doubted) -> bool:
    return context.state not in _policy(commanded).allowed


def lacks_a_game(context: Context, commanded: Commanded | Doubted) -> bool:
    return _policy(commanded).needs_a_game and not context.play


def needs_confirming(context: Context, commanded: Commanded) -> bool:
    when = {
        "if_hinted": commanded.intent.hinted,
        "in_a_game": bool(context.play),
        "once_begun": bool(context.play and context.play.match.record.steps),
        "always": True,
    }
    return when.get(_policy(commanded).confirmed, False)


def moves_on(_: Context, commanded: Commanded) -> bool:
    return _policy(commanded).moves_on


def is_pause(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.PAUSE


def is_resume(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.RESUME


def is_undo(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.UNDO


def needs_a_grown_up(_: Context, confided: Confided) -> bool:
    return confided.feeling is Command.NEEDS_GROWN_UP


def is_quit(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.QUIT


def skips_the_last_child(context: Context, commanded: Commanded) -> bool:
    """The host never plays on to a sleeping car."""
    intent, play = commanded.intent, context.play
    if intent.command is not Command.SKIP or not play:
        return False
    meant = seats.meant(play, intent)
    return play.children == {meant} and (not intent.terms or meant in intent.terms)


def _policy(commanded: Commanded | Doubted) -> Policy:
    assert commanded.intent.command
    return POLICIES[commanded.intent.command]
