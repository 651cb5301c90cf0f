"""The Wyoming server: how well it hears, how soon it answers, and whether its memory grows."""

import asyncio
import time
from collections import Counter

import numpy as np
import psutil
from wyoming.client import AsyncTcpClient
from wyoming.tts import Synthesize

from benchmarks.common import clips, header, row
from tests.support.program import usual_choice
from tests.support.scenes import registry
from tests.support.smart_speaker import CHUNK, ROOM, SmartSpeaker, chunks, free_port, serving
from tests.support.speakers import in_car, spoken
from tests.support.vosk_model import vosk_model
from voice_game.audio.samples import LISTENING_RATE
from voice_game.cli import equipment, hear
from voice_game.dialogue.context import Context
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.request import Request
from voice_game.dialogue.turn import Ask
from voice_game.server.table import Table

TIMED_TURNS, UTTERANCES = 20, 5000
LEAD_S = 0.3
SENTENCES = (
    "could you turn yourself down a little bit",
    "can you tell us who is in the lead",
    "my knee is really hurting",
    "i didn't catch any of that",
    "what does a souvenir mean",
)


class _Asking(Table):
    """A table that asks a recording's own question."""

    def first_answer(self, ask, audio):
        self._waking = ask
        self.listen()
        self.hear(audio) or self.hear_the_rest()
        return self._heard[1]


def children(recordings):
    """By this path, each clip begins just before its word, and `hear` gets the usual lead."""
    vosk, right = equipment.recogniser(vosk_model()), Counter()
    opening = Context.opening(registry(), Memory(), Request(1))
    words = [(e, audio) for e, audio in clips(recordings, "children") if " " not in e["said"]]
    for seed, (entry, audio) in enumerate(words):
        menu = vocabulary_for(entry["choices"], registry())
        table = _Asking(opening, None, (), vosk)
        asked = Ask("choice", None, (), menu)
        utterances = hear.utterances(in_car(audio, seed), asked, vosk)
        for path, heard in (
            ("serve", table.first_answer(asked, in_car(audio, seed, lead_s=LEAD_S))),
            ("hear", next((heard for heard, _ in utterances), None)),
        ):
            option = heard and heard.sure and heard.intent.option
            right[path] += bool(option) and option.value == entry["said"]
    header("children in road noise", "by serve, % right", "by hear")
    row(len(words), *(100 * right[path] / len(words) for path in ("serve", "hear")))


async def _transcript_in_real_time(port, word):
    """Seconds from the end of the word."""
    lead = round(LEAD_S * LISTENING_RATE)
    audio = ROOM + np.pad(word, (lead, len(ROOM) - lead - len(word)))
    async with AsyncTcpClient("127.0.0.1", port) as client:
        began, reading = time.monotonic(), asyncio.ensure_future(client.read_event())
        for number, chunk in enumerate(chunks(audio), 1):
            due = began + number * CHUNK / LISTENING_RATE
            if (await asyncio.wait([reading], timeout=max(0, due - time.monotonic())))[0]:
                break
            await client.write_event(chunk)
        late = time.monotonic() - began - (lead + len(word)) / LISTENING_RATE
        return (await reading).data["text"], late


def _choice(server):
    return spoken(usual_choice(server.entries("ask")[-1]), "child")


def speed(speaker, server):
    transcripts, sounds = [], []
    for _ in range(TIMED_TURNS):
        text, late = asyncio.run(_transcript_in_real_time(speaker.port, _choice(server)))
        reply, asked = speaker.handle(text).text, time.monotonic()
        speaker.exchange([Synthesize(reply).event()], ["audio-chunk"])
        transcripts.append(late)
        sounds.append(time.monotonic() - asked)
        speaker.speak(reply)
    said = (spoken(sentence, voice) for sentence in SENTENCES for voice in ("man", "child"))
    sentences = [asyncio.run(_transcript_in_real_time(speaker.port, one))[1] for one in said]
    header("", "median, s", "nine in ten")
    for name, times in (
        ("a word", transcripts),
        ("a sentence", sentences),
        ("first audio", sounds),
    ):
        row(name, *(f"{time:.2f}" for time in np.percentile(times, [50, 90])))


def memory(speaker, server):
    """One utterance in ten is a move, so that games come and go. The rest ask for the score."""
    process, sizes = psutil.Process(server.process.pid), []
    asking = ROOM[:24_000] + np.pad(spoken("score"), (4800, 24_000))[:24_000]
    for count in range(1, UTTERANCES + 1):
        heard = speaker.transcribe(asking)
        speaker.handle(heard if count % 10 else "you pick")
        if count % (UTTERANCES // 5) == 0:
            sizes.append(process.memory_info().rss / 1e6)
    header("utterances", *range(UTTERANCES // 5, UTTERANCES + 1, UTTERANCES // 5))
    row("MB", *map(round, sizes))


def run(recordings, scratch):
    children(recordings)
    speaker = SmartSpeaker(free_port())
    with serving(scratch / "home", speaker.port, "--game", "airport", "--players", "2") as server:
        speaker.speak(speaker.turn().text)
        speed(speaker, server)
        memory(speaker, server)
