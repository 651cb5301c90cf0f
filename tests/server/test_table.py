"""The server's one game, from sitting to sitting."""

from tests.support.scenes import registry
from voice_game.cli.demo import NoStore
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.request import Request
from voice_game.server import table


def test_a_game_that_was_picked_up_after_a_night_is_not_forced_on_later_sittings(monkeypatch):
    served = table.Table(Context.opening(registry(), Memory(), Request(1)), NoStore(), (), None)
    for said in (table.NOTHING, "airport", "two", "red", "blue", "roll"):
        served.reply(said)
    with monkeypatch.context() as overnight:
        overnight.setattr(table, "SITTING_S", -1)
        assert "Back to Airport" in " ".join(line.text for line in served.reply("hello").lines)
    assert served.reply("goodbye").ask is None
    served.reply(table.NOTHING)
    assert "pigeon" in served.reply("no").ask.choices
