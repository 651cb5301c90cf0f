"""The conditions in the machine's table. Each looks, and changes nothing."""

from dataclasses import replace

from voice_game.dialogue import (
    changes,
    children,
    comfort,
    moments,
    moves,
    obeying,
    repair,
    seats,
    timing,
)
from voice_game.dialogue.commands import Policy, policy
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Answered, Aside, Commanded, Confided, Doubted, Input
from voice_game.language.amounts import LESS
from voice_game.language.intent import Command
from voice_game.language.tokens import NO, YES

GUESSES_AT_A_QUESTION = CLUES_AT_A_QUIZ = 2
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
    return spare and doubt.intent.option is not None and context.prompt.kind != "roll"


def worth_offering(context: Context, doubt: Doubted) -> bool:
    if doubt.intent.topic == LESS and context.arrangement.deadline is None:
        return False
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


def harmless(_: Context, doubt: Doubted) -> bool:
    """Half heard is enough, since a mistake costs only a sentence."""
    return doubt.intent.command is not None and _policy(doubt).trusts(doubt.intent)


def heard_so_before(context: Context, doubt: Doubted) -> bool:
    return harmless(context, doubt) and doubt.intent == context.troubles.half_heard


def may_agree(_: Context, doubt: Doubted) -> bool:
    return doubt.intent.option is not None and doubt.intent.option.value == YES


def may_be_a_need(_: Context, doubt: Doubted) -> bool:
    return doubt.intent.command is Command.NEEDS_GROWN_UP


def may_be_a_stop(_: Context, doubt: Doubted) -> bool:
    return doubt.intent.command is Command.PAUSE


def offering(context: Context, _: Input) -> bool:
    proposal = context.exchange.proposal
    return proposal is not None and proposal.command is not None


def takes_the_offer(context: Context, given: Answered | Commanded | Doubted) -> bool:
    """With a yes, or the same request again, unless it is about a child: pretend play repeats."""
    proposal = context.exchange.proposal
    if not (proposal and proposal.command):
        return False
    if isinstance(given, Answered):
        return says_yes(context, given)
    return given.intent.key == proposal.key and not _is_personal(Commanded(proposal))


def declines_the_offer(context: Context, answer: Answered) -> bool:
    return offering(context, answer) and says_no(context, answer)


def is_no_shout(context: Context, commanded: Commanded) -> bool:
    """At a moment to join in, a request is obeyed unless it is a word that a child might shout."""
    learning = context.exchange.held is not None and context.exchange.held.moment.learns
    return not (
        _policy(commanded).shout or (commanded.lone and (commanded.intent.hinted or learning))
    )


def is_a_plain_goodbye(context: Context, commanded: Commanded) -> bool:
    return is_quit(context, commanded) and not commanded.intent.hinted


def is_overheard(context: Context, commanded: Commanded) -> bool:
    """It is about a child who is not ours, or it was inferred and undoes what is not in force."""
    intent, seated = commanded.intent, context.activity.seats
    if (
        intent.command is Command.SET_AGE
        and seated
        and all(s.name or s.runner == "host" for s in seated)
    ):
        return not all(children.named(context, part) for part in intent.parts)
    if not (intent.reversing and _policy(commanded).changes) or lacks_a_game(context, commanded):
        return intent.reversing
    after = obeying.obey(context, commanded)
    return intent.hinted and not (after.draft.change and changes.differs(after.draft.change, after))


def not_plain(_: Context, commanded: Commanded) -> bool:
    """A paused host takes only plain requests for anything that lasts."""
    lasting = _policy(commanded).changes or _policy(commanded).drastic
    return bool(lasting) and commanded.intent.hinted and not is_quit(_, commanded)


def needs_a_question(context: Context, commanded: Commanded) -> bool:
    if commanded.agreed or not _is_personal(commanded):
        return False
    after = obeying.obey(context, commanded)
    return changes.needs_a_question(context, after, plain=not commanded.intent.hinted)


def has_been_asked_enough(context: Context, commanded: Commanded) -> bool:
    spent = context.troubles.guesses >= GUESSES_AT_A_QUESTION and commanded.intent.hinted
    return spent and needs_a_question(context, commanded)


def _is_personal(commanded: Commanded) -> bool:
    return _policy(commanded).changes in ("seat", "child")


