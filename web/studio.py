"""Renders one phrase of the phone's voice.

Piper slurs a word that it must say alone. So a short phrase is said inside a sentence, and only
its own frames are turned into sound.
"""

import json
from pathlib import Path

import numpy as np
import onnx

from voice_game.audio import samples
from voice_game.audio.samples import LISTENING_RATE, SPEAKING_RATE, Samples
from voice_game.narration.phrasing import OWNS
from voice_game.synthesis import inference
from voice_game.synthesis.staged_voice import PHRASING, SOUNDING, STAGES
from voice_game.synthesis.synthesiser import SPEECH_RMS, speakable

_LENGTHS = "/Ceil_output_0"
# What is said before and after a phrase that ends in a pause, and one that runs on.
_ENDING, _RUNNING_ON, _MOST_WORDS_INSIDE = ("The word was:", ""), ("Now then,", "Tom."), 2
# A word that follows another at once loses its first consonant to it.
_GAP_BEFORE = LISTENING_RATE // 16
_NOISE, _SPEED, _SPEED_INSIDE = 0.5, 0.95, 0.85
MANNER = _ENDING, _RUNNING_ON, _GAP_BEFORE, _NOISE, _SPEED, _SPEED_INSIDE
"""A take is kept only while these stay the same."""


class Studio:
    def __init__(self, folder: Path, pitch: float = 1.0) -> None:
        inference.library()  # Before Piper imports it with telemetry on.
        from piper import PiperConfig, PiperVoice

        graph = onnx.load(folder / STAGES / PHRASING)
        graph.graph.output.append(onnx.helper.make_empty_tensor_value_info(_LENGTHS))
        self._phrasing = inference.session(graph.SerializeToString(), frugal=False)
        self._sounding = inference.session(folder / STAGES / SOUNDING, frugal=False)
        config = json.loads(next(folder.glob("*.onnx.json")).read_text("utf-8"))
        self._piper = PiperVoice(self._phrasing, PiperConfig.from_dict(config))
        self._pitch = pitch

    def render(self, text: str) -> Samples:
        text, inside = speakable(text), len(text.split()) <= _MOST_WORDS_INSIDE
        around = (_ENDING if text[-1] in ".!?," else _RUNNING_ON) if inside else ("", "")
        before, after = ([*self._sounds(words), " "] if words else [] for words in around)
        own = ["z"] if text == OWNS else self._sounds(text)
        numbers = self._piper.phonemes_to_ids([*before, *own, *([" "] if after else []), *after])
        # Raising the pitch by resampling also speeds it up, so the character starts out slow.
        pace = self._pitch / (_SPEED_INSIDE if inside else _SPEED)
        scales = np.array([_NOISE, pace, _NOISE], np.float32)
        given = {"input": [numbers], "input_lengths": [len(numbers)], "scales": scales}
        frames, lengths = self._phrasing.run(None, given)
        if inside:
            # The first symbol starts the sentence, and a blank follows every symbol.
            ends = np.cumsum(lengths).astype(int)
            frames = frames[..., ends[2 * len(before) - 1] : ends[2 * (len(before) + len(own)) + 1]]
        given = {self._sounding.get_inputs()[0].name: frames[:, :, None]}
        audio = self._sounding.run(None, given)[0].ravel()
        audio = samples.resample(audio, SPEAKING_RATE * self._pitch, LISTENING_RATE)
        audio = samples.trimmed(audio, LISTENING_RATE // 60)
        if text == OWNS:
            return samples.levelled(audio, SPEECH_RMS / 3)
        return np.pad(samples.levelled(audio, SPEECH_RMS), (_GAP_BEFORE * inside, 0))

    def _sounds(self, text: str) -> list[str]:
        return [sound for sentence in self._piper.phonemize(text) for sound in sentence]
