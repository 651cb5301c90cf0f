"""Carries out what `listening/requests.py` asks, through the page's ears."""

import json
from typing import Protocol

from voice_game.listening import requests
from voice_game.listening.evidence import Hypothesis, Signal
from voice_game.listening.expectation import Expectation
from voice_game.listening.requests import Request
from voice_game.registry import everyday_sentences


class PageEars(Protocol):
    """`web/src/hearing/ears.ts`. Anything structured crosses as JSON."""

    def expect(self, phrases: str) -> None: ...

    def learn(self, everyday: str) -> None: ...

    def signal(self, blocks: int) -> str: ...

    def begin(self, ages: str) -> None: ...

    def abandon(self) -> None: ...

    def isEcho(self, blocks: int) -> bool: ...

    def overhear(self, blocks: int, played: bool) -> str: ...

    def novelty(self, blocks: int, played_blocks: int) -> float: ...

    async def finish(self) -> str: ...

    async def again(self, phrases: str) -> str: ...

    async def everyday(self) -> str: ...


class Ears:
    def __init__(self, page: PageEars) -> None:
        self._page = page
        self._prepared: Expectation | None = None
        self._taught: tuple[str, ...] | None = None

    async def do(self, request: Request) -> object:
        match request:
            case requests.Prepare(expected):
                self._prepare(expected)
            case requests.Sense(blocks):
                return Signal(*json.loads(self._page.signal(blocks)))
            case requests.Begin(expected, _, ages):
                self._prepare(expected)
                self._page.begin(json.dumps(ages))
            case requests.Abandon():
                self._page.abandon()
            case requests.IsEcho(blocks):
                return self._page.isEcho(blocks)
            case requests.Conclude():
                frames, decode = json.loads(await self._page.finish())
                return frames, [Hypothesis(*row) for row in decode]
            case requests.Overhear(blocks, played):
                return json.loads(self._page.overhear(blocks, played))
            case requests.Novelty(blocks, played_blocks):
                return self._page.novelty(blocks, played_blocks)
            case requests.Redecode(phrases):
                return _decode(await self._page.again(json.dumps(phrases)))
            case requests.DecodeEveryday():
                return _decode(await self._page.everyday())
        return None

    def _prepare(self, expected: Expectation) -> None:
        if expected is not self._prepared:
            self._prepared = expected
            self._page.expect(json.dumps(expected.anything))
        if self._taught != expected.seated:
            self._taught = expected.seated
            self._page.learn("\n".join(everyday_sentences(expected.seated)))


def _decode(rows: str) -> list[Hypothesis]:
    return [Hypothesis(*row) for row in json.loads(rows)]
