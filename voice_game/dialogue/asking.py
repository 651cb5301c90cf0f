"""The ways of putting a question: in full, made easier, or again after a silence."""

from dataclasses import replace

from voice_game.core import Option, Question
from voice_game.dialogue.prompt import Prompt, best_last
from voice_game.language.narrator import Line, Narrator, Spoken
from voice_game.language.vocabulary import NO, YES

_RESUME = Option("resume", "resume", (YES,))

STILL_THERE = Prompt.of("confirm", Question("still_there", "", (_RESUME, Option(NO, NO))))
STILL_THERE = STILL_THERE.offering([_RESUME])
START_OVER = Prompt.of(
    "confirm",
    Question("start_over", "", (Option("resume", "resume", (NO,)), Option("new", "start_over"))),
)
ASLEEP = Prompt.of("paused", Question("asleep", "", (Option("wake", "wake"),)))


def guess(prompt: Prompt, option: Option, narrator: Narrator) -> Prompt:
    """Yes or no, though saying an answer outright settles it too."""
    yes, no = Option(YES, YES, (option.term, *option.also)), Option(NO, NO)
    others = (other for other in prompt.question.options if other != option)
    question = replace(prompt.question, kind="guess", introduced=False)
    question = replace(question, options=(yes, no, *others))
    return Prompt("confirm", question, (yes, no), {"guess": name(option, narrator)})


def paused(prompt: Prompt) -> Prompt:
    """Calling out the awaited answer wakes the host too, in case it paused by mistake."""
    resume = Option("resume", "resume", ahead=tuple(option.term for option in prompt.offered))
    return Prompt.of("paused", Question("paused", prompt.question.player, (resume,)))


def easier(prompt: Prompt) -> Prompt:
    return (
        prompt
        if len(prompt.offered) <= 2
        else prompt.offering(best_last(prompt.question.options[:2]))
    )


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


def name(option: Option, narrator: Narrator) -> Spoken:
    return narrator.offer([option], plainly=True)


def in_full(prompt: Prompt, narrator: Narrator) -> list[Line]:
    facts = [o.about for o in prompt.offered if o.about and prompt.question.introduced]
    return _as_question(narrator.narrate(facts) + part(prompt, prompt.wording, narrator))


def briefly(prompt: Prompt, narrator: Narrator) -> list[Line]:
    """Just the names."""
    if prompt.kind == "confirm":
        return in_full(prompt, narrator)
    if prompt.kind == "roll":
        return _as_question(part(prompt, "easy", narrator))
    options = narrator.offer(prompt.offered, plainly=True)
    return _as_question(narrator.say("short_question", options=options))


def part(prompt: Prompt, wording: str, narrator: Narrator) -> list[Line]:
    fields = {"player": prompt.question.player, "options": narrator.offer(prompt.offered)}
    return narrator.tell(f"questions.{prompt.question.kind}.{wording}", fields | {**prompt.fields})


def _as_question(lines: list[Line]) -> list[Line]:
    return [replace(line, role="question") for line in lines]
