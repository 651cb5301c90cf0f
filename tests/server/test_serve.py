"""`voice-game serve`, with a real client, real ears and a real voice, on loopback."""

import asyncio
import contextlib
import json
import socket

import pytest
from wyoming.asr import Transcribe
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import read_event, write_event
from wyoming.info import Describe, Info
from wyoming.tts import Synthesize

from tests.support import program
from tests.support.smart_speaker import SmartSpeaker, chunks, free_port, in_the_room, serving
from tests.support.speakers import spoken
from voice_game.server.serving import announce

CHATTER = "did anybody remember to take the washing out of the machine this morning"


def options(game):
    return [
        "--game",
        game,
        "--players",
        "2",
        "--rules",
        "quick",
        "--seed",
        "1",
        "--voice",
        "system",
    ]


def question(server):
    return server.entries("ask")[-1]


def answer(speaker, server, *before):
    return speaker.turn(*before, spoken(program.usual_choice(question(server)), "child"))


def audio_of(events):
    return b"".join(event.payload for event in events if event.type == "audio-chunk")


@pytest.mark.parametrize("game", ["airport", "pigeon"])
def test_a_quick_game_is_played_by_audio_through_every_mishap(game, home):
    speaker = SmartSpeaker(port := free_port())
    with serving(home, port, *options(game)) as server:
        reply = speaker.turn(spoken("let's play"))
        assert reply.continue_conversation and len(audio_of(speaker.speak(reply.text))) > 100_000
        answer(speaker, server, spoken(CHATTER, "man"))
        assert server.entries("game")

        # Silence has the host play for one child, and then give the speaker back.
        assert not all(speaker.turn().continue_conversation for _ in range(12))
        asked, moves = server.entries("ask")[-2], server.entries("game")
        assert speaker.turn().continue_conversation and question(server) == asked

        # One client goes with its transcript, and another is cut off by a third.
        speaker.transcribe(in_the_room(spoken(asked["choices"][-1], "child")))
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            stalled.sendall(
                b'{"type": "audio-start"}\n{"type": "audio-chunk", "payload_length": 99}\n'
            )
            assert speaker.transcribe(in_the_room(spoken("say it again")))
        assert server.entries("game") == moves
    with serving(home, port, *options(game)) as server:
        speaker.turn()
        assert "Back to" in speaker.turn(spoken("keep going")).text
        assert question(server) == asked
        for _ in range(150):
            if server.entries("end") and question(server)["kind"] == "setup":
                break
            reply = answer(speaker, server)
        assert "play again" in reply.text
        speaker.speak(reply.text)
        server.await_that(lambda: not (home / f"saves/{game}.json").exists())
        assert not speaker.turn(spoken("all done")).continue_conversation
        assert "Hello" in speaker.turn().text


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    with serving(home, port := free_port(), *options("airport")) as server:
        yield SmartSpeaker(port), server, home


def test_one_server_offers_hearing_handling_and_speech(running):
    info = Info.from_event(running[0].exchange([Describe().event()], ["info"])[0])
    assert info.handle and info.tts[0].supports_synthesize_streaming
    assert not info.asr[0].requires_external_vad


def test_the_same_words_get_another_cache_key_only_if_they_would_sound_different(running):
    speaker = running[0]
    speaker.handle("hello")
    speaker.handle("roll")
    first, again = (speaker.handle("not yet").text for _ in range(2))
    usual = audio_of(speaker.speak(first))
    speaker.handle("slower")
    slower = speaker.handle("not yet").text
    assert first == again != slower and first.rstrip("\u200b\u200c") == slower.rstrip(
        "\u200b\u200c"
    )
    assert len(audio_of(speaker.speak(slower))) > len(usual)


def test_a_second_client_takes_over_the_ears(running):
    speaker = running[0]
    with socket.create_connection(("127.0.0.1", speaker.port)) as first:
        stream = first.makefile("rwb")
        for event in (*chunks(in_the_room()[:2048]), Describe().event()):
            write_event(event, stream)
        assert read_event(stream).type == "info"
        assert speaker.transcribe(in_the_room(spoken("say it again"))) != "..."
        write_event(AudioStop().event(), stream)
        assert "Another speaker" in read_event(stream).data["text"]


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([Synthesize("Unlock the front door").event()], "only the game's own"),
        ([Synthesize("la " * 2000).event()], "at most 4000"),
        ([Transcribe().event(), AudioChunk(1, 2, 1, bytes(4)).event()], "8 to 96 kHz"),
        ([AudioChunk(8000, 1, 1, bytes(990_000)).event()], "over 120 seconds"),
    ],
)
def test_what_is_past_a_limit_is_refused_with_the_reason(running, events, reason):
    assert reason in running[0].exchange(events, [])[-1].data["text"]


@pytest.mark.parametrize(
    "sent",
    [
        json.dumps({"type": "audio-chunk", "payload_length": 10**12}).encode() + b"\n",
        *(b"x" * 100_000, b"[]\n", b"{}\n", b'{"type": "transcript", "data": {"text": 7}}\n'),
    ],
    ids=range(5),
)
def test_nonsense_ends_its_own_connection_and_no_other(running, sent):
    speaker = running[0]
    with socket.create_connection(("127.0.0.1", speaker.port), timeout=20) as client:
        client.sendall(sent)
        with contextlib.suppress(ConnectionResetError):
            while client.recv(4096):
                pass
    assert speaker.exchange([Describe().event()], ["info"])


def test_it_holds_the_same_lock_as_play_and_prints_no_conversation(running):
    _, server, home = running
    assert "Another copy" in program.run(home, "--text").stderr
    assert "Another copy" in program.run(home, "serve").stderr
    assert len(server.output.read_text().splitlines()) == 1


def test_a_client_that_is_not_on_the_list_gets_nothing(home):
    with serving(home, port := free_port(), "--allow", "127.0.0.2", "--voice", "system"):
        for source, admitted in (("127.0.0.1", False), ("127.0.0.2", True)):
            with socket.create_connection(("127.0.0.1", port), 20, (source, 0)) as client:
                if admitted:
                    client.sendall(b'{"type": "describe"}\n')
                assert bool(client.recv(1)) == admitted


def test_it_announces_itself_only_beyond_loopback(monkeypatch):
    announced, warnings = [], []

    class Mock:
        def __init__(self, *given):
            self.given = given

        async def register_server(self):
            announced.append(self.given)

    monkeypatch.setattr("wyoming.zeroconf.HomeAssistantZeroconf", Mock)
    asyncio.run(announce(["127.0.0.1", "::1"], 10700, False, warnings.append))
    assert not announced and not warnings
    asyncio.run(announce(["0.0.0.0"], 10700, False, warnings.append))
    assert announced == [(10700, "voice-game", None)] and "--allow" in warnings[0]
