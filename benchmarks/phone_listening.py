"""Runs under Pyodide, in the page that `phone_ears` opens: one recording through the listener."""

import json

from benchmarks.five_games import games
from tests.support.scenes import registry
from voice_game.blocks import BLOCK_S
from voice_game.browser.ears import Ears
from voice_game.dialogue.child import Child
from voice_game.dialogue.menus import first_reply, question, taught
from voice_game.listening.endpointer import Measure
from voice_game.listening.hearing import Hearing
from voice_game.registry import senses

_ears, _children, _playing = [], {}, {}


async def listen(page_ears, next_block, text):
    """The reply that `voice-game hear` would give, unless the request is about `five_games`."""
    _ears[:] = _ears or [Ears(page_ears)]
    if "choices" not in (request := json.loads(text)):
        return json.dumps(await _play(request, next_block))
    child = _children.get(name := request.get("child"), Child(name or ""))
    heard, now_s = await _utterances(
        ask := question(request["choices"], registry(), child), next_block
    )
    if "meant" in request:
        _children[name] = taught(child, ask, request["meant"], [one for one, _ in heard])
    return json.dumps(first_reply(heard, now_s))


async def _play(start, next_block):
    """The word that she means next, or at last how it went."""
    if start:
        _playing["games"] = games(**start)
    heard = [] if start else (await _utterances(_playing["ask"], next_block))[0]
    try:
        _playing["ask"], meant = _playing["games"].send(heard[0][0] if heard else None)
    except StopIteration as stop:
        return stop.value
    return meant


async def _utterances(ask, next_block):
    hearing, heard, now_s = Hearing(senses(True)), [], 0
    hearing.expect(hearing.expectation(ask))
    while block := next_block():
        now_s += BLOCK_S
        asking, result = hearing.feed(Measure(*json.loads(block)[:2])), None
        try:
            while True:
                result = await _ears[0].do(asking.send(result))
        except StopIteration as stop:
            heard += [(stop.value.heard, now_s)] if stop.value else []
    return heard, now_s
