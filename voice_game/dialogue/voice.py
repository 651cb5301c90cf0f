"""Commands about how the host speaks. One that was only inferred lasts for the sitting."""

from dataclasses import replace

from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import Preferences
from voice_game.language.intent import Intent


def adjust(setting: str, step: int, allowed: range, context: Context, intent: Intent) -> Context:
    now, level = vars(context.preferences)[setting], intent.level
    if level is None and not step:
        level = vars(Preferences())[setting]
    if level is not None and intent.out_of:
        level = max(allowed[0], round(level * allowed[-1] / intent.out_of))
    # "Down to nine" from seven was misheard or mistaken, and is never made louder.
    if level is None or (level - now) * step < 0:
        if now + step not in allowed:
            return context.say("at_the_limit").ask()
        return prefer(setting, now + step, context, intent)
    if level not in allowed:
        return context.say("no_such_level", least=allowed[0], most=allowed[-1]).ask()
    return _set(setting, level, context, intent).say(f"set_{setting}", level=level).ask()


def prefer(setting: str, value: int | str, context: Context, intent: Intent) -> Context:
    return _set(setting, value, context, intent).say(str(intent.command)).ask()


def _set(setting: str, value: int | str, context: Context, intent: Intent) -> Context:
    others = {name: kept for name, kept in context.arrangement.voice.items() if name != setting}
    if intent.hinted and value != vars(context.memory.preferences)[setting]:
        return context.arranging(voice=others | {setting: value})
    memory = context.memory.preferring(**{setting: value})
    return replace(context, memory=memory).arranging(voice=others)
