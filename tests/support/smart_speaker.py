"""A real Wyoming client that takes turns as Home Assistant does: a connection for each step."""

import asyncio
import socket
from contextlib import contextmanager

import numpy as np
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled
from wyoming.tts import Synthesize, SynthesizeChunk, SynthesizeStart, SynthesizeStop

from tests.support.program import PATIENCE_S, Program
from voice_game.audio.room import road_noise
from voice_game.audio.samples import LISTENING_RATE, pcm16

CHUNK = 512
ROOM = road_noise(30 * LISTENING_RATE, 0.002, 1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def serving(home, port, *options):
    with Program(home, "serve", "--uri", f"tcp://127.0.0.1:{port}", *options) as server:
        server.await_output("Listening on")
        yield server


def in_the_room(*utterances):
    """Each after a pause, and then the room alone for longer than any wait."""
    audio = np.concatenate(
        [np.pad(one, (LISTENING_RATE // 2, 24_000)) for one in utterances] or [[]]
    )
    return ROOM + np.pad(audio, (0, len(ROOM) - len(audio))).astype(np.float32)


def chunks(audio):
    for start in range(0, len(audio), CHUNK):
        yield AudioChunk(LISTENING_RATE, 2, 1, pcm16(audio[start : start + CHUNK])).event()


class SmartSpeaker:
    def __init__(self, port):
        self.port = port

    def exchange(self, events, until):
        """Sends until an event of one of those types has come, and returns all that came."""

        async def talk():
            async with (
                AsyncTcpClient("127.0.0.1", self.port) as client,
                asyncio.timeout(PATIENCE_S),
            ):
                sending, got = asyncio.create_task(send(client)), []
                while (event := await client.read_event()) is not None:
                    got.append(event)
                    if event.type in (*until, "error"):
                        break
                sending.cancel()
                return got

        async def send(client):
            for event in events:
                await client.write_event(event)
                await asyncio.sleep(0)

        return asyncio.run(talk())

    def transcribe(self, audio):
        opening = [Transcribe(language="en").event(), AudioStart(LISTENING_RATE, 2, 1).event()]
        return Transcript.from_event(
            self.exchange([*opening, *chunks(audio), AudioStop().event()], ["transcript"])[-1]
        ).text

    def handle(self, text):
        return Handled.from_event(self.exchange([Transcript(text).event()], ["handled"])[-1])

    def speak(self, text):
        stream = [SynthesizeStart(), SynthesizeChunk(text), Synthesize(text), SynthesizeStop()]
        return self.exchange([part.event() for part in stream], ["synthesize-stopped"])

    def turn(self, *utterances):
        return self.handle(self.transcribe(in_the_room(*utterances)))
