"""Recorded conversations.

Each file opens with the request, and its `>` lines are the script. `(?)` marks a line that is half
heard, and the lines in `HAPPENINGS` stand for trouble with the sound.
"""

import ast
from dataclasses import replace
from pathlib import Path

from tests.support.scenes import Family, two_games
from tests.support.simulation import aloud
from voice_game.dialogue.inputs import Commanded, SoundRestored, SpeechFinished
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.turn import Heard
from voice_game.language.intent import Command

RECORDED = sorted((Path(__file__).parents[1] / "dialogue/playthroughs").glob("*.txt"))
LATER = "(half an hour later)"
HAPPENINGS = {
    "(a tap)": Commanded.of(Command.PAUSE),
    "(a second tap)": Commanded.of(Command.RESUME),
    "(sound restored)": SoundRestored(),
    "(muted)": Heard(notice="microphone_silent"),
}


def replay(path, heard=None):
    """The file's lines as they come out today. `heard` keeps each utterance for the next replay."""
    heard = {} if heard is None else heard
    request, *rows = path.read_text().splitlines()
    asked = ast.literal_eval(request)
    family = Family(games=None if asked.get("game") == "guess" else two_games(), **asked)
    yield from (request, _reply(family))
    for index, row in enumerate(rows):
        if row == LATER:
            clock = family.context.sitting.clock
            family.context = family.context.in_the_sitting(
                clock=replace(clock, now=clock.now + 1800)
            )
            yield row
        elif row.startswith(">"):
            said = row[1:].removesuffix("(?)").strip()
            if (path, index) not in heard:
                taken = HAPPENINGS.get(said) or typed(family.ask, said)
                heard[path, index] = replace(taken, sure=False) if row.endswith("(?)") else taken
            yield from (row, _reply(family.take(heard[path, index])))


def _reply(family):
    turn, ask, saves = family.turn, family.ask, len(family.memory.saves)
    taken = [f"chose {turn.chose}"] * bool(turn.chose) + [f"{turn.command}"] * bool(turn.command)
    # A closing speech is left unfinished, so that a script can cut it off.
    taken += ["save removed"] * bool(
        ask and len(family.take(SpeechFinished()).memory.saves) < saves
    )
    waiting = f"{ask.kind}: {', '.join(ask.choices)}" if ask else "ended"
    return f"{aloud(turn.lines)} [{'; '.join([*taken, waiting])}]".strip()
