"""Answers a child who talks to the host, with one sentence that we wrote, and asks again."""

from voice_game.dialogue.context import Context
from voice_game.language.intent import Intent
from voice_game.narration.narrator import Line, Narrator


def reply(context: Context, intent: Intent) -> Context:
    if intent.topic == "saved" and (context.sitting.saving.unsaved or not context.play):
        return context.say("cannot_save_now" if context.play else "nothing_to_save").ask()

    def words(narrator: Narrator) -> list[Line]:
        if intent.topic not in ("meaning", "is_there") or not intent.terms:
            return narrator.tell(f"chat.{intent.topic}", {"games": tuple(context.registry.games)})
        agreeing = narrator.say("there_is") if intent.topic == "is_there" else []
        return agreeing + narrator.tell(f"things.{intent.terms[0]}", {})

    return context.narrate(words).ask(briefly=context.play is not None)
