"""Whatever outlasts a question is a change, and is made and taken back here.

A deed only says how things would be. Before it is done, `begin` notes how they stand, and when the
reply is complete, `close` notes how they stand then. The difference is the change, so reversing it
needs no code for each command. A move, a step of setting up and a request all go on one pile, and
"oops" takes the top one. A roll is never a change, since it would come out the same again.
"""

from dataclasses import replace

from voice_game.dialogue.child import key, rebased
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.setup import Setup
from voice_game.dialogue.sitting import Change, Subject
from voice_game.language.intent import Command

# Further back than this, only a game's own choices can be taken back, from its record.
MOST_KEPT = 20


def begin(context: Context, subject: Subject) -> Context:
    """All that one breath asks for is one change."""
    change = Change(subject, (context.memory, context.arrangement))
    return context if context.draft.change else context.drafting(change=change)


def drop(context: Context) -> Context:
    """Nothing so far can be taken back."""
    return context.drafting(change=None).in_the_sitting(changes=())


def close(context: Context) -> Context:
    change = context.draft.change
    if not change or not (differs(change, context) or change.subject == "erasure"):
        return context
    made = replace(change, after=(context.memory, context.arrangement))
    return context.in_the_sitting(changes=(*context.sitting.changes, made)[-MOST_KEPT:])


def differs(change: Change, context: Context) -> bool:
    memory, arrangement = change.before
    return (replace(memory, told=context.memory.told), arrangement) != (
        context.memory,
        context.arrangement,
    )


def at_a_roll(context: Context) -> Context:
    """Once a game is under way its setting up stands, though a game that was left can come back."""
    kept: list[Change] = []
    for change in reversed(context.sitting.changes):
        activity = change.before[1].activity
        if isinstance(activity, Play):
            kept.insert(0, change)
        elif activity.finished:
            break
    return context.in_the_sitting(changes=tuple(kept))


def reverse(context: Context, change: Change) -> Context:
    assert change.after
    (memory, arrangement), (later_memory, later_arrangement) = change.before, change.after
    restored = context.memory.rebased(later_memory, memory)
    moved = arrangement.activity != later_arrangement.activity
    if moved or (memory.saves, memory.shelf) != (later_memory.saves, later_memory.shelf):
        # A game that has been rolled in since then is put by, and never lost.
        held = {(record.game, record.seed) for record in (*memory.saves.values(), *memory.shelf)}
        later = (*context.memory.shelf, *context.memory.saves.values())
        rolled_in = (r for r in later if r.begun and (r.game, r.seed) not in held)
        restored = replace(restored, saves=memory.saves, shelf=(*memory.shelf, *rolled_in))
    earlier = rebased(context.arrangement, later_arrangement, arrangement)
    if moved:
        earlier = replace(earlier, warned=arrangement.warned, post=arrangement.post)
    others = tuple(other for other in context.sitting.changes if other is not change)
    context = replace(context, memory=restored).in_the_sitting(arrangement=earlier, changes=others)
    return context.at_the_question(offer=None)


def needs_a_question(before: Context, after: Context, plain: bool) -> bool:
    """For a change to a child: it was only inferred, replaces a name or an age, or invents her."""
    seats = {seat.colour: seat.name for seat in after.activity.seats}
    mending = before.sitting.latest.terms if before.sitting.latest else ()
    renames = any(
        seat.name and key(seats.get(seat.colour) or "") != key(seat.name)
        for seat in before.activity.seats
        if seat.colour not in mending
    )
    # A saved game's seats may have names that cannot be seen from here.
    waiting = after.arrangement.postponed[len(before.arrangement.postponed) :]
    renames |= any(intent.command is Command.NAME_SEAT for intent in waiting)
    ages = before.memory.ages
    redates = any(after.memory.child(name).age not in (age, None) for name, age in ages.items())
    waiting_for_colours = before.activity.names if isinstance(before.activity, Setup) else ()
    known = {
        key(name)
        for name in (
            *waiting_for_colours,
            *before.memory.everyone,
            *seats,
            *filter(None, seats.values()),
        )
    }
    invents = after.memory.children.keys() - known
    return bool(renames or redates or invents) or (
        not plain and differs(Change("child", (before.memory, before.arrangement)), after)
    )
