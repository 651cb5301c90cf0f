"""What the server tells Home Assistant that it offers."""

from typing import Any

from wyoming import info

from voice_game import __version__

_OURS: dict[str, Any] = {
    "name": "voice-game",
    "attribution": info.Attribution("voice-game", ""),
    "installed": True,
    "description": "Voice game",
    "version": __version__,
}
_ENGLISH = {**_OURS, "languages": ["en"]}

INFO = info.Info(
    # We end the turn ourselves, and do best with sound that nothing has been done to.
    asr=[
        info.AsrProgram(
            **_OURS,
            models=[info.AsrModel(**_ENGLISH)],
            requires_external_vad=False,
            prefers_auto_gain_enabled=False,
            prefers_noise_reduction_enabled=False,
        )
    ],
    handle=[info.HandleProgram(**_OURS, models=[info.HandleModel(**_ENGLISH)])],
    tts=[
        info.TtsProgram(
            **_OURS, voices=[info.TtsVoice(**_ENGLISH)], supports_synthesize_streaming=True
        )
    ],
)
