"""Commands that shorten, lengthen or replace the game."""

from dataclasses import replace

from voice_game.dialogue import moves
from voice_game.dialogue.context import Context
from voice_game.dialogue.play import Play
from voice_game.dialogue.script import say
from voice_game.dialogue.setup import Setup
from voice_game.language.intent import Intent


def last_round(context: Context, _: Intent) -> Context:
    play = context.play
    assert play
    match = play.match.call_last_round()
    if match.state == play.match.state:
        return context.say("already_last_round")
    return moves.carry_on(context.doing(replace(play, match=match), say("last_round")))


def more_rounds(context: Context, _: Intent) -> Context:
    if not (play := context.latest_play):
        return context.say("not_now")
    steps, match = play.match.record.steps, play.match.play_longer()
    if play.end and match.state == play.match.state:
        return context.say("not_now")
    arrangement = context.arrangement
    context = context.arranging(deadline=None, warned=False)
    context = context.drafting(timed=context.arrangement != arrangement)
    if match.state == play.match.state:
        ending = play.match.call_last_round().state == play.match.state
        return context.say("already_last_round" if ending else "resuming")
    if steps[-1].source == "last_round" and steps[-1].undoable:
        match = play.match.undo() or match
    return moves.carry_on(context.doing(replace(play, match=match), say("playing_longer")))


def start_over(context: Context, _: Intent) -> Context:
    if context.play:
        return context.doing(_same_party(context))
    afresh = replace(context.sitting.request, game=None, start="new")
    setup = Setup.opening(afresh, context.registry, context.memory)
    return moves.carry_on(context.doing(setup))


def old_game(context: Context, _: Intent) -> Context:
    """Brings back the game that was left last. Asked again, it goes one further back."""
    memory, activity, games = context.memory, context.activity, context.registry.games
    saves = [saved for saved in memory.saves.values() if saved.begun][::-1]
    if isinstance(activity, Play):
        game, here = activity.game, [activity.match.record]
    elif activity.left:
        game, here = activity.left, []
    else:
        game = activity.saved or activity.just_played or ""
        here = [saved for saved in saves if saved.game == activity.saved and memory.shelf]
    earlier = sorted([*saves, *reversed(memory.shelf)], key=lambda record: record.game != game)
    here += [context.sitting.result.record] if context.sitting.result else []
    fresh = (record for record in earlier if record not in here)
    if not (old := next((r for r in fresh if games[r.game].can_replay(r)), None)):
        return context.say("no_old_game")
    context, shelved = moves.resume(context, old), set(memory.shelf)
    # The game that made way goes to the bottom, or the two would only take turns.
    shelf = sorted(context.memory.shelf, key=shelved.__contains__)
    return moves.carry_on(context.remembering(shelf=tuple(shelf)))


def change_game(context: Context, intent: Intent) -> Context:
    """The game that is left stays saved."""
    setup = replace(_same_party(context), game=intent.terms[0])
    return moves.carry_on(context.doing(setup))


def change_rules(context: Context, intent: Intent) -> Context:
    play, setup, rules = context.play, context.activity, intent.topic.removesuffix("_game")
    if play:
        setup = replace(_same_party(context), game=play.game)
        # Nothing is lost from a game that has not begun, so it keeps its dice.
        unplayed = not play.match.record.steps and context.arrangement.games_begun > 0
        context = context.arranging(games_begun=context.arrangement.games_begun - unplayed)
    assert isinstance(setup, Setup)
    setup = replace(setup.playing(rules), declined=frozenset(context.registry.games))
    return moves.carry_on(context.doing(setup, [] if setup.ready else say(intent.topic)))


def _same_party(context: Context) -> Setup:
    """For a new game, with the one under way no longer on offer."""
    play = context.play
    assert play
    setup = Setup.blank(context.registry, context.memory).with_party(play.party)
    return replace(setup, rules=play.way_named, declined=frozenset([play.game]), left=play.game)
