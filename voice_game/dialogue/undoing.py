""" "Oops": takes back the last thing that was done, and says what that was."""

from voice_game.dialogue import asking, changes, moves
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Spoken
from voice_game.narration.voicing import written


def undo(context: Context, intent: Intent) -> Context:
    play, terms = context.latest_play, intent.terms
    # "No, I said beach" is about a move, whatever else has been changed since.
    pile = [change for change in context.sitting.changes if change.subject == "game" or not terms]
    if pile and pile[-1].subject == "erasure":
        return context.say("undone_erasure")
    if pile and pile[-1] is context.sitting.changes[-1]:
        earlier = changes.reverse(context, pile[-1]).say(f"undone_{pile[-1].subject}")
    elif play and (before := play.undo()):
        earlier = changes.drop(context).doing(before).say("undone_game")
    else:
        return context.say("nothing_to_undo")
    earlier = earlier.in_the_sitting(latest=None).at_the_question(cut_off=False)
    for seat in play.seats[len(earlier.play.seats) :] if play and earlier.play else ():
        gone = Spoken(written(seat.name)) if seat.name else seat.colour
        earlier = earlier.say("seat_taken_back", player=gone)
    if earlier.activity == context.activity:
        return earlier
    context = moves.carry_on(earlier)
    option = asking.vocabulary(context, context.prompt).find(terms[0]) if terms else None
    # "Cancel the pig" names the mistake, and "no, I said cat" names what to do instead.
    if option and (option.value != _choice_undone(play, context.play) or terms[0] in option.ahead):
        return moves.take(context, option, terms if terms[0] in option.ahead else terms[1:])
    return moves.recap(context) if context.play else context


def _choice_undone(before: Play | None, after: Play | None) -> str | None:
    undone = before.match.record.steps[len(after.match.record.steps) :] if before and after else ()
    return undone[0].value if undone else None
