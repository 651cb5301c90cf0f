"""Moments to join in: which are taken, and who is invited.

The narration marks where one could happen. Taking it splits the speech in two, and the second
half is held until the children have shouted, or not.
"""

from dataclasses import replace

from voice_game.core import Option, Question
from voice_game.dialogue import quiz, warm_up
from voice_game.dialogue.context import Context, Held
from voice_game.dialogue.inputs import Answered, Aside, Commanded, Input, Silence
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.sitting import Waits
from voice_game.dialogue.turn import Turn
from voice_game.language.tokens import NO, YES
from voice_game.narration.narrator import Line, Moment, Narrator

# Time is reckoned from words and answers. A host that has a real clock puts `Clock.now` right.
WORDS_A_SECOND, ANSWER_S = 2.5, 2.5
# A child who has waited this long would wait too long for the next chance. A spare moment is
# left until a little later, in the hope of a better one.
OVERDUE_S, LONG_OVERDUE_S = 24.0, 25.0
# With nobody overdue, moments come about this far apart. None follows on the heels of another.
USUAL_GAP_S, LEAST_GAP_S = 65.0, 8.0
SUM_GAP_S = 100.0
# Both leave room for the question or invitation that follows.
LONG_SPEECH_S, FIRST_HALF_S = 12.0, 10.8


def due(context: Context) -> int | None:
    """Where in the reply the next moment to be taken stands."""
    lines = context.draft.lines
    marks = [(index, line.moment) for index, line in enumerate(lines) if line.moment]
    if asked_for := [index for index, moment in marks if moment.asked_for]:
        return asked_for[0]
    if context.draft.crowded or context.hushed or context.preferences.talk == "less":
        return None
    if sums := [index for index, moment in marks if _is_a_sum_for_now(context, moment)]:
        return sums[0]
    if not context.sitting.request.join_in:
        return None
    marks = [(index, moment) for index, moment in marks if not moment.for_older]
    big = [index for index, moment in marks if moment.big]
    if (index := _break_in(lines[: big[0]] if big else lines)) is not None:
        return index
    gap = context.sitting.waits.since_a_moment
    if not marks or gap < LEAST_GAP_S:
        return big[0] if big else None
    wait = _longest_wait(context)
    ordinary = [index for index, moment in marks if not moment.spare]
    if ordinary and wait >= OVERDUE_S:
        return ordinary[0]
    if ordinary and (big or gap >= USUAL_GAP_S):
        return (big or ordinary)[0]
    # Fewer than four have their turns soon enough without one being broken into.
    many = context.play is not None and len(context.play.children) > 3
    return marks[-1][0] if many and wait >= LONG_OVERDUE_S else None


def invite(context: Context, _: Input) -> Context:
    index, lines = due(context), context.draft.lines
    assert index is not None
    moment, children = lines[index].moment, _longest_waiting_first(context)
    assert moment
    everyone = len(children) > (1 if moment.big else 2)
    own = dict(moment.fields).get("player", "") if moment.answer else ""
    leader = own or next(iter(children), "")
    everyone = not own and (moment.asked_for or everyone)
    moment = quiz.at_her_level(context, moment, own or None) if moment.answer else moment
    held = Held(moment, None if everyone else leader, lines[index + 1 :], context.draft.end)
    context = (
        context.at_the_question(held=held)
        .troubled(helps=0)
        .drafting(lines=lines[:index], end=None, asking=None)
    )
    return context.narrate(lambda n: n.invite(moment, leader, everyone), _game(context))


def apologise(context: Context, given: Input) -> Context:
    return invite_again(context.say("sound_back"), given)


def invite_again(context: Context, _: Input, by: str = "setup") -> Context:
    held = context.exchange.held
    assert held
    leader = held.player or next(iter(_longest_waiting_first(context)), "")
    return context.narrate(
        lambda n: n.invite(held.moment, leader, not held.player, by), _game(context)
    )


def give_a_clue(context: Context, given: Input) -> Context:
    held = context.exchange.held
    assert held
    easier = replace(held, moment=quiz.easier(held.moment) or held.moment)
    context = context.at_the_question(held=easier).troubled(helps=context.troubles.helps + 1)
    return invite_again(context, given, "clue")


def has_another_clue(context: Context, given: Input) -> bool:
    held = context.exchange.held
    assert held
    goes_on = (
        f"moments.{held.moment.name}.next_clue"
        in context.narrator(game=_game(context)).catalogue.wordings
    )
    return goes_on and not quiz.is_right(held.moment, given) and bool(quiz.easier(held.moment))


def go_on_to_the_next_clue(context: Context, given: Input) -> Context:
    held = context.exchange.held
    assert held
    context = context.drafting(correct=None if isinstance(given, Silence | Aside) else False)
    return give_a_clue(
        context.narrate(lambda n: n.respond(held.moment, "next_clue"), _game(context)), given
    )


