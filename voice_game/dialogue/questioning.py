"""What comes before a new question: at the start of a turn, the time, the post and a tip."""

from voice_game.dialogue import keepsakes, moves, timing, warm_up
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Input
from voice_game.language.intent import Command

# The tip for grown-ups waits until the game is under way.
STEPS_BEFORE_TIP = 8


def put_the_question(context: Context, _: Input) -> Context:
    play = context.play
    if not play or not moves.starts_a_turn(context) or context.draft.command == Command.UNDO:
        return moves.fresh_question(context).ask()
    if not play.match.record.steps:
        context = context.arranging(post=keepsakes.post_for(context, play.party))
    context = moves.fresh_question(keepsakes.deliver_post(timing.at_a_turn(context), play))
    if len(play.match.record.steps) >= STEPS_BEFORE_TIP:
        context = warm_up.offer(context.say("pause_tip"))
    return context.ask()
