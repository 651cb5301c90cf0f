"""Runs under Pyodide, in the page that `phone_ears` opens: one recording through the listener."""

import json

from tests.support.scenes import registry
from voice_game.blocks import BLOCK_S
from voice_game.browser.ears import Ears
from voice_game.dialogue.child import Child
from voice_game.dialogue.menus import first_reply, question, taught
from voice_game.listening.endpointer import Measure
from voice_game.listening.hearing import Hearing
from voice_game.registry import senses

_ears, _children = [], {}


async def listen(page_ears, next_block, text):
    """The reply that `voice-game hear` would give."""
    _ears[:] = _ears or [Ears(page_ears)]
    request, heard, now_s = json.loads(text), [], 0
    child = _children.get(name := request.get("child"), Child(name or ""))
    ask, hearing = question(request["choices"], registry(), child), Hearing(senses(True))
    hearing.expect(hearing.expectation(ask))
    while block := next_block():
        now_s += BLOCK_S
        asking, result = hearing.feed(Measure(*json.loads(block)[:2])), None
        try:
            while True:
                result = await _ears[0].do(asking.send(result))
        except StopIteration as stop:
            heard += [(stop.value.heard, now_s)] if stop.value else []
    if "meant" in request:
        _children[name] = taught(child, ask, request["meant"], [one for one, _ in heard])
    return json.dumps(first_reply(heard, now_s))
