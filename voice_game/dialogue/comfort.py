"""What the host does when a child says how they feel. It gives no advice, and asks nothing."""

from dataclasses import replace

from voice_game.core import Option
from voice_game.dialogue import breaks
from voice_game.dialogue.context import Context
from voice_game.dialogue.games import TEAM
from voice_game.dialogue.inputs import Answered, Commanded, Confided
from voice_game.dialogue.script import Script
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Command

# The host cannot tell who spoke. With more children than this, it speaks of the one who is next.
_MOST_TO_COMFORT = 2


def point_to_the_grown_up(context: Context, confided: Confided) -> Context:
    return breaks.fall_silent(context.say("needs_grown_up"), confided).troubled(for_a_need=True)


def meant_all_along(context: Context, given: Answered | Commanded) -> Option | None:
    """A toddler's "pee-pee" may be the pizza on offer, if that is named as soon as it pauses."""
    if not (context.play and context.troubles.for_a_need):
        return None
    if isinstance(given, Commanded) and given.intent.command is not Command.UNDO:
        return None
    named = given.ahead if isinstance(given, Answered) else given.intent.terms
    return next((option for option in context.prompt.offered if (option.term,) == named), None)


def say_a_kind_word(context: Context, confided: Confided) -> Context:
    play = context.play
    if not play and (finished := context.latest_play) and (end := finished.end):
        others = (child for child in finished.people if child not in end.winners)
        praise: Script = [event for child in others for event in finished.match.praise(child)]
        return _offer_the_team_game(context.say("upset").tell(praise, finished.game)).ask()
    if confided.intent.command is Command.BORED and play:
        return context.say("bored").ask(briefly=True)
    context = context.say("upset")
    if play:
        children = [seat.colour for seat in play.seats if seat.colour in play.children]
        named = [child for child in children if child in confided.intent.terms]
        for child in named or (children if len(children) <= _MOST_TO_COMFORT else [play.player]):
            context = context.tell(play.report("comfort", child))
    return _offer_the_team_game(context).ask(briefly=bool(play))


def _offer_the_team_game(context: Context) -> Context:
    """Once a game, and again when it comes to choosing the next."""
    activity = context.activity
    if activity.tears or activity.rules == TEAM:
        return context
    context = context.arranging(activity=replace(activity, tears=True))
    choosing = isinstance(activity, Setup) and activity.just_played
    return (
        context.at_the_question(offer=None).say("team_is")
        if choosing
        else context.say("team_offer")
    )
