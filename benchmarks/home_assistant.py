"""Plays a quick game through Home Assistant's own pipeline, in this process, on loopback.

Run it with a Python that has Home Assistant: docs/home-assistant.md has the command. Its argument
is the `voice-game` program. The child is flite. A failure raises.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import wave
from pathlib import Path
from unittest.mock import AsyncMock, patch

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.setup import async_setup_component

GAME = ["--game", "airport", "--players", "2", "--rules", "quick", "--seed", "1"]
_HTTP = "homeassistant.components.http"


async def house(folder, port):
    """Home Assistant with no web server, and our server as its only assistant."""
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    with (
        patch(f"{_HTTP}.async_get_source_ip", AsyncMock(return_value="127.0.0.1")),
        patch(f"{_HTTP}.server.HomeAssistantHTTP.async_bind", AsyncMock()),
    ):
        assert await async_setup_component(hass, "homeassistant", {})
        assert await async_setup_component(hass, "wyoming", {})
    flows = hass.config_entries.flow
    form = await flows.async_init("wyoming", context={"source": "user"})
    await flows.async_configure(form["flow_id"], {"host": "127.0.0.1", "port": port})
    await hass.async_block_till_done()

    from homeassistant.components import assist_pipeline

    engines = {}
    for part in ("stt", "conversation", "tts"):
        [ours] = (name for name in hass.states.async_entity_ids(part) if "voice_game" in name)
        engines |= {f"{part}_engine": ours, f"{part}_language": "en"}
    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(hass, pipeline, **engines)
    return hass


class Speaker:
    def __init__(self, hass, folder):
        self._hass, self._clip, self._conversation = hass, folder / "said.wav", None

    async def _microphone(self, words):
        subprocess.run(["flite", "-voice", "slt", "-t", words, "-o", self._clip], check=True)
        with wave.open(str(self._clip)) as clip:
            sound = bytes(16_000) + clip.readframes(clip.getnframes()) + bytes(640_000)
        for start in range(0, len(sound), 1024):
            yield sound[start : start + 1024]
            await asyncio.sleep(0.004)

    async def say(self, words):
        """The reply, whether the speaker would listen again, and the reply's sound."""
        from homeassistant.components import assist_pipeline, stt, tts

        stages = {}
        await assist_pipeline.async_pipeline_from_audio_stream(
            self._hass,
            context=core.Context(),
            event_callback=lambda event: stages.update({event.type.value: event.data}),
            stt_metadata=stt.SpeechMetadata(
                "en", stt.AudioFormats.WAV, stt.AudioCodecs.PCM, 16, 16_000, 1
            ),
            stt_stream=self._microphone(words),
            conversation_id=self._conversation,
            tts_audio_output={"preferred_format": "wav"},
        )
        assert "error" not in stages, stages["error"]
        outcome = stages["intent-end"]["intent_output"]
        self._conversation = outcome["conversation_id"]
        speech = tts.async_get_stream(self._hass, stages["tts-end"]["tts_output"]["token"])
        sound = b"".join([chunk async for chunk in speech.async_stream_result()])
        reply = stages["tts-start"]["tts_input"].rstrip("\u200b\u200c")
        print(f"> {words}\n{reply}")
        return reply, outcome["continue_conversation"], sound


async def play(folder, port):
    def logged(event):
        entries = map(json.loads, (folder / "log").read_text().splitlines())
        return [entry for entry in entries if entry["event"] == event]

    hass = await house(folder, port)
    speaker = Speaker(hass, folder)
    await speaker.say("let's play")
    first, again = await speaker.say("not yet"), await speaker.say("not yet")
    await speaker.say("slower")
    slower = await speaker.say("not yet")
    assert first == again and slower[0] == first[0], "a sentence was not repeated"
    assert slower[2] != first[2], "the cache replayed the faster speech"
    # Two takes of a short sentence differ in length by about one step, so it takes three to show.
    await speaker.say("slower")
    await speaker.say("slower")
    assert len((await speaker.say("not yet"))[2]) > len(first[2]), "the speech was no slower"
    asked, moves = logged("ask")[-1], logged("game")
    reply, listens_again, _ = await speaker.say("turn off the kitchen lights")
    assert "house" in reply and not listens_again, "a command for the house was swallowed"
    await speaker.say("keep going")
    assert (logged("ask")[-1], logged("game")) == (asked, moves), "the game did not wait"
    for _ in range(200):
        asked = logged("ask")[-1]
        if logged("end") and asked["kind"] == "setup":
            break
        _, listens_again, sound = await speaker.say(asked["choices"][-(asked["kind"] != "confirm")])
        assert listens_again and sound, "the game would have needed another wake word"
    assert logged("end"), "the game did not end"
    assert not (await speaker.say("all done"))[1], "the speaker went on listening"
    await hass.async_stop(force=True)
    print("A whole game was played with one wake word.")


def main(program):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = [
            program,
            "serve",
            *GAME,
            "--uri",
            f"tcp://127.0.0.1:{port}",
            "--log",
            folder / "log",
        ]
        own = os.environ | {"VOICE_GAME_HOME": str(folder / "home")}
        with subprocess.Popen(command, env=own, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert any("Listening" in line for line in server.stderr), "it did not start"
                asyncio.run(play(folder, port))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