def asks_for_help(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.HELP and not commanded.intent.hinted


def others_play_on(context: Context, _: Input) -> bool:
    """He has been asked enough, or is known to be quiet, and somebody else is still answering."""
    play, quiet = context.play, context.sitting.quiet
    if not play or not play.children - quiet - {play.player}:
        return False
    # Until another child has answered, talk that is not for us may be all that there is.
    only_talk = context.troubles.asides and not context.sitting.answered - {play.player}
    return play.player in quiet or not (nudges_left(context, _) or only_talk)


def is_his_noise(context: Context, given: Input) -> bool:
    """From a quiet child, any noise will do."""
    play = context.play
    remark = isinstance(given, Aside) and not given.wordless
    return (
        bool(play and play.player in context.sitting.quiet)
        and not remark
        and others_play_on(context, given)
    )


def is_resting(context: Context, _: Input) -> bool:
    return context.troubles.resting


def asks_for_it_again(context: Context, commanded: Commanded) -> bool:
    return _at_a_quiz(context) and commanded.intent.command in (Command.REPEAT, Command.WAIT)


def asks_for_a_clue(context: Context, commanded: Commanded) -> bool:
    """After enough of them, "I don't know" gets the answer."""
    asking = commanded.intent.command in (Command.HINT, Command.HELP)
    return _at_a_quiz(context) and asking and context.troubles.helps < CLUES_AT_A_QUIZ


def leaves_the_quiz_open(context: Context, commanded: Commanded) -> bool:
    """A grown-up's "louder" must not give a riddle's answer away."""
    if not (_at_a_quiz(context) and is_no_shout(context, commanded)):
        return False
    rule = _policy(commanded)
    aside = rule.changes in ("voice", "timer") or "status" in (
        rule.logged_as,
        commanded.intent.command,
    )
    return aside and not (lacks_a_game(context, commanded) or is_overheard(context, commanded))


def _at_a_quiz(context: Context) -> bool:
    return bool(context.exchange.held and context.exchange.held.moment.answer)


def first_miss(context: Context, _: Input) -> bool:
    return not context.troubles.misses


def host_may_pick(context: Context, _: Input) -> bool:
    """No new game starts unless someone asks for it."""
    return context.prompt.question.kind != "again"


def not_for_long(context: Context, _: Input) -> bool:
    return (context.troubles.asides + 1) % ASIDES_IN_A_SILENCE != 0


def nudges_left(context: Context, _: Input) -> bool:
    return context.troubles.silences < len(repair.NUDGES)


def tired(context: Context, _: Input) -> bool:
    return (
        context.sitting.request.always_on and context.troubles.silences + 1 >= SILENCES_BEFORE_SLEEP
    )


def always_on(context: Context, _: Input) -> bool:
    return context.sitting.request.always_on


def nothing_to_wait_for(context: Context, _: Input) -> bool:
    return context.sitting.request.always_on and not context.play


def moment_is_due(context: Context, _: Input) -> bool:
    return moments.due(context) is not None


def sitting_is_over(context: Context, _: Input) -> bool:
    return timing.sitting_is_over(context) or context.sitting.request.warm_up is not None


def names_a_stranger(context: Context, commanded: Commanded | Doubted) -> bool:
    intent = commanded.intent
    return intent.command is Command.FORGET and not children.named(context, intent)


def round_unheard(context: Context, _: Input) -> bool:
    play = context.play
    return (
        play is not None
        and moves.starts_a_turn(context)
        and play.children <= context.sitting.helped
    )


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


def is_for_the_house(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.HOUSE


def is_pause(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.PAUSE


def cuts_off_the_result(context: Context, commanded: Commanded) -> bool:
    return is_pause(context, commanded) and sitting_is_over(context, commanded)


def resumes_for_the_result(context: Context, commanded: Commanded) -> bool:
    return is_resume(context, commanded) and sitting_is_over(context, commanded)


def is_resume(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.RESUME


def is_undo(_: Context, commanded: Commanded) -> bool:
    return commanded.intent.command is Command.UNDO


def needs_a_grown_up(_: Context, confided: Confided) -> bool:
    return confided.intent.command is Command.NEEDS_GROWN_UP


def was_no_need(context: Context, given: Answered | Commanded) -> bool:
    return comfort.meant_all_along(context, given) is not None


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
    return policy(commanded.intent)
