"""One client's connection: Wyoming's events, within limits, carried to the table and back."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled
from wyoming.ping import Pong
from wyoming.tts import SynthesizeStopped

from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE, pcm16
from voice_game.problem import Problem
from voice_game.server.info import INFO
from voice_game.server.speeches import Speeches
from voice_game.server.table import Table

# docs/home-assistant.md states these.
MAX_HEADER_BYTES, MAX_PART_BYTES = 16_000, 1_000_000
MAX_TEXT, MAX_UTTERANCE_S, STALLED_S = 4000, 120, 30.0
_RATES, _WIDTHS, _CHANNELS = range(8000, 96_001), (1, 2, 3, 4), (1, 2)
_CHUNK_BYTES = 4096

T = TypeVar("T")


class Refused(Exception):
    """The client is told why, and the connection ends."""


class BoundedReader(asyncio.StreamReader):
    """The library would read whatever length a header claims."""

    async def readexactly(self, n: int) -> bytes:
        if n > MAX_PART_BYTES:
            raise Refused(f"An event is over {MAX_PART_BYTES} bytes. Send smaller ones.")
        return await super().readexactly(n)


@dataclass
class Shared:
    table: Table
    speeches: Speeches
    worker: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    listening: "Connection | None" = None
    """There is one game, so the latest client to begin an utterance has its ears."""


class Connection:
    def __init__(self, shared: Shared, reader: BoundedReader, writer: asyncio.StreamWriter) -> None:
        self._shared, self._reader, self._writer = shared, reader, writer
        self._converter = AudioChunkConverter(LISTENING_RATE, 2, 1)
        self._heard_s: float | None = None
        """How long the utterance has lasted, or None while none is under way."""
        self._answered = False
        self._streamed: str | None = None

    async def run(self) -> None:
        try:
            while event := await self._next():
                await self._take(event)
        except (Refused, Problem) as reason:
            await self._send(Error(str(reason), "refused").event())
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            await self._send(Error("That is not a Wyoming event that we know.", "refused").event())

    async def _next(self) -> Event | None:
        async with asyncio.timeout(STALLED_S):
            return await async_read_event(self._reader)

    async def _take(self, event: Event) -> None:
        match event.type:
            case "describe":
                await self._send(INFO.event())
            case "ping":
                await self._send(Pong(event.data.get("text")).event())
            case "transcribe" | "audio-start":
                self._answered, self._heard_s = False, None
            case "audio-chunk" if not self._answered:
                await self._hear(AudioChunk.from_event(event))
            case "audio-stop" if not self._answered:
                await self._take_the_ears()
                await self._transcribed(await self._at_the_table(Table.hear_the_rest))
            case "transcript":
                await self._handle(_bounded(event.data["text"]))
            case "synthesize-start":
                self._streamed = ""
            case "synthesize-chunk":
                self._streamed = _bounded((self._streamed or "") + event.data["text"])
            case "synthesize-stop":
                text, self._streamed = self._streamed or "", None
                await self._speak(text)
                await self._send(SynthesizeStopped().event())
            # A streaming client sends the whole text as well.
            case "synthesize" if self._streamed is None:
                await self._speak(_bounded(event.data["text"]))

    async def _take_the_ears(self) -> None:
        if self._heard_s is None:
            self._heard_s, self._shared.listening = 0.0, self
            await self._at_the_table(Table.listen)
        if self._shared.listening is not self:
            raise Refused("Another speaker has the game now.")

    async def _hear(self, chunk: AudioChunk) -> None:
        if not (chunk.rate in _RATES and chunk.width in _WIDTHS and chunk.channels in _CHANNELS):
            raise Refused("Send mono or stereo audio, at 8 to 96 kHz.")
        if len(chunk.audio) % (chunk.width * chunk.channels):
            raise Refused("Send whole samples in each chunk of audio.")
        await self._take_the_ears()
        self._heard_s = (self._heard_s or 0.0) + chunk.seconds
        if self._heard_s > MAX_UTTERANCE_S:
            raise Refused(f"An utterance is over {MAX_UTTERANCE_S} seconds.")
        pcm = np.frombuffer(self._converter.convert(chunk).audio, "<i2")
        if text := await self._at_the_table(Table.hear, pcm.astype(np.float32) / 32768):
            await self._transcribed(text)

    async def _transcribed(self, text: str) -> None:
        self._answered, self._heard_s = True, None
        await self._send(Transcript(text, language="en").event())

    async def _handle(self, text: str) -> None:
        table, speeches = self._shared.table, self._shared.speeches
        self._shared.listening = None
        turn = await self._at_the_table(Table.reply, text)
        going_on = turn.ask is not None and not turn.ask.resting
        reply = speeches.text(turn.lines, table.host.preferences) if turn.lines or going_on else ""
        await asyncio.to_thread(speeches.await_the_start, turn.lines, table.host.preferences)
        await self._send(Handled(reply, continue_conversation=going_on).event())
        if going_on:
            likely = await self._at_the_table(lambda table: table.host.foresee())
            speeches.prepare(likely, table.host.preferences)

    async def _speak(self, text: str) -> None:
        if not (pieces := self._shared.speeches.sound(text)):
            raise Refused("This voice says only the game's own sentences.")
        await self._send(AudioStart(SPEAKING_RATE, 2, 1).event())
        while (piece := await asyncio.to_thread(next, pieces, None)) is not None:
            pcm = pcm16(piece)
            for start in range(0, len(pcm), _CHUNK_BYTES):
                chunk = AudioChunk(SPEAKING_RATE, 2, 1, pcm[start : start + _CHUNK_BYTES])
                await self._send(chunk.event())
        await self._send(AudioStop().event())
        if self._shared.speeches.is_latest(text):
            await self._at_the_table(Table.spoken)

    async def _at_the_table(self, job: Callable[..., T], *given: Any) -> T:
        shared = self._shared
        return await asyncio.wrap_future(shared.worker.submit(job, shared.table, *given))

    async def _send(self, event: Event) -> None:
        async with asyncio.timeout(STALLED_S):
            await async_write_event(event, self._writer)


def _bounded(text: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise Refused(f"Send a text of at most {MAX_TEXT} characters.")
    return text
