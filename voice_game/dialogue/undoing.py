"""Taking things back: a choice, a step of setting up, or a command that changed the game."""

from dataclasses import replace

from voice_game.dialogue import asking, moves
from voice_game.dialogue.context import Activity, Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written


def undo(context: Context, intent: Intent) -> Context:
    if not (earlier := _earlier(context)):
        return context.say("nothing_to_undo")
    play, terms = context.latest_play, intent.terms
    earlier = replace(earlier, undo_to=None, just_named="", cut_off=False).say("undone")
    for seat in play.seats[len(earlier.play.seats) :] if play and earlier.play else ():
        gone = Spoken(written(seat.name)) if seat.name else seat.colour
        earlier = earlier.say("seat_taken_back", player=gone)
    context = moves.carry_on(earlier)
    option = asking.vocabulary(context, context.question).find(terms[0]) if terms else None
    # "Cancel the pig" names the mistake, and "no, I said cat" names what to do instead.
    if option and (option.value != _choice_undone(play, context.play) or terms[0] in option.ahead):
        return moves.take(context, option, terms if terms[0] in option.ahead else terms[1:])
    return moves.recap(context) if context.play else context


def _choice_undone(before: Play | None, after: Play | None) -> str | None:
    undone = before.match.record.steps[len(after.match.record.steps) :] if before and after else ()
    return undone[0].value if undone else None


def _earlier(context: Context) -> Context | None:
    activity = context.activity
    if context.undo_to:
        party = context.undo_to.party if context.play else context.memory.party
        return _back_to(context.undo_to, replace(context, memory=context.memory.with_party(party)))
    if isinstance(activity, Setup):
        before = activity.before or (activity.finished and activity.finished.undo())
    elif not (before := activity.undo()) and (setup := activity.came_from):
        # With no choice to take back, what is left to regret is having started this game.
        before = setup.left if activity.match.record.steps else setup.before
    return _back_to(before, context) if before else None


def _back_to(earlier: Activity, context: Context) -> Context:
    """A game that is left with no move in it is dropped, and one that comes back is unshelved."""
    memory, play = context.memory, context.play
    if play and not play.match.record.begun:
        memory = memory.without(play.match.record)
    if isinstance(earlier, Play) and earlier.match.record in memory.shelf:
        memory = memory.keeping(earlier.match.record, memory.saves.get(earlier.game))
    return replace(context, memory=memory).doing(earlier)
