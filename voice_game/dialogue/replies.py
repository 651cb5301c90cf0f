"""Commands that ask the host for a reply. `commands.py` says when each may be."""

from voice_game.dialogue import asking, repair, seats
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.language.intent import Intent


def wait(context: Context, _: Intent) -> Context:
    return context.say("waiting")


def you_pick(context: Context, _: Intent) -> Context:
    return repair.pick(context)


def repeat(context: Context, _: Intent) -> Context:
    news = () if asking.prompt(context).kind == "confirm" else context.exchange.news
    return context.narrate(lambda _: news).ask()


def explain(context: Context, intent: Intent) -> Context:
    helps = context.troubles.helps
    context = context.troubled(helps=helps + 1)
    again = helps and asking.prompt(context).kind != "confirm"
    return rules(context, intent) if again else repair.explain(context)


def rules(context: Context, _: Intent) -> Context:
    activity = context.activity
    if isinstance(activity, Play):
        return context.inform(activity.about("rules"))
    return context.inform(say("rules"), activity.game or activity.just_played)


def hint(context: Context, _: Intent) -> Context:
    return repair.explain(context) if context.prompt.kind == "roll" else repair.hint(context)


def others(context: Context, _: Intent) -> Context:
    more = context.prompt.others()
    return context.ask(more) if more else context.say("nobody_else").ask()


def status(context: Context, intent: Intent) -> Context:
    play = context.latest_play if intent.topic == "score" else context.play
    if not play:
        return context.say("not_now").ask()
    return context.inform(play.report(intent.topic, seats.meant(play, intent)), play.game)


def whose_turn(context: Context, _: Intent) -> Context:
    return context.inform(say("turn_of", player=context.prompt.question.player))


def settle_a_dispute(context: Context, _: Intent) -> Context:
    """The truth, once. After that the host takes no part."""
    if context.troubles.disputed:
        return context.ask(briefly=True)
    context = context.troubled(disputed=True)
    return context.say("turn_dispute", player=context.prompt.question.player).ask(briefly=True)


def amuse(context: Context, intent: Intent) -> Context:
    return context.inform(say(str(intent.command)))


def riddle(context: Context, _: Intent) -> Context:
    return context.riddle()


def be_patient(shy: bool, context: Context, intent: Intent) -> Context:
    """A shy child is played for until he speaks, and a slow one is waited for."""
    assert context.play
    child, sitting = {seats.meant(context.play, intent)}, context.sitting
    if shy:
        context = context.in_the_sitting(quiet=sitting.quiet | child)
    else:
        context = context.in_the_sitting(
            quiet=sitting.quiet - child, unhurried=sitting.unhurried | child
        )
    return context.say(str(intent.command)).troubled(silences=0).ask(briefly=True)


def be_gentle(gentle: bool, context: Context, intent: Intent) -> Context:
    play = context.play
    if play and all(seat.runner != "host" for seat in play.seats):
        return context.say("no_host_seat").ask()
    return context.arranging(gentle=gentle).say(str(intent.command)).ask()
