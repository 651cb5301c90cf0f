"""Runs under Pyodide, in the page that `phone_ears` opens: one recording through the listener."""

import json
from dataclasses import replace
from functools import lru_cache

from tests.support.scenes import SCENES, asleep, registry
from voice_game.blocks import BLOCK_S
from voice_game.browser.ears import SENSES, Ears
from voice_game.dialogue.turn import Ask
from voice_game.listening.endpointer import Measure
from voice_game.listening.expectation import Expectation
from voice_game.listening.hearing import Hearing
from voice_game.listening.requests import Weighed
from voice_game.menus import no_reply, reply_to, vocabulary_for

_ears = []


@lru_cache(maxsize=64)
def _expectation(menu):
    if isinstance(menu, str):
        return Expectation((asleep if menu == "asleep" else SCENES[menu])().ask)
    return Expectation(Ask("choice", None, (), vocabulary_for(menu, registry())))


async def listen(page_ears, next_block, request):
    """The evidence of each look, and the reply that `voice-game hear` would give."""
    # Always the same ears, since recordings at one question share its decoders.
    _ears[:] = _ears or [Ears(page_ears)]
    (menu, thorough), looks, reply, now_s = json.loads(request), [], None, 0
    hearing = Hearing(replace(SENSES, thorough=thorough))
    hearing.expect(_expectation(menu if isinstance(menu, str) else tuple(menu)))
    while block := next_block():
        now_s += BLOCK_S
        asking, result = hearing.feed(Measure(*json.loads(block)[:2])), None
        try:
            while True:
                if isinstance(action := asking.send(result), Weighed):
                    look = {"evidence": vars(action.evidence), "everyday": action.everyday}
                    looks.append(look | {"final": False, "at": now_s})
                result = await _ears[0].do(action)
        except StopIteration as stop:
            if looks and (stop.value or hearing.passed_over):
                looks[-1]["final"] = True
            if looks and stop.value:
                reply = reply or reply_to(stop.value.heard, now_s)
    return json.dumps({"looks": looks, "reply": reply or no_reply(now_s)})
