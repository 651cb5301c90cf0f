"""Finding and opening devices through sounddevice, with its traps fenced in."""

import atexit
import contextlib
import threading
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, Literal

from voice_game.audio.samples import BLOCK_S
from voice_game.problem import Problem

Direction = Literal["input", "output"]

NO_SOUND_CARD = "`voice-game --text` plays by keyboard, and `voice-game demo` needs no sound card."
DEVICE_WORDS: dict[Direction, str] = {"input": "microphone", "output": "speaker"}
# Less makes a busy machine crackle; more is added to every reply.
_LATENCY_S = {"input": 0.06, "output": 0.08}
_CLOSE_TIMEOUT_S = 0.4


def library() -> Any:
    """Imported late, because the import itself fails without PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        raise Problem(
            "PortAudio is missing. On Debian or Ubuntu run `sudo apt install libportaudio2`. "
            + NO_SOUND_CARD
        ) from error
    except Exception as error:
        raise Problem(f"Sound cannot start ({error}). {NO_SOUND_CARD}") from error
    # Its exit hook can wait for ever on a device that has gone.
    atexit.unregister(sounddevice._exit_handler)
    return sounddevice


def devices(direction: Direction) -> list[dict[str, Any]]:
    try:
        found = library().query_devices()
    except library().PortAudioError:  # A rescan found no sound system to start.
        return []
    return [device for device in found if device[f"max_{direction}_channels"] > 0]


def find(direction: Direction, name: str) -> dict[str, Any]:
    """By part of its name in any letter case, or the system's default for an empty name."""
    found, word = devices(direction), DEVICE_WORDS[direction]
    if not found:
        raise Problem(f"No {word} was found. Plug one in and try again. {NO_SOUND_CARD}")
    if not name:
        default = library().default.device[direction]
        return next((device for device in found if device["index"] == default), found[0])
    matches = [device for device in found if _plain(name) in _plain(device["name"])]
    if not matches:
        listed = ", ".join(f'"{device["name"]}"' for device in found)
        raise Problem(f'No {word} is called "{name}". Give --{direction}-device part of: {listed}.')
    return min(matches, key=lambda device: len(device["name"]))


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def open_stream(direction: Direction, name: str, callback: Callable[..., None]) -> Any:
    """A stream at the device's own rate, with few channels. Not yet started."""
    sounddevice, device = library(), find(direction, name)
    kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
    rate, most = device["default_samplerate"], device[f"max_{direction}_channels"]
    # The system would average a microphone's two sides, and one of them may be inverted or buzzing.
    first = min(2, most) if direction == "input" else 1
    for channels in dict.fromkeys((first, 1, min(2, most), most)):
        try:
            return kind(
                device=device["index"],
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=round(rate * BLOCK_S),
                latency=_LATENCY_S[direction],
                callback=callback,
            )
        except sounddevice.PortAudioError as error:
            failure = error
    raise Problem(
        f'The {DEVICE_WORDS[direction]} "{device["name"]}" cannot be opened ({failure.args[0]}). '
        f"Close whatever else is using it, or pick another with --{direction}-device. "
        + NO_SOUND_CARD
    )


def start(stream: Any) -> None:
    try:
        stream.start()
    except library().PortAudioError as error:
        raise Problem(f"A sound device would not start ({error}). {NO_SOUND_CARD}") from error


def close(streams: Sequence[Any]) -> None:
    """Closing can deadlock, so it happens on a thread that we are prepared to abandon."""

    def close_all() -> None:
        for stream in streams:
            stream.abort(ignore_errors=True)
            stream.close(ignore_errors=True)

    closer = threading.Thread(target=close_all, name="closer", daemon=True)
    closer.start()
    closer.join(_CLOSE_TIMEOUT_S)
    _closers[:] = [thread for thread in (*_closers, closer) if thread.is_alive()]


def rescan() -> None:
    """PortAudio lists devices once, when it starts."""
    sounddevice = library()
    if any(thread.is_alive() for thread in _closers):
        return
    with contextlib.suppress(sounddevice.PortAudioError):
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()


_closers: list[threading.Thread] = []
