"""Actions that see that nobody gets stuck.

A miss makes the question easier, and a second has the host pick. Silence gets two prompts. Then
the host plays for that child, or pauses if nobody else is answering either. A whole round with
nothing understood ends in a question to the grown-ups.
"""

from functools import reduce

from voice_game.dialogue import asking, children, moves
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Aside, Doubted, Input, Missed, Refused, Wondered
from voice_game.dialogue.script import say

NUDGES = ("nudge", "last_nudge")


def make_it_easier(context: Context, miss: Input) -> Context:
    context = _note(context, miss)
    if isinstance(miss, Missed) and miss.among:
        return context.ask(context.prompt.offering(miss.among), briefly=True)
    return hint(context) if _gets_a_hint(context) else _ask_more_easily(context.say("easy"))


def leave_the_guess(context: Context, _: Input) -> Context:
    """A reply to a guess that was not made out says nothing of the question behind it."""
    return _ask_more_easily(_note(context, Missed()).say("easy"))


def hint(context: Context) -> Context:
    prompt = context.prompt
    context = context.inform(say("hint", option=asking.name(prompt.best, context)))
    return context.ask(asking.suggested(prompt), briefly=True)


def pick_for_them(context: Context, miss: Input) -> Context:
    if context.prompt.kind == "roll":
        context = context.in_the_sitting(
            helped=context.sitting.helped | {context.prompt.question.player}
        )
    return pick(_note(context, miss))


def pick(context: Context) -> Context:
    """What was half heard comes first, and what may have been turned down comes last."""
    prompt, troubles = context.prompt, context.troubles
    half_heard = troubles.half_heard and troubles.half_heard.option
    best = min(
        prompt.question.options,
        key=lambda o: (
            bool(troubles.wary & {o.term, *o.also}),
            not half_heard or o.value != half_heard.value,
            o not in prompt.offered,
        ),
    )
    if prompt.question.private:
        return moves.take(context.say("never_mind"), prompt.best)
    if prompt.kind == "roll":
        return moves.take(context.say("helped"), best)
    return moves.take(context.say("picked", option=asking.name(best, context)), best)


def check_the_guess(context: Context, doubt: Doubted) -> Context:
    context = context.troubled(guesses=context.troubles.guesses + 1, half_heard=doubt.intent)
    return context.at_the_question(proposal=doubt.intent).ask()


def take_the_guess(context: Context, _: Input) -> Context:
    guess = context.exchange.proposal
    assert guess and guess.option
    context = moves.take(moves.introduce(context, guess.names), guess.option, guess.terms)
    return reduce(children.set_age, guess.then, context)


def drop_the_guess(context: Context, _: Input) -> Context:
    if context.exchange.proposal and context.exchange.proposal.names:
        return context.troubled(half_heard=None).say("names_again").ask()
    guess = context.exchange.proposal and context.exchange.proposal.option
    wary = context.troubles.wary | ({guess.term} if guess else set())
    return _ask_more_easily(context.troubled(wary=wary, half_heard=None))


def say_why_not(context: Context, refused: Refused) -> Context:
    return _ask_more_easily(context.tell([context.prompt.question.refused[refused.term]]))


def describe(context: Context, wondered: Wondered) -> Context:
    if wondered.option and wondered.option.about:
        return context.inform([wondered.option.about]).ask(briefly=True)
    return explain(context)


def explain(context: Context) -> Context:
    prompt = asking.prompt(context)
    helped = context.narrate(lambda n: asking.part(prompt, "help", n))
    return helped.at_the_question(news=helped.draft.lines).ask(briefly=True)


def let_it_pass(context: Context, _: Input) -> Context:
    return context.troubled(asides=context.troubles.asides + 1)


def play_for_the_quiet(context: Context, _: Input) -> Context:
    """He is still asked each time, and nothing is said of his silence."""
    prompt = context.prompt
    context = context.in_the_sitting(quiet=context.sitting.quiet | {prompt.question.player})
    if prompt.kind == "roll":
        return moves.take(context.say("together"), prompt.best)
    return pick(context)


def nudge(context: Context, quiet: Input) -> Context:
    nudged, rolling = context.troubles.silences, context.prompt.kind == "roll"
    if not nudged and _gets_a_hint(context):
        return hint(wait_on(context, quiet))
    context = wait_on(context.say(NUDGES[0 if rolling else nudged]), quiet)
    return _ask_more_easily(context)


def nudge_to_confirm(context: Context, quiet: Input) -> Context:
    return _ask_more_easily(wait_on(context.say(NUDGES[0]), quiet))


def wait_on(context: Context, quiet: Input) -> Context:
    context = (
        let_it_pass(context, quiet) if isinstance(quiet, Aside | Missed | Doubted) else context
    )
    return context.troubled(silences=context.troubles.silences + 1, for_a_need=False)


def ask_the_grown_ups(context: Context, _: Input) -> Context:
    return moves.fresh_question(context).ask()


def _gets_a_hint(context: Context) -> bool:
    asked = context.prompt
    choosing = asked.kind == "choice" and not asked.question.private
    return choosing and asked.question.player in context.young


def _ask_more_easily(context: Context) -> Context:
    return context.ask(context.prompt.narrowed(), briefly=True)


def _note(context: Context, miss: Input) -> Context:
    troubles = context.troubles
    return context.troubled(
        misses=troubles.misses + 1,
        wary=troubles.wary | set(miss.wary if isinstance(miss, Missed) else ()),
        half_heard=miss.intent if isinstance(miss, Doubted) else troubles.half_heard,
    )
