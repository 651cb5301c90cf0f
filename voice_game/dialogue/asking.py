"""What is being asked in each state, and the ways of putting it: in full, or made easier."""

from dataclasses import replace

from voice_game.core import COLOURS, Option, Question
from voice_game.dialogue import children, confirming, learning, moments
from voice_game.dialogue.context import Context
from voice_game.dialogue.prompt import Prompt
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import Ask
from voice_game.language.amounts import MORE
from voice_game.language.intent import Intent
from voice_game.language.text import phrase_words
from voice_game.language.tokens import NO, YES
from voice_game.language.vocabulary import Vocabulary
from voice_game.narration.narrator import Line, Narrator, Spoken
from voice_game.narration.voicing import written

_KEEP_GOING = Option("resume", "resume", (YES,))
_STILL_THERE = Question("still_there", "", (_KEEP_GOING, Option(NO, NO)), spoken=1)
_ASLEEP = Question("asleep", "", (Option("wake", "wake"),))


def prompt(context: Context) -> Prompt:
    match context.state:
        case State.GUESSING:
            return _guess(context)
        case State.CONFIRMING:
            return confirming.question(context)
        case State.CHECKING:
            return Prompt.of("confirm", _STILL_THERE)
        case State.JOINING_IN:
            return moments.question(context)
        case State.PAUSED:
            return _paused(context.prompt)
        case State.ASLEEP:
            return Prompt.of("paused", _ASLEEP)
    return context.prompt


def ask(context: Context) -> Ask:
    asked = prompt(context)
    choices = tuple(phrase(option, context) for option in asked.offered)
    player, moment = (
        asked.question.player or None,
        context.exchange.held and context.exchange.held.moment,
    )
    passing, child = player in context.sitting.quiet and not moment, learning.speaker(context)
    slow = player in context.young | context.sitting.unhurried or bool(moment and moment.unhurried)
    own_words = child.ways_of_saying if child and asked.kind != "paused" else {}
    menu = vocabulary(context, asked)
    return Ask(asked.kind, player, choices, menu, slow and not passing, passing, own_words)


def vocabulary(context: Context, asked: Prompt) -> Vocabulary:
    narrator, question = context.narrator(), asked.question
    others = (game for game in context.registry.games if context.play and game != context.play.game)
    return Vocabulary(
        narrator.catalogue,
        question.options,
        asked.offered,
        tuple(question.refused),
        context.play.previous_answers if context.play else (),
        narrator.names,
        question.takes,
        asked.counting,
        tuple(others) if asked.kind != "confirm" else (),
        context.sitting.latest,
        frozenset(word for name in context.memory.everyone for word in phrase_words(written(name))),
        context.sitting.request.in_a_house,
    )


def put(context: Context) -> Context:
    """Ends the reply with the question."""
    asked = prompt(context)
    briefly = context.draft.asking == "briefly" and asked.kind != "confirm"
    words = _briefly if briefly else _in_full
    return context.narrate(lambda n: (replace(x, role="question") for x in words(asked, n)))


def _guess(context: Context) -> Prompt:
    """Yes or no, though saying an answer outright settles it too."""
    assert context.exchange.proposal
    option, question = context.exchange.proposal.option, context.prompt.question
    if not option:
        return _offer(context, context.exchange.proposal)
    yes, no = Option(YES, YES, (option.term, *option.also)), Option(NO, NO, ("never_mind",))
    others = (other for other in question.options if other != option)
    question = replace(question, kind="guess", introduced=(), options=(yes, no, *others))
    guess = tuple(map(children.called, context.exchange.proposal.names)) or name(option, context)
    return Prompt("confirm", question, (yes, no), {"guess": guess})


def _offer(context: Context, request: Intent) -> Prompt:
    question = context.prompt.question
    lines = (line for part in request.parts for line in _read_back(context, part))
    yes, no = Option(YES, YES), Option(NO, NO, ("never_mind",))
    others = (other for other in question.options if not {YES, NO} & {other.value, other.term})
    question = replace(question, kind="offer", introduced=(), options=(yes, no, *others))
    return Prompt(
        "confirm", question, (yes, no), {"offer": Spoken(" ".join(x.text for x in lines))}
    )


def _read_back(context: Context, request: Intent) -> list[Line]:
    seated = [seat.colour for seat in context.activity.seats] or COLOURS[:1]
    fields = {
        "who": next(iter(request.terms), context.play.player if context.play else seated[-1]),
        "child": children.called(children.named_or_playing(context, request) or COLOURS[0]),
        "name": children.called(request.name),
        "level": request.level or 0,
    }
    # The most exact wording that there is: for its topic, or for a request that gives no detail.
    detail = request.topic or ("" if request.level or request.name else "bare")
    if detail == MORE and context.arrangement.deadline is None:
        detail = ""
    if request.name and not context.activity.seats:
        detail = "unseated"
    narrator = context.narrator()
    keys = (f"offers.{name}" for name in (f"{request.command}_{detail}", detail, request.command))
    worded = [key for key in keys if key in narrator.catalogue.wordings]
    return narrator.tell(worded[0], fields)


def _paused(waiting: Prompt) -> Prompt:
    """Calling out the awaited answer wakes the host too, in case it paused by mistake."""
    resume = Option("resume", "resume", ahead=tuple(option.term for option in waiting.offered))
    return Prompt.of("paused", Question("paused", waiting.question.player, (resume,)))


def suggested(prompt: Prompt) -> Prompt:
    """After a hint, "okay" takes it."""
    best, *rest = prompt.question.options
    if any(YES in option.also for option in prompt.question.options):
        return prompt
    agreed = replace(best, also=(*best.also, YES))
    offered = tuple(agreed if option == best else option for option in prompt.offered)
    return replace(
        prompt, question=replace(prompt.question, options=(agreed, *rest)), offered=offered
    )


def name(option: Option, context: Context) -> Spoken:
    return context.narrator().offer([option], "short")


def phrase(option: Option, context: Context) -> str:
    return context.narrator().catalogue.term(option.term).name.lower()


def part(prompt: Prompt, wording: str, narrator: Narrator) -> list[Line]:
    player = prompt.question.player
    options = narrator.offer(prompt.offered, "older" if player in narrator.older else "")
    fields = {"player": player, "options": options}
    return narrator.tell(f"questions.{prompt.question.kind}.{wording}", fields | {**prompt.fields})


def _in_full(prompt: Prompt, narrator: Narrator) -> list[Line]:
    question, wordings = prompt.question, narrator.catalogue.wordings
    introduced = [option for option in prompt.offered if option.value in question.introduced]
    if question.player in narrator.older:
        introduced = [o for o in introduced if f"{o.style}_older" not in narrator.catalogue.styles]
    pictures = [f"pictures.{option.term}" for option in introduced]
    if question.player in narrator.young and all(key in wordings for key in pictures):
        facts = [line for key in pictures for line in narrator.tell(key, {})]
    else:
        facts = narrator.narrate([option.about for option in introduced if option.about])
    return facts + part(prompt, prompt.wording, narrator)


def _briefly(prompt: Prompt, narrator: Narrator) -> list[Line]:
    """Just the names."""
    if prompt.kind == "roll":
        return part(prompt, "easy", narrator)
    if prompt.question.private:
        return part(prompt, "ask", narrator)
    key = "short_question" if prompt.offered[1:] or prompt.kind != "choice" else "short_prompt"
    return narrator.say(key, options=narrator.offer(prompt.offered, "short"))
