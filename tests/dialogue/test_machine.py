"""The table decides: every row and guard matters, and no input can make it misbehave."""

from collections import defaultdict
from copy import deepcopy
from functools import cache
from itertools import starmap
from typing import get_args
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.support.playthroughs import RECORDED, replay
from tests.support.scenes import Family, registry, until
from voice_game.core import IllegalChoice
from voice_game.dialogue import asking, inputs, machine
from voice_game.dialogue.commands import POLICIES
from voice_game.dialogue.conversation import step
from voice_game.dialogue.inputs import FEELINGS
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import PASSING, State
from voice_game.language.intent import Command, Intent, Kind
from voice_game.language.tokens import NO, YES

TABLE = machine.TABLE
MUTANTS = [(at, "row") for at in range(len(TABLE))] + [
    (at, "guard") for at, row in enumerate(TABLE) if row.guard
]
# Without these, the program's own checks stop it before it can say anything different.
CANNOT_RUN = {
    *("row moving_on put_the_question", "row leaving say_goodbye", "row asking is_quit"),
    *("row guessing says_yes take_the_guess", "row guessing says_no drop_the_guess"),
    *("row asking is_for_the_house step_aside", "row asking names_a_stranger say_who_is_known"),
    *("row asking is_pause fall_silent", "row asking is_resume go_on"),
    *("guard moving_on moment_is_due invite", "guard asking worth_confirming ask_first"),
    *("guard asking nudges_left nudge", "guard paused was_no_need fall_silent"),
}


def as_recorded(path, heard):
    rows = zip(replay(path, heard), path.read_text().splitlines(), strict=True)
    return all(today == recorded for today, recorded in rows)


def outcome(path, heard):
    try:
        return "the same" if as_recorded(path, heard) else "different"
    except (AssertionError, IllegalChoice, IndexError):
        return "stopped"


@cache
def as_they_are():
    """The utterances, and for each row and verdict of its guard, the conversations that met it."""
    heard, met, verdicts = {}, defaultdict(list), set()

    def watched(at, row):
        def guard(*given):
            verdicts.add((at, fits := not row.guard or bool(row.guard(*given))))
            return fits

        return row._replace(guard=guard)

    with patch.object(machine, "MACHINE", machine.build([*starmap(watched, enumerate(TABLE))])):
        for path in RECORDED:
            assert as_recorded(path, heard)
            while verdicts:
                met[verdicts.pop()].append(path)
    return heard, met


@pytest.mark.parametrize(("at", "part"), MUTANTS)
def test_removing_any_row_or_guard_changes_a_recorded_conversation(at, part, monkeypatch):
    (heard, met), row = as_they_are(), TABLE[at]
    left = [row._replace(guard=None)] if part == "guard" else []
    monkeypatch.setattr(machine, "MACHINE", machine.build([*TABLE[:at], *left, *TABLE[at + 1 :]]))
    name = " ".join([part, row.states[0].value, *(f.__name__ for f in row[2:4] if f)])
    wanted = "stopped" if name in CANNOT_RUN else "different"
    assert wanted in (outcome(path, heard) for path in met[at, part == "row"]), name


def test_every_command_has_a_policy_and_something_to_do():
    assert set(POLICIES) == set(Command)
    in_the_table = {Command.PAUSE, Command.RESUME, Command.QUIT, Command.HOUSE, *FEELINGS}
    assert {command for command, policy in POLICIES.items() if not policy.deed} == in_the_table


@cache
def starts():
    """A context in each state that the host can wait in, in a game and before one."""

    def choosing(**request):
        return Family(game="airport", players=("Ana", "Ben"), **request).say("roll")

    families = [
        *(Family(), Family().say("stop"), Family().say("airport", sure=False), choosing()),
        *(choosing().say("pig", sure=False), choosing().say("stop"), choosing().say("goodbye")),
        *(choosing().say(said) for said in ("start over", "i quit", "almost home", "team game")),
        choosing(always_on=True).say("goodbye"),
        until(State.CHECKING, Family(game="pigeon", players=2), "baba"),
        until(State.JOINING_IN, Family(game="pigeon", players=4, join_in=True), "you pick"),
        Family(game="pigeon", players=1).say("last round", "spin", "you pick"),
    ]
    return [family.context for family in families]


