"""Feeds lines to the speaker, sentence by sentence, as each is rendered."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from voice_game.audio import effects
from voice_game.audio.device import AudioDevice
from voice_game.audio.playlist import Clip
from voice_game.audio.samples import SPEAKING_RATE, Samples, resample
from voice_game.dialogue.memory import VOLUMES, Preferences
from voice_game.narration.narrator import Line
from voice_game.synthesis.renderer import Renderer
from voice_game.synthesis.synthesiser import Sentence

SENTENCE_PAUSE_S = 0.22
# Words start this soon after a sound does, over its tail. The fanfare gets its moment.
SOUND_HOLD_S, LONG_SOUND_S = 0.07, 1.0
_DECIBELS_A_STEP, _LOUDEST = 2.5, 1.15
_SPEED_A_STEP, _USUAL_SPEED = 1.1, 0.95
_CLIPS_AHEAD = 3
_CUE = "cue"


def sentence(line: Line, chosen: Preferences) -> Sentence:
    speed = round(_USUAL_SPEED * _SPEED_A_STEP ** (chosen.speed - Preferences().speed), 2)
    return Sentence(line.text, line.speaker == "character", speed)


def clip(line: Line, speech: Samples | None, chosen: Preferences, rate: int) -> Clip:
    """The line's rendered speech, or else its sound."""
    audio = effects.sound(line.sound) if speech is None else speech
    hold_s = len(audio) / SPEAKING_RATE
    if speech is not None:
        hold_s += SENTENCE_PAUSE_S
    elif hold_s <= LONG_SOUND_S:
        hold_s = SOUND_HOLD_S
    return Clip(
        resample(audio * _gain(chosen), SPEAKING_RATE, rate), round(hold_s * rate), line.role
    )


def _gain(chosen: Preferences) -> np.float32:
    below_db = (VOLUMES[-1] - chosen.volume) * _DECIBELS_A_STEP
    return np.float32(_LOUDEST * 10 ** (-below_db / 20))


class Playback:
    def __init__(self, device: AudioDevice, renderer: Renderer) -> None:
        self._device, self._renderer = device, renderer
        self._pending: deque[tuple[Line, Sentence]] = deque()
        self._has_spoken = False
        self.preferences = Preferences()

    @property
    def speaking(self) -> bool:
        return bool(self._pending or self._device.playlist.tags - {_CUE})

    @property
    def playing(self) -> str | None:
        """The role of the line that is sounding. Until the first starts, it counts as news."""
        if not self.speaking:
            return None
        playlist = self._device.playlist
        return playlist.playing if playlist.playing in playlist.tags - {_CUE} else "news"

    def say(self, lines: Iterable[Line]) -> None:
        self._pending += ((line, self.sentence(line)) for line in lines)
        self._renderer.need(words for line, words in self._pending if line.text)
        self.pump()

    def prepare(self, lines: Iterable[Line]) -> None:
        self._renderer.expect(self.sentence(line) for line in lines if line.text)

    def pump(self) -> None:
        while self._pending and self._device.playlist.backlog < _CLIPS_AHEAD:
            line, words = self._pending[0]
            if line.sound:
                if not self._has_spoken and not self._words_ready():
                    return  # A voice takes seconds to load, which no sound could fill.
                self._play(line, None)
            elif (speech := self._renderer.get(words, wait=not self._device.live)) is not None:
                self._play(line, speech)
                self._has_spoken = True
            else:
                return
            self._pending.popleft()

    def cue(self) -> None:
        """A soft sign that it is the family's turn to speak."""
        playlist = self._device.playlist
        playlist.cut(lambda _: True)
        chime = clip(Line(sound=effects.LISTENING), None, self.preferences, playlist.rate)
        playlist.add(Clip(chime.audio, 0, _CUE))

    def cut(self, keep_news: bool) -> None:
        def unwanted(role: str) -> bool:
            return not (keep_news and role == "news")

        self._pending = deque(entry for entry in self._pending if not unwanted(entry[0].role))
        self._device.playlist.cut(unwanted)

    def rendered(self, line: Line) -> Samples | None:
        audio = self._renderer.get(self.sentence(line), wait=True)
        return None if audio is None else audio * _gain(self.preferences)

    def sentence(self, line: Line) -> Sentence:
        return sentence(line, self.preferences)

    def _words_ready(self) -> bool:
        """Whether the first sentence for each of the two speakers has been rendered."""
        firsts = {line.speaker: words for line, words in reversed(self._pending) if line.text}
        wait = not self._device.live
        return all(self._renderer.get(words, wait) is not None for words in firsts.values())

    def _play(self, line: Line, speech: Samples | None) -> None:
        playlist = self._device.playlist
        playlist.add(clip(line, speech, self.preferences, playlist.rate))