def respond(context: Context, given: Input) -> Context:
    held = context.exchange.held
    assert held
    moment, how = held.moment, "silence" if isinstance(given, Silence) else "shout"
    if moment.answer:
        right = quiz.is_right(moment, given)
        how = "right" if right else "silence" if isinstance(given, Aside | Commanded) else how
        context = quiz.note(context, moment, held.player, right)
        context = context.drafting(correct=None if how == "silence" else right)
    elif isinstance(given, Answered) and given.option.value == YES:
        how = "yes"
    context = context.narrate(lambda n: n.respond(moment, how), _game(context))
    if moment.learns:
        context = warm_up.note(context, moment.right, how == "right")
        if not any(line.moment and line.moment.learns for line in held.lines):
            context = context.tell(warm_up.result(context))
    context = context.narrate(lambda _: held.lines)
    return context.at_the_question(held=None).drafting(end=held.end)


def make_way(context: Context, _: Input) -> Context:
    """For a request, which is then taken as at any question. It ends a warm-up."""
    held = context.exchange.held
    assert held
    context = context.at_the_question(held=replace(held, lines=()) if held.moment.learns else held)
    return respond(context.drafting(crowded=True), Silence())


def question(context: Context) -> Prompt:
    held = context.exchange.held
    assert held
    if held.moment.answer:
        return quiz.question(context, held.moment, held.player or "")
    options = tuple(Option(shout, shout) for shout in dict.fromkeys((held.moment.say, YES, NO)))
    return Prompt.of("join_in", Question("join_in", held.player or "", options, spoken=1))


def pass_over_the_rest(context: Context) -> Context:
    """Words the moments that were not taken."""
    lines = context.draft.lines

    def worded(narrator: Narrator) -> list[Line]:
        return [
            x for line in lines for x in (narrator.without(line.moment) if line.moment else [line])
        ]

    if any(line.moment for line in lines):
        context = context.drafting(lines=()).narrate(worded, _game(context))
    return context


def break_off(context: Context) -> Context:
    """What was held waits for the game to go on. A game that has ended is still logged so."""
    if not (held := context.exchange.held):
        return context
    news = tuple(x for x in held.lines if x.text and x.role == "news" and not held.moment.learns)
    context = context.at_the_question(held=None, news=news, cut_off=True)
    return context.drafting(end=context.draft.end or held.end)


def keep_time(context: Context, turn: Turn) -> Context:
    play, ask = context.play, turn.ask
    passed = _seconds(turn.lines) + ANSWER_S if turn.lines else 0
    context = context.in_the_sitting(
        clock=replace(context.sitting.clock, now=context.sitting.clock.now + passed)
    )
    if not play or not ask:
        return context.in_the_sitting(waits=Waits())
    moment = context.exchange.held is not None
    called = play.children if moment and not ask.player else {ask.player}
    waited = context.sitting.waits.children
    children = {c: ANSWER_S if c in called else waited.get(c, 0) + passed for c in play.children}
    since = 0 if moment else context.sitting.waits.since_a_moment + passed
    summing = context.exchange.held is not None and context.exchange.held.moment.for_older
    since_a_sum = 0 if summing else context.sitting.waits.since_a_sum + passed
    return context.in_the_sitting(waits=Waits(children, since, since_a_sum))


def _is_a_sum_for_now(context: Context, moment: Moment) -> bool:
    fields = dict(moment.fields)
    suits = moment.for_older and fields["player"] in context.older and fields["had"]
    return bool(suits) and context.sitting.waits.since_a_sum >= SUM_GAP_S


def _break_in(speech: tuple[Line, ...]) -> int | None:
    """Where to break a speech that would otherwise lose its jokes for being too long."""
    if _seconds(speech) <= LONG_SPEECH_S or not any(line.role == "extra" for line in speech):
        return None
    marks = (
        index for index, line in enumerate(speech) if line.moment and not line.moment.for_older
    )
    return max((i for i in marks if _seconds(speech[:i]) <= FIRST_HALF_S), default=None)


def _longest_wait(context: Context) -> float:
    """By the end of this reply, among those whom it will not ask anything."""
    upcoming = context.play.player if context.play else None
    waits = [wait for child, wait in context.sitting.waits.children.items() if child != upcoming]
    return max(waits) + _seconds(context.draft.lines) if waits else 0


def _longest_waiting_first(context: Context) -> list[str]:
    play = context.latest_play
    children = [seat.colour for seat in play.seats if seat.runner == "child"] if play else []
    return sorted(children, key=lambda child: -context.sitting.waits.children.get(child, 0))


def _seconds(lines: tuple[Line, ...]) -> float:
    return sum(len(line.text.split()) for line in lines) / WORDS_A_SECOND


def _game(context: Context) -> str | None:
    return context.latest_play.game if context.latest_play else None
