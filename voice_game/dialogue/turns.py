"""What comes before a new question: at the start of a turn, the time, the post and a tip."""

from dataclasses import replace

from voice_game.dialogue import children, moves, timing
from voice_game.dialogue.context import Context
from voice_game.dialogue.inputs import Input

# The tip for grown-ups waits until the game is under way.
STEPS_BEFORE_TIP = 8


def put_the_question(context: Context, _: Input) -> Context:
    play = context.play
    if not play or not moves.starts_a_turn(context):
        return moves.fresh_question(context).ask()
    if not play.match.record.steps:
        context = replace(context, post=children.post_for(context, play.party))
    context = moves.fresh_question(children.deliver_post(timing.at_a_turn(context), play))
    if len(play.match.record.steps) >= STEPS_BEFORE_TIP:
        context = context.say("pause_tip")
    return context.ask()
