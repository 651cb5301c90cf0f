"""Learns how a child says things, from what happens next in the conversation.

Every short sound at a question is kept for a while as a `Try`. It teaches nothing until somebody
says what it was. What the host picked for her, or took it for, never does.
"""

from dataclasses import replace

from voice_game.core import Record
from voice_game.dialogue.child import EASY, NEAR, SAME, Child, known_as, likeness
from voice_game.dialogue.context import Context
from voice_game.dialogue.sitting import Try
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import Heard
from voice_game.language.intent import VITAL, Command
from voice_game.language.text import words
from voice_game.language.tokens import NO, YES

_TRIES_KEPT = 12
# With this many of her latest tries not understood, a child of any age is offered the warm-up.
OFTEN_MISSED = 4


def speaker(context: Context) -> Child | None:
    """Whose turn it is to speak."""
    held, warm_up, play = context.exchange.held, context.sitting.warm_up, context.latest_play
    if held and held.moment.learns and warm_up:
        # Her first sound for an animal is on trial, until she makes it again.
        child, animal = context.memory.child(warm_up.child), held.moment.right
        return child.saying(animal, warm_up.sounds[animal]) if animal in warm_up.sounds else child
    colour = held.player if held else context.prompt.question.player
    return context.memory.child(known_as(play.seat(colour))) if play and colour else None


def would_gain(context: Context, child: Child) -> bool:
    """Whether she has been heard aloud, and is very young or often missed."""
    hers = [one for one in context.sitting.tries if one.child == child.name]
    missed = sum(not one.taken_for for one in hers)
    return bool(hers) and (child.level == EASY or missed >= OFTEN_MISSED)


def after(before: Context, heard: Heard, context: Context) -> Context:
    """`heard` has just been taken, and has turned `before` into `context`."""
    if before.exchange.held:
        return _in_a_warm_up(before, heard, context)
    play, intent, guess = before.latest_play, heard.intent, before.exchange.proposal
    if not play or before.state not in (State.ASKING, State.GUESSING):
        return context
    lists = before.narrator().catalogue.lists
    explaining = heard.sure and not {*words(heard.text)}.isdisjoint(lists["explaining"])
    if context.draft.command == Command.UNDO:
        undone = play.match.undo()
        settled = intent.terms and (explaining or context.draft.change)
        meant = intent.terms[0] if settled else ""
        moved = not context.play or context.play.match.record != play.match.record or explaining
        return _settle(context, _place(undone.record), meant) if undone and moved else context
    here, option = _place(play.match.record), intent.option
    if before.state is State.GUESSING and guess and guess.option and option:
        answers = {YES: guess.option.term, NO: ""}
        if heard.sure and (option.value in answers or explaining):
            return _settle(context, here, answers.get(option.value, option.term))
    elif option and explaining:
        return _settle(context, here, option.term)
    if intent.command in VITAL or not (heard.sounds and (child := speaker(before))):
        return context
    taken_for = option.term if option else intent.label
    earlier = _tries_at(context, here)
    tries = (*context.sitting.tries, Try(here, child.name, heard.sounds, taken_for))
    context = context.in_the_sitting(tries=tries[-_TRIES_KEPT:])
    # She has said it again, and this time it was understood.
    if option and heard.sure and any(_same(one, heard.sounds) for one in earlier):
        return _settle(context, here, option.term)
    return context


def _settle(context: Context, place: tuple[int, int], meant: str) -> Context:
    """Her last try there, and those like it, were `meant`. With nothing, they were mistaken."""
    if not (tries := _tries_at(context, place)):
        return context
    child = context.memory.child(tries[-1].child)
    for one in (one for one in tries if one is tries[-1] or _same(one, tries[-1].sounds)):
        child = child.corrected(one.sounds, one.taken_for, meant)
    if child == context.memory.child(child.name):
        return context
    return replace(context, memory=context.memory.knowing(child))


def _in_a_warm_up(before: Context, heard: Heard, context: Context) -> Context:
    """Anybody may have called out, so a sound is kept only if the second try is like the first."""
    held, child = before.exchange.held, speaker(before)
    if not (held and held.moment.learns and child and heard.sounds):
        return context
    if context.draft.command or not (warm_up := context.sitting.warm_up):
        return context
    term, first = held.moment.right, warm_up.sounds.get(held.moment.right)
    if first and likeness(first, heard.sounds) >= NEAR:
        context = replace(context, memory=context.memory.knowing(child.saying(term, heard.sounds)))
    warm_up = replace(
        warm_up,
        sounds={**warm_up.sounds, term: heard.sounds},
        above_noise_db=(*warm_up.above_noise_db, heard.above_noise_db),
    )
    return context.in_the_sitting(warm_up=warm_up)


def _same(one: Try, sounds: tuple[str, ...]) -> bool:
    return likeness(one.sounds, sounds) >= SAME


def _tries_at(context: Context, place: tuple[int, int]) -> list[Try]:
    return [one for one in context.sitting.tries if one.place == place]


def _place(record: Record) -> tuple[int, int]:
    return record.seed, len(record.steps)
