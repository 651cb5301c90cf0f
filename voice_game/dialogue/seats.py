"""Commands about who is playing."""

from voice_game.dialogue import moves
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.language.intent import Intent


def meant(play: Play, intent: Intent) -> str:
    """The player who was named, or else the one whose turn it is."""
    return next((seat.colour for seat in play.seats if seat.colour in intent.terms), play.player)


def skip(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    colour = meant(play, intent)
    if intent.terms and colour not in intent.terms:
        return context.say("not_playing", player=intent.terms[0])
    play = play.run_by(colour, "stand_in") if colour in play.children else play
    return moves.carry_on(context.doing(play, say("standing_in", player=colour)))


def bring_back(context: Context, intent: Intent) -> Context:
    play = context.play
    assert play
    away = [seat.colour for seat in play.seats if seat.runner == "stand_in"]
    away = [colour for colour in away if colour in intent.terms or not intent.terms]
    for colour in away:
        play = play.run_by(colour, "child")
        context = context.doing(play, say("welcome_back", player=colour))
    return moves.carry_on(context) if away else context.say("everyone_here")
