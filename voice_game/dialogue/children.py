"""Commands about one child: her age, how much help she gets, and forgetting her."""

from dataclasses import replace

from voice_game.dialogue import changes
from voice_game.dialogue.child import AGES, EASY, HARD, key, known_as
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import renamed, with_name
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent
from voice_game.language.text import words
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written


def set_age(context: Context, intent: Intent) -> Context:
    if not intent.level or intent.level not in AGES:
        return context.say("no_such_age", least=AGES[0], most=AGES[-1]).ask()
    child = next(iter(named(context, intent)), intent.name.title())
    context = replace(context, memory=context.memory.aged({child: intent.level}))
    return context.say("set_age", child=called(child), age=intent.level).ask()


def make_easier(context: Context, intent: Intent) -> Context:
    return _set_level(context, intent, harder=False)


def make_harder(context: Context, intent: Intent) -> Context:
    return _set_level(context, intent, harder=True)


def _set_level(context: Context, intent: Intent, harder: bool) -> Context:
    if not (name := named_or_playing(context, intent)):
        return context.say("easier_for_whom").ask()
    child = context.memory.child(name)
    if harder and child.level == HARD:
        return context.say("hardest_already", child=called(name)).ask()
    level = max(child.level + 1, replace(child, asked_level=None).level) if harder else EASY
    context = replace(context, memory=context.memory.knowing(replace(child, asked_level=level)))
    return context.say(str(intent.command), child=called(name)).ask()


def forget(context: Context, intent: Intent) -> Context:
    for child in named(context, intent):
        context = _without(child, context)
    # What "oops" could have gone back to holds her too.
    context = changes.begin(changes.drop(context), "erasure")
    return context.say(context.sitting.saving.unerased or "forgotten").ask()


def _without(child: str, context: Context) -> Context:
    memory, activity = context.memory.forgetting(child), context.activity
    request, result = context.sitting.request, context.sitting.result
    if isinstance(activity, Setup):
        family = Setup.blank(context.registry, memory).family
        activity = replace(activity, last_party=memory.party, family=family, names=())
        activity = replace(activity, finished=None)
    elif activity.displaced:
        activity = replace(activity, displaced=with_name(activity.displaced, child, None))
    if isinstance(request.players, tuple) and key(child) in map(key, request.players):
        request = replace(request, players=None)
    result = result and replace(result, record=with_name(result.record, child, None))
    context = replace(context, memory=memory).in_the_sitting(
        request=request, result=result, played=(), tries=(), warm_up=None, form={}
    )
    context = context.at_the_question(news=()).arranging(post={}, postponed=())
    return context.doing(activity.with_seats(renamed(activity.seats, child, None)))


def named(context: Context, intent: Intent) -> tuple[str, ...]:
    """The children who are named, whether seated or only remembered. Ana Maria is not also Ana."""
    seats, said = context.activity.seats, f" {intent.name} "
    known = {key(name): name for name in (*context.memory.everyone, *map(known_as, seats))}
    found = []
    for name in sorted(known.values(), key=len, reverse=True):
        if (spoken := f" {' '.join(words(written(name)))} ").strip() and spoken in said:
            found.append(name)
            said = said.replace(spoken, " ")
    by_seat = {seat.colour: known_as(seat) for seat in seats}
    seated = [by_seat.get(colour, colour) for colour in intent.terms]
    return tuple(
        dict.fromkeys(seated if seated and not found else [by_seat.get(n, n) for n in found])
    )


def named_or_playing(context: Context, intent: Intent) -> str:
    play = context.play
    return next(iter(named(context, intent)), known_as(play.seat(play.player)) if play else "")


def called(child: str) -> Spoken:
    return Spoken(written(child)[:1].upper() + written(child)[1:])
