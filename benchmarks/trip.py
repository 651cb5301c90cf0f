"""The shortest trip, by voice and in real time, on each device. The younger child never speaks."""

import time
from collections import Counter

from benchmarks.common import header, row
from benchmarks.phone import offline
from tests.support.phone import build
from tests.support.program import Program, read_log, usual_choice
from tests.support.smart_speaker import SmartSpeaker, free_port, serving
from tests.support.sound_server import SoundServer
from tests.support.speakers import spoken
from voice_game.dialogue.moments import ANSWER_S, WORDS_A_SECOND
from voice_game.dialogue.request import TRIP_MINUTES
from voice_game.language.text import number

MINUTES, SILENT = TRIP_MINUTES[0], "blue"
OPTIONS = ("--players", 2, "--seed", 5, "--voice", "system")


def answer(ask):
    """The guessing game whenever it is on offer, and otherwise the usual choice."""
    guessing = (choice for choice in ask["choices"] if "guess" in choice)
    said = next(guessing, usual_choice(ask))
    return [] if ask["player"] == SILENT else [spoken(said, "boy")]


def is_over(log):
    """The goodbye is the one speech that no question follows."""
    return any(line["event"] == "say" and line["text"].endswith("Goodbye!") for line in log)


def report(device, log, began):
    events = Counter(line.get("name") for line in log)
    understood, ask = [], None
    for line in log:
        ask = line if line["event"] == "ask" else ask
        answered = line["event"] == "heard" and ask["player"] != SILENT
        if answered and ask["kind"] not in ("join_in", "quiz"):
            understood.append(bool(line["chose"]))
    row(
        *(device, (time.monotonic() - began) / 60, sum(line["event"] == "end" for line in log)),
        *(events["host_thought"], events["found"] + events["gave_up"]),
        f"{sum(understood)}/{len(understood)}",
        sum(line.get("kind") == "paused" for line in log),
    )


def on_a_computer(scratch):
    options = *OPTIONS, "--trip", MINUTES
    with SoundServer() as server, Program(scratch / "home", *options, **server.env) as program:
        program.next("say")
        began = time.monotonic()
        while not is_over(read_log(program.log)):
            if (ask := program.next("ask", "say"))["event"] == "ask":
                for audio in answer(ask):
                    server.say(audio)
        program.process.wait()
        report("computer", read_log(program.log), began)


def on_a_phone(built, scratch):
    with offline(built, scratch / "profile") as phone:
        phone.open(f"players=2&trip={MINUTES}&seed=5")
        phone.press("Play")
        began = time.monotonic()
        while not is_over(phone.log):
            if (ask := phone.next("ask", "say"))["event"] == "ask":
                phone.wait(0.3)
                for audio in answer(ask):
                    phone.sound.say(audio)
        phone.until(lambda: not phone.page.locator("dialog[open]").count(), "the goodbye to end")
        report("phone", phone.log, began)


def on_the_server(scratch):
    speaker = SmartSpeaker(free_port())
    with serving(scratch / "served", speaker.port, *OPTIONS) as server:
        speaker.turn(spoken("let's play"))
        reply = speaker.turn(spoken(f"keep them busy for {number(MINUTES)} minutes", "man"))
        if server.entries("ask")[-1]["kind"] == "confirm":
            reply = speaker.turn(spoken("yes", "man"))
        assert server.entries("heard")[-1]["command"] == "trip", reply.text
        began = time.monotonic()
        while not is_over(read_log(server.log)):
            speaker.speak(reply.text)
            time.sleep(len(reply.text.split()) / WORDS_A_SECOND + ANSWER_S)
            reply = speaker.turn(*answer(server.entries("ask")[-1]))
        report("server", read_log(server.log), began)


def run(recordings, scratch):
    build(built := scratch / "site", "neural")
    header("device", "minutes", "games", "riddles", "secret animals", "understood", "pauses")
    on_a_computer(scratch)
    on_a_phone(built, scratch)
    on_the_server(scratch)