def every_input(context):
    prompt = asking.prompt(context).question
    answers = [Intent(Kind.ANSWER, option) for option in prompt.options[:4]]
    details = {
        Command.STATUS: {"topic": "score"},
        Command.CHAT: {"topic": "host_name"},
        Command.CHANGE_GAME: {"terms": ("pigeon",)},
        Command.CHANGE_RULES: {"topic": "team_game"},
        Command.NAME_SEAT: {"terms": ("red",), "name": "Maya"},
        Command.SET_VOLUME: {"level": 3},
        Command.SET_SPEED: {"level": 9},
        Command.SET_TIMER: {"level": 1},
        Command.SET_AGE: {"level": 3, "name": "ana"},
        Command.FORGET: {"name": "forget ana"},
    }
    commands = [
        Intent(Kind.COMMAND, command=command, hinted=hinted, **details.get(command, {}))
        for command in Command
        for hinted in (False, True)
        if command not in FEELINGS and (context.play or command is not Command.CHANGE_GAME)
    ]
    return {
        inputs.Answered: [inputs.Answered(intent.option) for intent in answers],
        inputs.Doubted: [inputs.Doubted(intent) for intent in (*answers, *commands[::7])],
        inputs.Commanded: [inputs.Commanded(intent) for intent in commands],
        inputs.Confided: [
            inputs.Confided(Intent(Kind.COMMAND, command=feeling)) for feeling in FEELINGS
        ],
        inputs.Aside: [inputs.Aside(), inputs.Aside(wordless=True)],
        inputs.Refused: [inputs.Refused(term) for term in list(prompt.refused)[:2]],
        inputs.Wondered: [inputs.Wondered(option) for option in (None, *prompt.options[:2])],
        inputs.Missed: [inputs.Missed(), inputs.Missed(prompt.options[:2])],
        inputs.Noticed: [inputs.Noticed("microphone_silent")],
    } | {
        kind: [kind()]
        for kind in (
            *(inputs.Silence, inputs.SpeechFinished, inputs.SoundRestored),
            *(inputs.Started, inputs.Onward),
        )
    }


def moves(context):
    play = context.latest_play
    steps = play.match.record.steps if play else ()
    return [step for step in steps if step.source in ("chance", "child", "host")]


def checked_step(context, given):
    memory = deepcopy((dict(context.memory.saves), context.memory.told))
    after, turn = step(context, given)
    assert (dict(context.memory.saves), context.memory.told) == memory, "the step is not pure"
    assert step(context, given)[1].lines == turn.lines
    assert after.state not in PASSING and (turn.ask is None) == (after.state is State.ENDED)
    value = given.option.value if isinstance(given, inputs.Answered) else None
    confirmed = {State.GUESSING: value not in (None, NO), State.CONFIRMING: value == YES}
    handed_over = isinstance(given, inputs.Commanded) and given.intent.command is Command.SKIP
    # A request at a guess is taken as at the question behind it.
    handed_over |= context.state is State.GUESSING and isinstance(given, inputs.Commanded)
    # A "yes" that is half heard will do for a guess.
    handed_over |= context.state is State.GUESSING and isinstance(given, inputs.Doubted)
    # "Oops" is obeyed at a moment to join in, and while the host rests.
    undoing = isinstance(given, inputs.Commanded) and given.intent.command is Command.UNDO
    handed_over |= undoing and context.state in (State.JOINING_IN, State.CHECKING, State.PAUSED)
    if context.state is not State.ASKING and not (confirmed.get(context.state) or handed_over):
        assert not turn.events
        assert (
            moves(after) in (moves(context), [])
            or after.arrangement.games_begun == context.arrangement.games_begun == 0
        )
    for_the_quiet = context.play and context.play.player in after.sitting.quiet
    if isinstance(given, inputs.Aside | inputs.Silence | inputs.Confided) and not for_the_quiet:
        assert not turn.events and after.memory.saves == context.memory.saves
    return after


def test_every_kind_of_input_is_thrown_at_every_state():
    assert {c.state for c in starts()} == set(State) - {*PASSING, State.STARTING}
    for context in starts():
        thrown = every_input(context)
        assert set(thrown) == set(get_args(inputs.Input))
        for given in (given for kind in thrown.values() for given in kind):
            checked_step(context, given)


class AnyConversation(RuleBasedStateMachine):
    @initialize(data=st.data())
    def begin(self, data):
        self.context = starts()[data.draw(st.integers(0, len(starts()) - 1))]

    @rule(data=st.data())
    def anything(self, data):
        kinds = [kind for kind in every_input(self.context).values() if kind]
        kind = kinds[data.draw(st.integers(0, len(kinds) - 1))]
        self.context = checked_step(self.context, kind[data.draw(st.integers(0, len(kind) - 1))])

    @rule(command=st.sampled_from(list(Command)))
    def a_command_by_its_name(self, command):
        name = registry().catalogue.term(command).name
        self.context, _ = step(self.context, typed(asking.ask(self.context), name))

    @precondition(lambda self: self.context.state is not State.ENDED)
    @rule()
    def the_last_choice(self):
        self.context = checked_step(
            self.context, inputs.Answered(asking.prompt(self.context).offered[-1])
        )


TestAnyConversation = AnyConversation.TestCase
TestAnyConversation.settings = settings(max_examples=60, stateful_step_count=30)
