"""Taking things back: a choice, a step of setting up, or a command that changed the game."""

from dataclasses import replace

from voice_game.dialogue import asking, moves
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent


def undo(context: Context, intent: Intent) -> Context:
    if not (earlier := _earlier(context)):
        return context.say("nothing_to_undo")
    play, terms = context.latest_play, intent.terms
    context = moves.carry_on(replace(earlier, undo_to=None, just_named="").say("undone"))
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
        return replace(context, memory=context.memory.with_party(party)).doing(context.undo_to)
    if isinstance(activity, Setup):
        before = activity.before or (activity.finished and activity.finished.undo())
        return context.doing(before) if before else None
    if activity.match.record.steps:
        return context.doing(earlier) if (earlier := activity.undo()) else None
    if not (setup := activity.came_from) or not setup.before:
        return None
    # Nothing was played yet, so the game that this one pushed aside comes back.
    memory = context.memory.without(activity.match.record)
    memory = memory.keeping(activity.displaced) if activity.displaced else memory
    return replace(context, memory=memory).doing(setup.before)
