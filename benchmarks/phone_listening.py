"""Runs under Pyodide, in the page that `phone_ears` opens: one recording through the listener."""

import json
from functools import lru_cache

from tests.support.scenes import SCENES, asleep, registry
from voice_game.browser.listener import Listener
from voice_game.dialogue.turn import Ask
from voice_game.language.intent import Kind
from voice_game.listening.endpointer import BLOCK_S, Measure
from voice_game.menus import vocabulary_for


class _KeepingEvidence(Listener):
    def weigh(self, evidence, expected):
        self.looks.append({"evidence": vars(evidence), "final": False, "at": self.now_s})
        return super().weigh(evidence, expected)


_listeners = []


def _listener(ears):
    """Always the same one, since recordings at one question share its decoders."""
    if not _listeners:
        _listeners.append(_KeepingEvidence(ears))
    return _listeners[0]


@lru_cache(maxsize=64)
def _ask(menu):
    if isinstance(menu, str):
        return (asleep if menu == "asleep" else SCENES[menu])().ask
    return Ask("choice", None, (), vocabulary_for(menu, registry()))


async def listen(ears, next_block, request):
    """The evidence of each look, and the reply that `voice-game hear` would give."""
    menu = json.loads(request)
    listener, reply = _listener(ears), None
    listener.looks, listener.now_s = [], 0
    listener.expect(_ask(menu if isinstance(menu, str) else tuple(menu)))
    while block := next_block():
        listener.now_s += BLOCK_S
        if not (utterance := await listener.feed(Measure(*json.loads(block)[:2]))):
            continue
        if listener.looks:
            listener.looks[-1]["final"] = True
        intent = utterance.heard.intent
        sure, decided = intent.sure and utterance.heard.sure, {"decided_at": listener.now_s}
        if intent.kind is Kind.ANSWER and intent.option:
            reply = reply or {"answer": intent.option.value, "sure": sure, **decided}
        elif intent.kind is Kind.COMMAND and sure:
            reply = reply or {"answer": None, "sure": False, "command": intent.command, **decided}
    nothing = {"answer": None, "sure": False, "decided_at": listener.now_s}
    return json.dumps({"looks": listener.looks, "reply": reply or nothing})
