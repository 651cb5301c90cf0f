"""The warm-up: a child greets each animal twice, and the host learns how she says its name."""

from statistics import median

from voice_game import __version__
from voice_game.dialogue import children, learning
from voice_game.dialogue.child import AGES, known_as
from voice_game.dialogue.context import Context
from voice_game.dialogue.script import Script, say
from voice_game.dialogue.sitting import WarmUp
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Spoken

# An offer waits for a speech that is no longer than this.
_WORDS_BEFORE_AN_OFFER = 20


def on_request(context: Context, intent: Intent) -> Context:
    return begin(context, next(iter(children.named(context, intent)), ""))


def begin(context: Context, name: str = "") -> Context:
    """With no name, it is for the youngest."""
    party = map(
        known_as, context.latest_play.party if context.latest_play else context.memory.party
    )
    name = name or min(party, key=lambda n: context.memory.child(n).age or AGES[-1], default="red")
    animals, child = context.narrator().catalogue.lists["warm_up"], children.called(name)
    script = say("warm_up", child=child)
    for key in ("meet", "meet_again"):
        script += [line for animal in animals for line in say(key, animal=animal, child=child)]
        script += say("warm_up_halfway") if key == "meet" else []
    return context.in_the_sitting(warm_up=WarmUp(name)).tell(script)


def note(context: Context, animal: str, understood: bool) -> Context:
    warm_up = context.sitting.warm_up
    assert warm_up
    tries = (*warm_up.understood.get(animal, ()), understood)
    return context.in_the_sitting(warm_up=warm_up.noting(animal, tries))


def result(context: Context) -> Script:
    warm_up = context.sitting.warm_up
    assert warm_up
    before, after = (
        sum(tries[nth:][:1] == (True,) for tries in warm_up.understood.values()) for nth in (0, 1)
    )
    child: Spoken = children.called(warm_up.child)
    return say("warmed_up", child=child, before=before, after=after, of=len(warm_up.understood))


def offer(context: Context) -> Context:
    """Once for each child who would gain by it."""
    child, said = learning.speaker(context), context.draft.lines
    if not child or child.offered_a_warm_up or not learning.would_gain(context, child):
        return context
    if context.hushed or sum(len(line.text.split()) for line in said) > _WORDS_BEFORE_AN_OFFER:
        return context
    context = context.remembering(children=context.memory.knowing(child.offered()).children)
    return context.say("warm_up_offer", child=children.called(child.name))


def report(context: Context, device: str) -> str:
    """For a parent to read, and send by hand. It holds no name and no sound."""
    warm_up = context.sitting.warm_up or WarmUp("")
    clear = warm_up.above_noise_db
    rows = (
        f"{animal}: {', then '.join('understood' if one else 'missed' for one in tries)}"
        for animal, tries in warm_up.understood.items()
    )
    return "\n".join(
        [
            f"Warm-up report, from voice-game {__version__}",
            f"Device: {device}",
            f"Her voice over the noise: {f'{median(clear):.0f} dB' if clear else 'not heard'}",
            f"Age: {context.memory.child(warm_up.child).age or 'not given'}",
            *rows,
            "",
        ]
    )
